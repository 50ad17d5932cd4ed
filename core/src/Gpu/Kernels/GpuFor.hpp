#pragma once

#include <cstdint>
#include <string_view>
#include <weft/Gpu/Kernels/KernelLaunch.hpp>

namespace weft::impl {

// A body may be expensive, so a thread makes several calls only if that still fills the device several times over.
inline std::uint64_t calls_per_thread(const DeviceLimits& limits, std::uint64_t calls, int most) {
  const std::uint64_t device_fills = calls / limits.resident_blocks(1);
  return greater<std::uint64_t>(1, lesser<std::uint64_t>(device_fills / 4, most));
}

// Each block takes one tile of indices, and each thread a few of them, a block apart. The loop is not unrolled: a
// store of one iteration may alias a load of the next, so copies of the body could not overlap.
template <class Vendor, class Index, class Tag, class Bounds>
struct ForKernel {
  using Block = BlockSize<Vendor::tuning.for_threads, Bounds>;

  Offset<Index> begin;
  Offset<Index> count;
  std::uint32_t tile;

  template <class Functor>
  WEFT_IMPL_DEVICE void operator()(const Functor& functor) const {
    const Offset<Index> first = Offset<Index>{Vendor::block()} * tile;
    const auto mine = static_cast<std::uint32_t>(lesser<Offset<Index>>(count - first, tile));
    WEFT_IMPL_DEVICE_UNROLL(1)
    for (auto k = static_cast<std::uint32_t>(Vendor::thread()); k < mine; k += Block::threads)
      call_on_device<Tag>(functor, static_cast<Index>(begin + first + k));
  }
};

template <class Vendor, class Range, class Functor>
void gpu_for(Internal& instance, std::string_view label, const Range& range, const Functor& functor) {
  using Kernel = ForKernel<Vendor, typename Range::Index, typename Range::Tag, typename Range::LaunchBounds>;
  using Count = Offset<typename Range::Index>;
  constexpr std::uint64_t threads = Kernel::Block::threads;
  if (range.count == 0) return;

  GpuDispatch dispatch(instance, label);
  const KernelLaunch<Vendor, Kernel, Functor> launch(dispatch, functor);
  const std::uint64_t tile =
      threads * calls_per_thread(dispatch.limits(), range.count, Vendor::tuning.for_indices_per_thread);

  for (std::uint64_t done = 0; done < range.count;) {
    const std::uint64_t count = lesser(range.count - done, tile * dispatch.limits().blocks_per_launch);
    launch({static_cast<Count>(range.begin + done), static_cast<Count>(count), static_cast<std::uint32_t>(tile)},
           static_cast<std::uint32_t>(divide_up(count, tile)));
    done += count;
  }
}

}  // namespace weft::impl
