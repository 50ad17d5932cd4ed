// `parallel_for`, `parallel_reduce` and `parallel_scan` inside a team kernel. Everyone that a range is shared among
// must make the call, with the same bounds.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <weft/Numerics/BinnedSum.hpp>
#include <weft/Parallel/Reduce/Results.hpp>
#include <weft/Parallel/Team/NestedRanges.hpp>

namespace weft {
namespace impl {

// `Otherwise` supplies the hooks if `result` is not a reducer.
template <class Otherwise, class Result>
WEFT_FORCEINLINE_FUNCTION auto nested_reduction(Result& result) {
  using T = result_value_t<Result&>;
  if constexpr (is_reducer_v<Result>)
    return ValueReduction<T, void, std::remove_const_t<Result>>{result, {&result.reference(), Side::device}};
  else if constexpr (is_view_v<Result>) return ValueReduction<T, void, Otherwise>{{}, {result.data(), Side::device}};
  else return ValueReduction<T, void, Otherwise>{{}, {&result, Side::device}};
}

// `Accumulators` are the types of the body's arguments after the indices.
template <class... Accumulators, class Range, class Body, class Reduction, std::size_t... K>
WEFT_FORCEINLINE_FUNCTION void reduce_nested(const Range& range, const Body& body, const Reduction& reduction,
                                             std::index_sequence<K...>) {
  using T = typename Reduction::value_type;
  const auto join = [&](T* into, const T* from) { reduction.join(body, into, from); };
  T value;
  reduction.init(body, &value);
  range.template impl_accumulate<Body, Accumulators...>(value, join, [&](auto* partial, auto... i) {
    call_nested(body, i..., as_argument(Reduction::template argument<K>(partial))...);
  });
  range.member.impl_team().template all_reduce<Range::impl_level>(value, join, [&](T total) {
    reduction.final(body, &total);
    reduction.store(Side::device, &total);
  });
}

template <class Range, class Body, class... Parts>
WEFT_FORCEINLINE_FUNCTION void reduce_nested_parts(const Range& range, const Body& body, const Parts&... parts) {
  using Positions = std::index_sequence_for<Parts...>;
  using Checked = typename Range::template impl_body<Body>;
  if constexpr (!(check_hooks<Parts, Body>() && ...)) return;
  else if constexpr (!check_reduce_body<Checked, false, typename Parts::argument_type...>()) return;
  else if constexpr (sizeof...(Parts) == 1)
    reduce_nested<typename Parts::argument_type...>(range, body, parts..., Positions());
  else
    reduce_nested<typename Parts::argument_type...>(range, body, CombinedReduction<Positions, Parts...>{{{parts}...}},
                                                    Positions());
}

// Each participant takes a run of consecutive indices, so that however long the range is, they meet once.
template <TeamLevel Level, class Index, class Member, class Body, class Reduction>
WEFT_FORCEINLINE_FUNCTION void scan_nested(const NestedRange<Level, Index, Member>& range, const Body& body,
                                           const Reduction& reduction) {
  using T = typename Reduction::value_type;
  range.template impl_check<Body, Index, T, const bool>();
  const auto& team = range.member.impl_team();
  const int participants = team.template size<Level>();
  // An odd length keeps the lanes of a GPU in different banks of its shared memory.
  const Run<Index> mine = run_of(range.begin, range.end, team.template rank<Level>(), participants, team.interleaves);

  T identity;
  reduction.init(body, &identity);
  T partial = identity;
  T total = identity;
  const auto pass = [&](bool is_final) {
    for (Index i = mine.begin; i < mine.end; ++i) call_nested(body, Index(i), partial, is_final);
  };
  if (participants > 1) {
    pass(false);
    team.template scan<Level>(
        T(partial), identity, [&](T* into, const T* from) { reduction.join(body, into, from); },
        [&](const T& before, const T& all) {
          partial = before;
          total = all;
        });
  }
  pass(true);
  // The total may go to a place that they share.
  const bool has_total = reduction.writes_from(Side::device);
  if (has_total)
    team.template in_turn<Level>([&] { reduction.store(Side::device, participants > 1 ? &total : &partial); });
  if (Level != TeamLevel::lanes && has_total) team.barrier();
  else team.sync_lanes();
}

template <class Range, class Body, class Reduction>
WEFT_FORCEINLINE_FUNCTION void check_and_scan(const Range& range, const Body& body, const Reduction& reduction) {
  using T = typename Reduction::value_type;
  static_assert(!is_binned_sum<T>, "weft::ReproducibleSum is for parallel_reduce only");
  if constexpr (is_binned_sum<T>) return;
  else if constexpr (!check_scan_body<typename Range::template impl_body<Body>, T>()) return;
  else if constexpr (check_hooks<Reduction, Body>()) scan_nested(range, body, reduction);
}

template <class Range>
constexpr bool check_scan_range() {
  constexpr bool is_flat = Range::impl_is_flat;
  static_assert(is_flat, "weft::parallel_scan: a nested MD range cannot be scanned");
  return is_flat;
}

}  // namespace impl

// Inside a team kernel, calls `body(i...)` for each point of a nested range. All who share the range must make the
// call, with the same bounds. There is no barrier at the end, except among a thread's lanes after a range of theirs.
template <impl::NestedPolicy Range, class Body>
WEFT_FORCEINLINE_FUNCTION void parallel_for(const Range& range, const Body& body) {
  if constexpr (impl::check_for_body<typename Range::template impl_body<Body>>()) range.impl_for(body);
  if constexpr (Range::impl_level == impl::TeamLevel::lanes) range.member.impl_team().sync_lanes();
}

// Inside a team kernel, calls `body(i..., partial...)` for each point of a nested range, and joins the partial results.
// All who share the range must make the call, with the same bounds. Each result, a variable, a rank-0 View or a
// reducer, is overwritten for everyone with the same total, and may be in memory that they share.
template <impl::NestedPolicy Range, class Body, class... Results>
WEFT_FORCEINLINE_FUNCTION void parallel_reduce(const Range& range, const Body& body, Results&&... results) {
  constexpr bool valid = sizeof...(Results) > 0 &&
                         ((!std::is_const_v<impl::result_value_t<Results>> && impl::is_single_value<Results>()) && ...);
  static_assert(valid, "weft::parallel_reduce: inside a team, each result must be a non-const variable or a reducer");
  using Hooks = std::conditional_t<sizeof...(Results) == 1, impl::UseFunctor, impl::PlainSum>;
  if constexpr (valid) impl::reduce_nested_parts(range, body, impl::nested_reduction<Hooks>(results)...);
}

// Inside a team kernel, calls `body(i, partial, true)` for each index of a nested range of rank 1, with `partial`
// holding the join of what the earlier indices contribute. It may first be called with `false`. All who share the range
// must make the call, with the same bounds.
template <impl::NestedPolicy Range, class Body>
WEFT_FORCEINLINE_FUNCTION void parallel_scan(const Range& range, const Body& body) {
  using T = impl::scan_accumulator_t<Body, void>;
  if constexpr (!impl::check_scan_range<Range>()) return;
  else if constexpr (impl::check_scan_accumulator<T>())
    impl::check_and_scan(range, body, impl::ValueReduction<T, void, impl::UseFunctor>());
}

// A scan inside a team kernel, after which everyone has the join of all contributions in `total`: a variable, a rank-0
// View, or a reducer, which then says how to join.
template <impl::NestedPolicy Range, class Body, class Total>
WEFT_FORCEINLINE_FUNCTION void parallel_scan(const Range& range, const Body& body, Total&& total) {
  constexpr bool valid = !std::is_const_v<impl::result_value_t<Total>> && impl::is_single_value<Total>();
  static_assert(valid, "weft::parallel_scan: inside a team, the total must be a non-const variable or a reducer");
  if constexpr (!valid) return;
  else if constexpr (impl::check_scan_range<Range>())
    impl::check_and_scan(range, body, impl::nested_reduction<impl::UseFunctor>(total));
}

}  // namespace weft
