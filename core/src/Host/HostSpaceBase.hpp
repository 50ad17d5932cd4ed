// What the CPU execution spaces share.
#pragma once

#include <string_view>
#include <weft/Dispatch/ExecutionSpace.hpp>
#include <weft/Host/Internal/HostTokens.hpp>
#include <weft/Host/Kernels/HostBox.hpp>
#include <weft/Host/Kernels/HostFor.hpp>
#include <weft/Host/Kernels/HostLeague.hpp>
#include <weft/Host/Kernels/HostOffsets.hpp>
#include <weft/Host/Kernels/HostReduce.hpp>
#include <weft/Host/Kernels/HostScan.hpp>
#include <weft/Memory/Layout.hpp>

namespace weft::impl {

struct HostExecutor {
  using Team = HostTeam;
  using Tokens = HostTokens;

  template <class Range, class Functor>
  static void run_for(Internal& instance, [[maybe_unused]] std::string_view label, const Range& range,
                      const Functor& functor) {
    if constexpr (requires { range.request; }) host_team_for(instance, label, range, functor);
    else host_for(instance, range, functor);
  }

  template <class Range, class Functor, class Reduction>
  static void run_reduce(Internal& instance, [[maybe_unused]] std::string_view label, const Range& range,
                         const Functor& functor, const Reduction& reduction) {
    if constexpr (requires { range.request; }) host_team_reduce(instance, label, range, functor, reduction);
    else host_reduce(instance, range, functor, reduction);
  }

  template <class Range, class Functor, class Reduction>
  static void run_scan(Internal& instance, std::string_view /*label*/, const Range& range, const Functor& functor,
                       const Reduction& reduction) {
    host_scan(instance, range, functor, reduction);
  }

  template <class Action>
  static void for_each_offset(Internal& instance, std::string_view /*label*/, const CopyPlan& plan,
                              const Action& action) {
    host_for_each_offset(instance, plan, action);
  }

  static TeamLimits team_limits(Internal& instance, const TeamRequest& /*request*/) {
    return host_team_limits(instance);
  }
  template <class Space, class Tag, class Bounds, class Functor>
  static TeamLimits team_for_limits(Internal& instance, const TeamRequest& /*request*/) {
    return host_team_limits(instance);
  }
  template <class Bounds>
  static TeamLimits team_reduce_limits(Internal& instance, const TeamRequest& /*request*/) {
    return host_team_limits(instance);
  }

  // Teams are independent, so they are the cheapest work to share out.
  static int largest_automatic_team(const TeamRequest& /*request*/) { return 1; }
  static int recommended_team_size(Internal& /*instance*/, const TeamRequest& request, const TeamLimits& limits) {
    return lesser(1, request.largest_team(limits));
  }
};

template <class Derived, Backend& (*GetBackend)()>
using HostSpaceBase = ExecutionSpace<Derived, HostSpace, LayoutRight, GetBackend>;

}  // namespace weft::impl
