// What the front end asks of a back end.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Config.hpp>

namespace weft::impl {

// A range with its policy's types removed. Indices are `begin + offset` in wrapping arithmetic, cast to `Index`.
template <class IndexType, class WorkTag, class Bounds, bool IsDynamic>
struct Range {
  using Index = IndexType;
  using Tag = WorkTag;
  using LaunchBounds = Bounds;
  static constexpr bool is_dynamic = IsDynamic;

  std::uint64_t begin;
  std::uint64_t count;
  std::uint64_t chunk;  // 0 if the back end may choose
};

// An execution space names its executor as `impl_executor`: a struct with these static members, where `internal` is
// what the space's `impl_internal()` returns, a kind of Instance, and `reduction` is as in Reduction.hpp.
//
//   run_for(internal, label, range, functor)
//   run_reduce(internal, label, range, functor, reduction)
//   run_scan(internal, label, range, functor, reduction)
//   for_each_offset(internal, label, copy_plan, action)    with an action as in ElementActions.hpp
//
// Results that live on the host are written on return; all else may be left queued on the instance.
template <class Space>
using Executor = typename Space::impl_executor;

// Calls `work` with `asked` if that is on the wanted side; else with the default instance of that side, keeping the
// order.
template <bool OnGpu, class Space, class Work>
void run_on_side(const Space& asked, const Work& work) {
  if constexpr (Space::impl_is_gpu == OnGpu) {
    work(asked);
  } else {
    const std::conditional_t<OnGpu, DefaultExecutionSpace, DefaultHostExecutionSpace> other;
    asked.impl_internal().wait();
    work(other);
    other.impl_internal().wait();
  }
}

}  // namespace weft::impl
