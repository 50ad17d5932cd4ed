// Hands out the indices below a capacity to any number of threads, in constant amortised time however few are left.
//
// The indices are cut into shards with a counter each, so that threads seldom meet. A thread starts from its home
// shard, which remembers how many shards from there on are used up.
#pragma once

#include <weft/Containers/Support/KernelSlot.hpp>
#include <weft/Core.hpp>
#include <weft/Host/Internal/HostSlot.hpp>

namespace weft::impl {

inline constexpr unsigned no_index = ~0U;

// All zeros means that every index is free.
struct alignas(128) IndexShard {
  unsigned offered;      // indices of this shard
  unsigned full_shards;  // from this one on, in a ring
};

template <class DeviceType>
struct IndexPool {
  static constexpr unsigned granule = 128;
  static constexpr unsigned max_shards = 256;

  View<IndexShard*, DeviceType> shards;
  unsigned capacity = 0;
  unsigned shard_size = 0;
  unsigned home_spacing = 0;  // shards between the homes of two host threads

  IndexPool() = default;

  template <class Options>
  IndexPool(const Options& options, unsigned indices)
      : capacity(indices), shard_size(round_up(divide_up(indices, max_shards), granule)) {
    shards = View<IndexShard*, DeviceType>(options, divide_up(capacity, shard_size));
    home_spacing = greater(1U, static_cast<unsigned>(shards.size() / host_slot_count()));
  }

  // An index for which `is_free` holds and that no other thread is given, or no_index if there is none. `hash`
  // spreads the threads of a GPU.
  template <class IsFree>
  WEFT_FORCEINLINE_FUNCTION unsigned take(unsigned hash, const IsFree& is_free) const {
    const auto count = static_cast<unsigned>(shards.extent(0));
    const unsigned home = home_of(hash, count);
    for (unsigned passed = weft::atomic_load(&shards(home).full_shards); passed < count;) {
      const unsigned shard = home + passed - (home + passed < count ? 0 : count);
      const unsigned first = shard * shard_size;
      const unsigned offset = weft::atomic_fetch_inc(&shards(shard).offered);
      if (offset >= lesser(shard_size, capacity - first))
        passed = weft::atomic_max_fetch(&shards(home).full_shards, passed + 1);
      else if (is_free(first + offset)) return first + offset;
    }
    return no_index;
  }

  // To free indices, with no `take` running: call the first for each of them, and the second for each shard.
  WEFT_FUNCTION void offer_again(unsigned index) const {
    weft::atomic_min(&shards(index / shard_size).offered, index % shard_size);
  }
  WEFT_FUNCTION void reopen(unsigned shard) const { shards(shard).full_shards = 0; }

 private:
  WEFT_FORCEINLINE_FUNCTION unsigned home_of(unsigned hash, unsigned count) const {
#ifndef WEFT_IMPL_DEVICE_PASS
    if constexpr (!DeviceType::execution_space::impl_is_gpu) {
      const unsigned home = static_cast<unsigned>(greater(kernel_slot(), 0)) * home_spacing;
      return home < count ? home : home % count;
    }
#endif
    return hash % max_shards * count / max_shards;
  }
};

}  // namespace weft::impl
