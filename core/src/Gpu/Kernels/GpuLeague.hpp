// Team kernels on a GPU. A block runs the teams that are a grid apart, in scratch that is its own.
#pragma once

#include <cstdint>
#include <string_view>
#include <weft/Gpu/Collectives/GpuTeam.hpp>
#include <weft/Gpu/Collectives/GridReduce.hpp>
#include <weft/Gpu/Internal/GpuTeamShape.hpp>
#include <weft/Gpu/Kernels/KernelLaunch.hpp>

namespace weft::impl {

// With no LaunchBounds the compiler takes the registers that it wants, and those limit the team.
template <class Bounds>
struct TeamBlock {
  static constexpr int bound = Bounds::maxTperB == 0 ? unbounded : static_cast<int>(lesser(Bounds::maxTperB, 1024U));
  static constexpr int min_blocks = bound == unbounded ? 0 : static_cast<int>(Bounds::minBperSM);
};

template <class Vendor, class Space, class Each>
WEFT_IMPL_DEVICE inline __attribute__((always_inline)) void for_each_team(const GpuTeamShape& shape, const Each& each) {
  unsigned char* const exchange = Vendor::shared_memory() + shape.shared_offset;
  const GpuTeam<Vendor> team(shape.team_size, shape.lane_bits, exchange);
  const ScratchPool near{exchange + team_exchange_bytes, shape.near_bytes};
  const ScratchPool far{shape.far + std::size_t{Vendor::block()} * shape.far_pitch, shape.far_bytes};
  WEFT_IMPL_DEVICE_UNROLL(1)
  for (std::uint32_t rank = Vendor::block(); rank < static_cast<std::uint32_t>(shape.league_size);
       rank += shape.blocks) {
    if (rank >= shape.blocks && (shape.near_bytes > 0 || shape.far_bytes > 0)) Vendor::barrier();
    each(TeamMember<Space>(team, static_cast<int>(rank), shape.league_size, near, far));
  }
}

template <class Vendor, class Space, class Tag, class Bounds>
struct TeamForKernel {
  using Block = TeamBlock<Bounds>;

  GpuTeamShape shape;

  template <class Functor>
  WEFT_IMPL_DEVICE void operator()(const Functor& functor) const {
    for_each_team<Vendor, Space>(shape,
                                 [&](const TeamMember<Space>& member) { iterate_on_device<Tag>(functor, member); });
  }
};

template <class Vendor, class Space, class Tag, class Bounds, class Reduction>
struct TeamReduceKernel {
  using Block = TeamBlock<Bounds>;

  GpuTeamShape shape;
  GridReduce<Vendor, Reduction, false> core;

  template <class Functor>
  WEFT_IMPL_DEVICE void operator()(const Functor& functor) const {
    core.run(functor, [&](typename Reduction::value_type* value) {
      for_each_team<Vendor, Space>(shape, [&](const TeamMember<Space>& member) {
        accumulate_on_device<Tag, Reduction>(functor, value, typename Reduction::arguments(), member);
      });
      // A thread contributes once, through its first lane.
      if ((Vendor::thread() & ((1 << shape.lane_bits) - 1)) != 0) core.reduction().init(functor, value);
      // The block's own reduction reuses the teams' shared memory.
      Vendor::barrier();
    });
  }
};

// What any reduction kernel with these bounds can launch. A query cannot name the kernel, which depends on the results.
template <class Vendor, class Bounds>
TeamLimits certain_team_limits(const DeviceLimits& device, const TeamRequest& request) {
  constexpr int bound = TeamBlock<Bounds>::bound;
  return gpu_team_limits(
      device, {bound == unbounded ? Vendor::threads_of_any_kernel : bound, device.shared_bytes_on_request}, request);
}

template <class Vendor, class Kernel>
[[gnu::noinline]] void launch_league(Internal& instance, std::string_view label, const TeamRequest& request,
                                     const KernelBody& body) {
  GpuDispatch dispatch(instance, label);
  const DeviceLimits& device = dispatch.limits();
  const TeamLimits limits = gpu_team_limits(device, kernel_limits(dispatch, body), request);
  GpuTeamShape shape(label, request, limits,
                     gpu_recommended_team_size(device, request, limits, Vendor::tuning.team_threads));
  if (shape.league_size == 0) return;
  shape.choose_grid(dispatch, 0);
  KernelLaunch<Vendor, Kernel>(dispatch, body)({shape}, shape.blocks, shape.shared_bytes(), shape.threads());
}

template <class Vendor, class Space, class Traits, class Functor>
void gpu_for(Internal& instance, std::string_view label, const Teams<Space, Traits>& teams, const Functor& functor) {
  using Kernel = TeamForKernel<Vendor, Space, typename Traits::Tag, typename Traits::LaunchBounds>;
  launch_league<Vendor, Kernel>(instance, label, teams.request, kernel_body<Vendor, Kernel>(&functor));
}

template <class Vendor, class Space, class Traits, class Functor, class Reduction>
void gpu_reduce(Internal& instance, std::string_view label, const Teams<Space, Traits>& teams, const Functor& functor,
                const Reduction& reduction) {
  using Bounds = typename Traits::LaunchBounds;
  using Kernel = TeamReduceKernel<Vendor, Space, typename Traits::Tag, Bounds, Reduction>;
  const KernelBody body = kernel_body<Vendor, Kernel>(&functor);
  GpuDispatch dispatch(instance, label);
  const DeviceLimits& device = dispatch.limits();
  const TeamRequest& request = teams.request;
  const KernelLimits limits = kernel_limits(dispatch, body);
  GpuTeamShape shape(label, request, gpu_team_limits(device, limits, request),
                     gpu_recommended_team_size(device, request, certain_team_limits<Vendor, Bounds>(device, request),
                                               Vendor::tuning.team_threads));

  shape.choose_grid(dispatch, Vendor::tuning.reduce_waves);
  const GridReduce<Vendor, Reduction, false> core(dispatch, reduction, shape.blocks, shape.threads(),
                                                  limits.shared_bytes - shape.shared_bytes());
  shape.shared_offset = static_cast<std::uint32_t>(core.lasting_shared_bytes());
  shape.blocks = core.blocks();
  KernelLaunch<Vendor, Kernel>(dispatch, body)({shape, core}, shape.blocks,
                                               greater(shape.shared_bytes(), core.shared_bytes()), shape.threads());
  core.collect(dispatch);
}

}  // namespace weft::impl
