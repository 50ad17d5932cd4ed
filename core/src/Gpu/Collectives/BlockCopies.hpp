// Small arrays into which a loop adds atomically. Each block adds into a copy in its shared memory, and then adds that
// to the array, which spares the device's memory most of the atomics.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <weft/Atomics/Atomic.hpp>
#include <weft/Device/Launch.hpp>
#include <weft/Gpu/Vendor.hpp>

namespace weft::impl {

template <class T>
inline constexpr bool can_have_block_copies = std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8);

// An array of numbers, of which signed and unsigned integers add alike.
struct SummedArray {
  void* data = nullptr;
  std::uint32_t count = 0;
  std::uint16_t element_bytes = 0;
  std::uint16_t is_real = 0;
};

// A kernel's argument. The copies follow each other in shared memory.
struct BlockCopies {
  static constexpr int most_arrays = 4;
  static constexpr std::uint32_t most_bytes = 32 << 10;

  SummedArray arrays[most_arrays] = {};
  std::uint32_t offsets[most_arrays] = {};
  std::uint32_t bytes = 0;
  int count = 0;

  // Every thread of the block calls these two, before and after its work.
  template <class Vendor>
  WEFT_IMPL_DEVICE void clear(std::uint32_t threads) const {
    if (count == 0) return;
    auto* const words = reinterpret_cast<std::uint64_t*>(Vendor::shared_memory());
    WEFT_IMPL_DEVICE_UNROLL(1)
    for (auto k = static_cast<std::uint32_t>(Vendor::thread()); k < bytes / sizeof *words; k += threads) words[k] = 0;
    Vendor::barrier();
  }

  template <class Vendor>
  WEFT_IMPL_DEVICE void add_to_arrays(std::uint32_t threads) const {
    if (count == 0) return;
    Vendor::barrier();
    WEFT_IMPL_DEVICE_UNROLL(1)
    for (int k = 0; k < count; ++k) {
      if (arrays[k].element_bytes == 4) {
        if (arrays[k].is_real) add_to_array<Vendor, float>(k, threads);
        else add_to_array<Vendor, std::uint32_t>(k, threads);
      } else {
        if (arrays[k].is_real) add_to_array<Vendor, double>(k, threads);
        else add_to_array<Vendor, std::uint64_t>(k, threads);
      }
    }
  }

 private:
  // What has had no contribution is not touched, so an array may have gaps.
  template <class Vendor, class T>
  WEFT_IMPL_DEVICE void add_to_array(int which, std::uint32_t threads) const {
    const auto* const copy = reinterpret_cast<const T*>(Vendor::shared_memory() + offsets[which]);
    WEFT_IMPL_DEVICE_UNROLL(1)
    for (auto k = static_cast<std::uint32_t>(Vendor::thread()); k < arrays[which].count; k += threads)
      if (copy[k] != 0) weft::atomic_add(static_cast<T*>(arrays[which].data) + k, copy[k]);
  }
};

// How a loop runs with block copies.
struct BlockCopyPlan {
  BlockCopies copies;      // none, if they would not repay their clearing and adding
  std::uint64_t tile = 0;  // indices for each block
};

// Finds the requests among a functor's bytes, for a loop of so many indices in blocks of so many threads. If it grants
// any, it makes a copy of the bytes in `granted`, which is the functor to launch.
BlockCopyPlan plan_block_copies(const DeviceLimits& limits, std::uint64_t indices, int threads, const void* functor,
                                std::size_t functor_bytes, unsigned char* granted);

// A member by which an object asks for block copies of its array, in any functor that holds it.
//
// No type shows what a lambda holds, but its alignment does show what it cannot hold. So only functors as aligned as
// this have their bytes searched, and their kernels compiled with the copies.
class alignas(16) BlockCopyRequest {
 public:
  constexpr BlockCopyRequest() = default;
  template <class T>
  WEFT_FUNCTION BlockCopyRequest(T* data, std::size_t span) {
    if (data != nullptr && span <= BlockCopies::most_bytes / sizeof(T))
      array_ = {data, static_cast<std::uint32_t>(span), sizeof(T), std::is_floating_point_v<T>};
  }

  // A grant holds for one kernel, and a copy might outlive that.
  WEFT_FUNCTION constexpr BlockCopyRequest(const BlockCopyRequest& other) noexcept : array_(other.array_) {}
  WEFT_FUNCTION constexpr BlockCopyRequest& operator=(BlockCopyRequest other) noexcept {
    word_ = seal;
    array_ = other.array_;
    return *this;
  }

  WEFT_FUNCTION bool is_granted() const { return word_ >> 32 == grant >> 32; }

  // The calling block's copy, if it is granted.
  template <class Vendor, class T>
  WEFT_IMPL_DEVICE T* copy() const {
    return reinterpret_cast<T*>(Vendor::shared_memory() + static_cast<std::uint32_t>(word_));
  }

 private:
  friend BlockCopyPlan plan_block_copies(const DeviceLimits&, std::uint64_t, int, const void*, std::size_t,
                                         unsigned char*);

  // The search changes only a word that equals the seal. One that a dead request has left in padding does no harm: its
  // copies get no contributions.
  static constexpr std::uint64_t seal = 0xD7A4'1F63'9C2E'B58B;
  static constexpr std::uint64_t grant = std::uint64_t{1} << 32;  // plus the copy's offset

  std::uint64_t word_ = seal;
  SummedArray array_;
};

template <class Vendor, class Functor>
inline constexpr bool may_request_block_copies =
    alignof(Functor) >= alignof(BlockCopyRequest) && sizeof(Functor) >= sizeof(BlockCopyRequest) &&
    sizeof(Functor) <= Vendor::max_argument_bytes;

}  // namespace weft::impl
