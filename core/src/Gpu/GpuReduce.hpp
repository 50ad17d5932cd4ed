#pragma once

#include <cstdint>
#include <string_view>
#include <weft/Gpu/GridReduce.hpp>
#include <weft/Gpu/KernelLaunch.hpp>

namespace weft::impl {

// Each thread takes indices a grid apart. The host works out how many, so that nothing here can overflow.
template <class Vendor, class Index, class Tag, class Bounds, class Reduction>
struct ReduceKernel {
  using Core = GridReduce<Vendor, Reduction>;
  using Block = BlockSize<Core::in_registers ? Vendor::tuning.reduce_threads : widest_warp, Bounds>;
  static constexpr int unroll = Core::in_registers ? Vendor::tuning.reduce_unroll : 1;

  Core core;
  Offset<Index> begin;
  Offset<Index> rounds;    // that every thread takes
  std::uint32_t leftover;  // threads that take one more

  template <class Functor>
  WEFT_IMPL_DEVICE void operator()(const Functor& functor) const {
    core.run(functor, [&](typename Reduction::value_type* value) {
      const std::uint32_t thread = Vendor::block() * Block::threads + Vendor::thread();
      const std::uint32_t stride = core.blocks() * Block::threads;
      const Offset<Index> mine = rounds + (thread < leftover ? 1 : 0);
      Offset<Index> index = begin + thread;
      WEFT_IMPL_DEVICE_UNROLL(unroll)
      for (Offset<Index> round = 0; round < mine; ++round, index += stride)
        accumulate_on_device<Tag, Reduction>(functor, value, typename Reduction::arguments(),
                                             static_cast<Index>(index));
    });
  }
};

// One index a thread until the device is full; then more, up to the unrolling; then more blocks, to even out the end.
inline std::uint64_t reduction_blocks(const DeviceLimits& limits, const GpuTuning& tuning, std::uint64_t count,
                                      int threads) {
  const std::uint64_t resident = limits.resident_blocks(threads);
  const std::uint64_t one_each = divide_up<std::uint64_t>(count, threads);
  const std::uint64_t waves = one_each / (resident * tuning.reduce_unroll);
  return lesser(one_each, resident * greater<std::uint64_t>(1, lesser<std::uint64_t>(waves, tuning.reduce_waves)));
}

template <class Vendor, class Range, class Functor, class Reduction>
void gpu_reduce(Instance& instance, std::string_view label, const Range& range, const Functor& functor,
                const Reduction& reduction) {
  using Kernel =
      ReduceKernel<Vendor, typename Range::Index, typename Range::Tag, typename Range::LaunchBounds, Reduction>;
  using Count = Offset<typename Range::Index>;
  constexpr int threads = Kernel::Block::threads;

  GpuDispatch dispatch(instance, label);
  const KernelLaunch<Vendor, Kernel, Functor> launch(dispatch, functor);
  const typename Kernel::Core core(dispatch, reduction,
                                   reduction_blocks(dispatch.limits(), Vendor::tuning, range.count, threads), threads);
  const std::uint64_t grid = std::uint64_t{core.blocks()} * threads;
  launch({core, static_cast<Count>(range.begin), static_cast<Count>(range.count / grid),
          static_cast<std::uint32_t>(range.count % grid)},
         core.blocks(), core.shared_bytes());
  core.collect(dispatch);
}

}  // namespace weft::impl
