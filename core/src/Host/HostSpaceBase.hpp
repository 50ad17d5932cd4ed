// What the CPU execution spaces share.
#pragma once

#include <string_view>
#include <weft/Host/HostBox.hpp>
#include <weft/Host/HostFor.hpp>
#include <weft/Host/HostOffsets.hpp>
#include <weft/Host/HostReduce.hpp>
#include <weft/Host/HostScan.hpp>
#include <weft/Parallel/ExecutionSpace.hpp>
#include <weft/View/Layout.hpp>

namespace weft::impl {

struct HostExecutor {
  template <class Range, class Functor>
  static void run_for(Instance& instance, std::string_view /*label*/, const Range& range, const Functor& functor) {
    host_for(instance, range, functor);
  }

  template <class Range, class Functor, class Reduction>
  static void run_reduce(Instance& instance, std::string_view /*label*/, const Range& range, const Functor& functor,
                         const Reduction& reduction) {
    host_reduce(instance, range, functor, reduction);
  }

  template <class Range, class Functor, class Reduction>
  static void run_scan(Instance& instance, std::string_view /*label*/, const Range& range, const Functor& functor,
                       const Reduction& reduction) {
    host_scan(instance, range, functor, reduction);
  }

  template <class Action>
  static void for_each_offset(Instance& instance, std::string_view /*label*/, const CopyPlan& plan,
                              const Action& action) {
    host_for_each_offset(instance, plan, action);
  }
};

template <class Derived, Backend& (*GetBackend)()>
using HostSpaceBase = ExecutionSpace<Derived, HostSpace, LayoutRight, GetBackend>;

}  // namespace weft::impl
