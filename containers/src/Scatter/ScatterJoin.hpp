// Joins the copies of a ScatterView into an array, always in the same order.
#pragma once

#include <cstddef>
#include <weft/Core.hpp>

namespace weft::impl {

template <class T, class Operation>
struct JoinCopies {
  static constexpr std::size_t block = 512;

  T* to;
  const T* copies;
  std::size_t count, pitch;  // of the copies
  std::size_t size;

  void on_host(std::size_t to_offset, std::size_t offset) const {
    for (std::size_t c = 0; c < count; ++c) Operation::join(to[to_offset], copies[c * pitch + offset]);
  }
  // A GPU has one copy.
  WEFT_IMPL_DEVICE void on_device(std::size_t to_offset, std::size_t offset) const {
    Operation::join(to[to_offset], copies[offset]);
  }

  // A block of adjacent elements stays in the cache while the copies stream past, and the loop vectorises.
  void operator()(std::size_t b) const {
    const std::size_t last = lesser(size, (b + 1) * block);
    for (std::size_t c = 0; c < count; ++c) {
      const T* const copy = copies + c * pitch;
      for (std::size_t i = b * block; i < last; ++i) Operation::join(to[i], copy[i]);
    }
  }
};

// `first` is the first of `count` copies, which are `pitch` elements apart and have the extents of `to`.
template <class T, class Operation, bool OnGpu, class Space>
void join_copies(const Space& space, const RawArray& to, const RawArray& first, std::size_t count, std::size_t pitch) {
  using Join = JoinCopies<T, Operation>;
  const Join join{static_cast<T*>(to.data), static_cast<const T*>(first.data), count, pitch, to.shape.size()};
  if (join.size == 0 || count == 0) return;
  if constexpr (!OnGpu) {
    if (CopyPlan(to.shape, first.shape).is_contiguous())
      return run_on_side<false>(space, [&]<class Worker>(const Worker& worker) {
        weft::parallel_for("weft::contribute", RangePolicy<Worker>(worker, 0, divide_up(join.size, Join::block)), join);
      });
  }
  for_each_element<OnGpu>(space, to, first, join);
}

}  // namespace weft::impl
