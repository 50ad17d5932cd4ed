// What the threads of a block do together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Gpu/Collectives/Warp.hpp>
#include <weft/Gpu/Vendor.hpp>

namespace weft::impl {

// A block's shared memory begins with one word that thread 0 broadcasts; an array of T follows.
template <class T>
struct SharedLayout {
  static constexpr std::size_t header = 16;

  static constexpr std::size_t bytes(std::size_t values) { return greater(header, alignof(T)) + values * sizeof(T); }

  template <class Vendor>
  WEFT_IMPL_DEVICE static T* values() {
    unsigned char* first = Vendor::shared_memory() + header;
    if constexpr (alignof(T) > header) first += -reinterpret_cast<std::uintptr_t>(first) % alignof(T);
    return reinterpret_cast<T*>(first);
  }
};

// Everyone gets thread 0's word. Sync before calling this again.
template <class Vendor>
WEFT_IMPL_DEVICE std::uint64_t block_broadcast(std::uint64_t word) {
  auto* const shared = reinterpret_cast<std::uint64_t*>(Vendor::shared_memory());
  if (Vendor::thread() == 0) *shared = word;
  Vendor::barrier();
  return *shared;
}

// Thread 0 gets the total. `warp_totals` has a value for each warp; sync before reusing it.
template <class Vendor, bool HasWholeWarps, class T, class Join>
WEFT_IMPL_DEVICE void block_reduce(T& value, int threads, T* warp_totals, const Join& join) {
  if constexpr (HasWholeWarps) warp_reduce<Vendor>(value, join);
  else warp_reduce_in_order<Vendor>(value, 1, lanes_of_this_warp<Vendor>(threads), join);
  if (lane_index<Vendor>() == 0) warp_totals[warp_index<Vendor>()] = value;
  Vendor::barrier();
  if (Vendor::thread() == 0)
    for (int warp = 1; warp * Vendor::lanes() < threads; ++warp) join(&value, &warp_totals[warp]);
}

// The same for accumulators in memory, `pitch` values apart. The total replaces thread 0's.
template <class Vendor, class T, class Join>
WEFT_IMPL_DEVICE void block_reduce_in_memory(T* mine, std::size_t pitch, int threads, const Join& join) {
  const int thread = Vendor::thread();
  for (int distance = 1; distance < threads; distance *= 2) {
    Vendor::barrier();
    if (thread % (2 * distance) == 0 && thread + distance < threads) join(mine, mine + distance * pitch);
  }
}

}  // namespace weft::impl
