// `local_deep_copy`: `deep_copy` inside a kernel, by one thread or by a whole team.
#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/Memory/Overlap.hpp>
#include <weft/Parallel/Team/NestedLoops.hpp>
#include <weft/Utility/Diagnostics.hpp>
#include <weft/View/View.hpp>

namespace weft {
namespace impl {

// The offset in `view` of its `n`th element, counting as `Order` lays elements out.
template <class Order, class AnyView>
WEFT_FORCEINLINE_FUNCTION std::size_t offset_of_nth(const AnyView& view, [[maybe_unused]] std::size_t n) {
  constexpr int rank = AnyView::impl_extents::rank;
  std::size_t offset = 0;
  for (int k = 0; k < rank; ++k) {
    const int d = std::is_same_v<Order, LayoutLeft> ? k : rank - 1 - k;
    offset += (k == rank - 1 ? n : n % view.extent(d)) * view.stride(d);
    n /= view.extent(d);
  }
  return offset;
}

// Whether that count never steps back in memory.
template <class Order, class AnyView>
WEFT_FUNCTION bool counts_upward(const AnyView& view) {
  constexpr int rank = AnyView::impl_extents::rank;
  std::size_t reach = 0;
  for (int k = 0; k < rank; ++k) {
    const int d = std::is_same_v<Order, LayoutLeft> ? k : rank - 1 - k;
    if (view.extent(d) > 1 && view.stride(d) < reach) return false;
    reach += (view.extent(d) - 1) * view.stride(d);
  }
  return true;
}

// If both count upward, an element that moves down overwrites only earlier ones that move down, and one that moves up
// only later ones that move up. So the first kind go forwards and the second backwards.
template <class Order, class To, class From>
WEFT_FUNCTION bool try_move_in_order(const To& to, const From& from) {
  if (!counts_upward<Order>(to) || !counts_upward<Order>(from)) return false;
  const std::size_t count = to.size();
  for (std::size_t step = 0; step < 2 * count; ++step) {
    const std::size_t n = step < count ? step : 2 * count - 1 - step;
    auto* const target = to.data() + offset_of_nth<Order>(to, n);
    const auto* const source = from.data() + offset_of_nth<Order>(from, n);
    if (step < count ? target < source : target > source) *target = *source;
  }
  return true;
}

// Settles Views that lie apart, and rows or columns of one matrix.
template <class To, class From>
WEFT_FORCEINLINE_FUNCTION bool are_plainly_disjoint(const To& to, const From& from) {
  if (are_apart(to.data(), to.span() * sizeof *to.data(), from.data(), from.span() * sizeof *from.data())) return true;
  if constexpr (To::traits::rank == 1 && std::is_same_v<typename To::value_type, typename From::non_const_value_type>) {
    const std::size_t apart = to.data() < from.data() ? from.data() - to.data() : to.data() - from.data();
    return to.stride(0) == from.stride(0) && apart < to.stride(0);
  } else {
    return false;
  }
}

// Not inlined, and given copies, so that the kernel's other copies keep their Views in registers.
template <class To, class From>
__attribute__((noinline, cold)) WEFT_FUNCTION bool try_move_overlapping(To to, From from, bool does_the_work) {
  if (to.empty() ||
      !OverlapSearch<To::traits::rank>::may_overlap(to.data(), to.impl_mapping().shape(), sizeof *to.data(),
                                                    from.data(), from.impl_mapping().shape(), sizeof *from.data()))
    return false;
  if (!does_the_work) return true;
  if constexpr (std::is_same_v<typename To::value_type, typename From::non_const_value_type>)
    if (try_move_in_order<LayoutRight>(to, from) || try_move_in_order<LayoutLeft>(to, from)) return true;
  weft::abort(
      "weft::local_deep_copy: the Views overlap, and differ in their type of element or the order of their strides");
}

// `loop(count, body)` calls `body(n)` for each n below `count`. One of the callers is the leader.
template <class To, class From, class Loop>
WEFT_FORCEINLINE_FUNCTION void copy_locally(const To& to, const From& from, [[maybe_unused]] bool is_leader,
                                            const Loop& loop) {
  using Order = typename To::array_layout;
  using T = typename To::value_type;
  T* const target = to.data();
  if constexpr (is_view_v<From> && !std::is_same_v<From, T>) {
    static_assert(To::traits::rank == From::traits::rank, "weft::local_deep_copy: the Views must have the same rank");
    bool is_packed_alike = to.span_is_contiguous();
    for (int d = 0; d < To::impl_extents::rank; ++d) {
      if (to.extent(d) != from.extent(d)) weft::abort("weft::local_deep_copy: the Views must have the same extents");
      is_packed_alike = is_packed_alike && to.stride(d) == from.stride(d);
    }
    const auto* const source = from.data();
    if (!are_plainly_disjoint(to, from) && try_move_overlapping(to, from, is_leader)) return;
    if (is_packed_alike) loop(to.size(), [&](std::size_t n) { target[n] = source[n]; });
    else
      loop(to.size(),
           [&](std::size_t n) { target[offset_of_nth<Order>(to, n)] = source[offset_of_nth<Order>(from, n)]; });
  } else {
    const T value(from);
    if (to.span_is_contiguous()) loop(to.size(), [&](std::size_t n) { target[n] = value; });
    else loop(to.size(), [&](std::size_t n) { target[offset_of_nth<Order>(to, n)] = value; });
  }
}

}  // namespace impl

// Inside a kernel, copies or fills `to`; the calling thread does all the work. `from` is a value, or a View with the
// extents of `to`. The two may overlap if they have one element type and their strides are in the same order. Other
// extents, or any other overlap, call `weft::abort`.
template <class Data, class... Properties, class From>
WEFT_FUNCTION void local_deep_copy(const View<Data, Properties...>& to, const From& from) {
  impl::copy_locally(to, from, true, [](std::size_t count, const auto& body) {
    for (std::size_t n = 0; n < count; ++n) body(n);
  });
}

// As the form without a team, but shared among its threads and lanes, all of which must call it. It has a barrier on
// each side.
template <class Space, class Data, class... Properties, class From>
WEFT_FUNCTION void local_deep_copy(const impl::TeamMember<Space>& team, const View<Data, Properties...>& to,
                                   const From& from) {
  team.team_barrier();
  const bool is_leader = team.impl_team().template rank<impl::TeamLevel::threads_and_lanes>() == 0;
  impl::copy_locally(to, from, is_leader,
                     [&](std::size_t count, const auto& body) { parallel_for(TeamVectorRange(team, count), body); });
  team.team_barrier();
}

}  // namespace weft
