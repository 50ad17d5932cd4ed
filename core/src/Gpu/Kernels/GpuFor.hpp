#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <weft/Gpu/Collectives/BlockCopies.hpp>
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
  WEFT_IMPL_DEVICE void operator()(const Functor& functor, std::uint32_t threads = Block::threads) const {
    const Offset<Index> first = Offset<Index>{Vendor::block()} * tile;
    const auto mine = static_cast<std::uint32_t>(lesser<Offset<Index>>(count - first, tile));
    WEFT_IMPL_DEVICE_UNROLL(1)
    for (auto k = static_cast<std::uint32_t>(Vendor::thread()); k < mine; k += threads)
      iterate_on_device<Tag>(functor, static_cast<Index>(begin + first + k));
  }
};

// The same loop, for a functor that may be granted block copies. Blocks that have some are larger, since fewer of them
// fit a multiprocessor.
template <class Vendor, class Index, class Tag, class Bounds>
struct CopyingForKernel {
  using Block = BlockSize<Vendor::tuning.reduce_threads, Bounds>;

  ForKernel<Vendor, Index, Tag, Bounds> loop;
  BlockCopies copies;
  std::uint32_t threads;

  template <class Functor>
  WEFT_IMPL_DEVICE void operator()(const Functor& functor) const {
    copies.clear<Vendor>(threads);
    loop(functor, threads);
    copies.add_to_arrays<Vendor>(threads);
  }
};

template <class Vendor, class Range>
using PlainLoop = ForKernel<Vendor, typename Range::Index, typename Range::Tag, typename Range::LaunchBounds>;
template <class Vendor, class Range>
using CopyingLoop = CopyingForKernel<Vendor, typename Range::Index, typename Range::Tag, typename Range::LaunchBounds>;

// A `CopyingLoop` needs room for the functor's bytes in `granted`.
template <class Vendor, class Kernel, class Range>
[[gnu::noinline]] void launch_range(Internal& instance, std::string_view label, const Range& range,
                                    const KernelBody& given, [[maybe_unused]] unsigned char* granted = nullptr) {
  using Loop = PlainLoop<Vendor, Range>;
  using Count = Offset<typename Range::Index>;
  constexpr bool may_copy = !std::is_same_v<Kernel, Loop>;
  if (range.count == 0) return;

  GpuDispatch dispatch(instance, label);
  const DeviceLimits& limits = dispatch.limits();
  const std::uint64_t calls = calls_per_thread(limits, range.count, Vendor::tuning.for_indices_per_thread);
  std::uint32_t threads = Loop::Block::threads;
  std::uint64_t tile = threads * calls;
  KernelBody body = given;
  [[maybe_unused]] BlockCopyPlan plan;
  if constexpr (may_copy) {
    plan = plan_block_copies(limits, range.count, Kernel::Block::threads, body.data, body.bytes, granted);
    if (plan.copies.count > 0) {
      threads = Kernel::Block::threads;
      tile = greater(plan.tile, threads * calls);
      body.data = granted;
    }
  }

  const KernelLaunch<Vendor, Kernel> launch(dispatch, body);
  for (std::uint64_t done = 0; done < range.count;) {
    const std::uint64_t count = lesser(range.count - done, tile * limits.blocks_per_launch);
    const Loop loop{static_cast<Count>(range.begin + done), static_cast<Count>(count),
                    static_cast<std::uint32_t>(tile)};
    const auto blocks = static_cast<std::uint32_t>(divide_up(count, tile));
    if constexpr (may_copy) launch({loop, plan.copies, threads}, blocks, plan.copies.bytes, static_cast<int>(threads));
    else launch(loop, blocks);
    done += count;
  }
}

template <class Vendor, class Range, class Functor>
void gpu_for(Internal& instance, std::string_view label, const Range& range, const Functor& functor) {
  if constexpr (may_request_block_copies<Vendor, Functor>) {
    using Kernel = CopyingLoop<Vendor, Range>;
    unsigned char granted[sizeof(Functor)];
    launch_range<Vendor, Kernel>(instance, label, range, kernel_body<Vendor, Kernel>(&functor), granted);
  } else {
    using Kernel = PlainLoop<Vendor, Range>;
    launch_range<Vendor, Kernel>(instance, label, range, kernel_body<Vendor, Kernel>(&functor));
  }
}

}  // namespace weft::impl
