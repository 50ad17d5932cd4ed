// What the front end asks of a back end.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Base/Macros.hpp>
#include <weft/Policy/PolicyTraits.hpp>
#include <weft/Policy/TeamRequest.hpp>
#include <weft/Process/MemoryKind.hpp>

namespace weft::impl {

// All that a back end needs of a policy's types.
template <class IndexType, class WorkTag = void, class Bounds = weft::LaunchBounds<>, bool IsDynamic = false>
struct LoopTraits {
  using Index = IndexType;
  using Tag = WorkTag;
  using LaunchBounds = Bounds;
  static constexpr bool is_dynamic = IsDynamic;
};

// Indices are `begin + offset` in wrapping arithmetic, cast to `Index`.
template <class Traits>
struct Range : Traits {
  std::uint64_t begin;
  std::uint64_t count;
  std::uint64_t chunk;  // 0 if the back end may choose
};

// A range per dimension, the fastest first. Tiles are in that order too, unless `ReversesTiles`.
template <class Traits, int Rank, bool IsLeft, bool ReversesTiles>
struct Box : Traits {
  static constexpr int rank = Rank;
  static constexpr bool reverses_tiles = ReversesTiles;

  std::uint64_t begin[Rank];
  std::uint64_t count[Rank];
  std::uint64_t tile[Rank];  // 0 if the back end may choose

  // Where the body's index `d` stands in those arrays.
  WEFT_FUNCTION static constexpr int speed_of(int d) { return IsLeft ? d : Rank - 1 - d; }

  std::uint64_t points() const {
    std::uint64_t product = 1;
    for (const std::uint64_t side : count) product *= side;
    return product;
  }
};

template <class ExecutionSpace, class Traits>
struct Teams : Traits {
  using Space = ExecutionSpace;

  TeamRequest request;
};

// An execution space names its executor as `impl_executor`: a struct with these static members, where `internal` is
// what the space's `impl_internal()` returns, a kind of Internal, and `reduction` is as in Reduction.hpp.
//
//   run_for(internal, label, range_box_or_teams, functor)
//   run_reduce(internal, label, range_box_or_teams, functor, reduction)
//   run_scan(internal, label, range, functor, reduction)
//   for_each_offset(internal, label, copy_plan, action)    with an action as in ElementActions.hpp
//
// It also has the queries that TeamPolicy makes, a Team as in TeamMember.hpp, and the Tokens of a UniqueToken.
// Results that live on the host are written on return; all else may be left queued on the instance.
template <class Space>
using Executor = typename Space::impl_executor;

// The side that works on memory of these kinds when `Space` is asked to: its own, if that reaches them all.
template <class Space, MemoryKind... Kinds>
inline constexpr bool works_on_gpu = Space::impl_is_gpu ? (gpu_reaches(Kinds) && ...) : !(host_reaches(Kinds) && ...);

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
