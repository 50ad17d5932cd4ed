// The index spaces of loops inside a team kernel. One that ends before it begins is empty.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>
#include <weft/Dispatch/Body.hpp>
#include <weft/Dispatch/TeamMember.hpp>
#include <weft/Policy/MDRangePolicy.hpp>

namespace weft {
namespace impl {

// What BodyOf asks of a policy.
template <class Index, int Rank>
struct NestedIndices {
  using work_tag = void;
  using member_type = Index;
  static constexpr int impl_rank = Rank;
  static constexpr bool impl_is_nested = true;
};

// Which ranges of `Index` a `Parameter` can go through.
template <class Index, class Parameter, bool HoldsEnd>
class RangeLimits {
  static constexpr Bound least = limits_of<Parameter>.lowest();
  static constexpr Bound greatest = limits_of<Parameter>.highest() + (HoldsEnd ? 0 : 1);

 public:
  static constexpr bool limits_begin = least > limits_of<Index>.lowest();
  static constexpr bool limits_end = greatest < limits_of<Index>.highest();
  static constexpr auto least_begin = static_cast<Index>(limits_begin ? least : 0);
  static constexpr auto greatest_end = static_cast<Index>(limits_end ? greatest : 0);
};

// Stops the kernel unless a `Parameter` holds every index, and the end too if the loop counts in it. A device checks
// only the types narrower than int, which are rare: the others would cost every inner loop a test and a call.
template <class Counter, class Parameter, class Index>
WEFT_FORCEINLINE_FUNCTION void check_nested_indices([[maybe_unused]] Index begin, [[maybe_unused]] Index end) {
#ifdef WEFT_IMPL_DEVICE_PASS
  constexpr bool is_checked = sizeof(Parameter) < sizeof(int);
#else
  constexpr bool is_checked = true;
#endif
  if constexpr (is_checked && !HoldsEvery<Parameter, Index>) {
    using Limits = RangeLimits<Index, Parameter, std::is_same_v<Counter, Parameter>>;
    bool is_beyond = false;
    if constexpr (Limits::limits_begin) is_beyond = begin < Limits::least_begin;
    if constexpr (Limits::limits_end) is_beyond = is_beyond || end > Limits::greatest_end;
    if (is_beyond && begin < end) [[unlikely]]
      WEFT_IMPL_FAIL(throw_bad_range({}, begin, end, limits_of<Parameter>, index_parameter_name),
                     "weft: a nested range does not fit the body's index parameter\n");
  }
}

// The indices of a loop inside a team kernel.
template <TeamLevel Level, class Index, class Member>
struct NestedRange {
  static constexpr TeamLevel impl_level = Level;
  static constexpr bool impl_is_flat = true;

  template <class Body>
  using impl_body = BodyOf<Body, NestedIndices<Index, 1>>;
  // `Rest` are the body's arguments after the index.
  template <class Body, class... Rest>
  using impl_index = decltype(impl_body<Body>::template loop_index<Rest...>());

  const Member& member;  // The team that shares them.
  Index begin;           // The first index.
  Index end;             // The index past the last.

  template <class Body, class Counter, class... Rest>
  WEFT_FORCEINLINE_FUNCTION void impl_check() const {
    check_nested_indices<Counter, index_parameter_t<impl_body<Body>, 0, Rest...>>(begin, end);
  }

  template <class Body>
  WEFT_FORCEINLINE_FUNCTION void impl_for(const Body& body) const {
    using I = impl_index<Body>;
    impl_check<Body, I>();
    member.impl_team().template for_each<Level>(static_cast<I>(begin), static_cast<I>(end),
                                                [&](I i) { call_nested(body, i); });
  }

  // `add(partial, i)` calls the body.
  template <class Body, class... Rest, class T, class Join, class Add>
  WEFT_FORCEINLINE_FUNCTION void impl_accumulate(T& value, const Join& join, const Add& add) const {
    using I = impl_index<Body, Rest...>;
    impl_check<Body, I, Rest...>();
    member.impl_team().template accumulate<Level>(static_cast<I>(begin), static_cast<I>(end), value, join,
                                                  [&](I i, auto* partial) { add(partial, i); });
  }
};

// What `TeamThreadRange` returns. Programs match this and the next two as templates of two parameters.
template <class Index, class Member>
struct TeamThreadBounds : NestedRange<TeamLevel::threads, Index, Member> {};

// What `TeamVectorRange` returns.
template <class Index, class Member>
struct TeamVectorBounds : NestedRange<TeamLevel::threads_and_lanes, Index, Member> {};

// What `ThreadVectorRange` returns.
template <class Index, class Member>
struct ThreadVectorBounds : NestedRange<TeamLevel::lanes, Index, Member> {
  // This lane's indices, for programs that write the loop themselves.
  Index start = impl_start(this->member.impl_team().template rank<TeamLevel::lanes>());
  Index increment = static_cast<Index>(this->member.impl_team().template size<TeamLevel::lanes>());

  // No further than the end, which may be the type's maximum.
  WEFT_FORCEINLINE_FUNCTION Index impl_start(unsigned lane) const {
    if (lane == 0) return this->begin;
    const bool has_any = this->end > this->begin && steps_between(this->begin, this->end) > lane;
    return has_any ? static_cast<Index>(this->begin + static_cast<Index>(lane)) : this->end;
  }
};

template <class Common>
using integer_or_int_t = std::conditional_t<std::is_integral_v<Common>, Common, int>;

template <class... Bounds>
using nested_index_t = integer_or_int_t<std::common_type_t<decltype(+std::declval<const Bounds&>())...>>;

// Apart from the type, since clang would add a second error for a signature that fails.
template <class... Bounds>
WEFT_FORCEINLINE_FUNCTION constexpr void check_nested_bounds() {
  static_assert((std::is_integral_v<decltype(+std::declval<const Bounds&>())> && ...),
                "weft: the bounds of a nested range must be integers");
}

// The box of an MD range inside a team kernel: from 0 to below the extent in each dimension.
template <TeamLevel Level, class Pattern, class Member>
class NestedBox {
  static constexpr int rank = Pattern::rank;
  static constexpr bool is_left = Pattern::outer_direction == Iterate::Default
                                      ? std::is_same_v<typename Member::execution_space::array_layout, LayoutLeft>
                                      : Pattern::outer_direction == Iterate::Left;

 public:
  static constexpr TeamLevel impl_level = Level;
  static constexpr bool impl_is_flat = false;

  template <class Body>
  using impl_body = BodyOf<Body, NestedIndices<int, rank>>;

  // The box from 0 to below each extent, of which there is one for each dimension. It refers to `team`.
  template <class... Extents>
  WEFT_FORCEINLINE_FUNCTION NestedBox(const Member& team, Extents... extents)
      : member(team), extent_{checked_extent(static_cast<nested_index_t<Extents>>(extents))...} {
    static_assert(sizeof...(Extents) == rank, "weft: a nested MD range takes one extent per dimension");
    check_nested_bounds<Extents...>();
  }

  template <class Body>
  WEFT_FORCEINLINE_FUNCTION void impl_for(const Body& body) const {
    check<Body>(std::make_integer_sequence<int, rank>());
    for_each_point(body, std::make_integer_sequence<int, rank>());
  }

  template <class Body, class... Rest, class T, class Join, class Add>
  WEFT_FORCEINLINE_FUNCTION void impl_accumulate(T& value, const Join& /*join*/, const Add& add) const {
    check<Body, Rest...>(std::make_integer_sequence<int, rank>());
    for_each_point([&](auto... i) { add(&value, i...); }, std::make_integer_sequence<int, rank>());
  }

  const Member& member;  // The team that shares the box.

 private:
  WEFT_FUNCTION static constexpr int dimension(int speed) { return is_left ? speed : rank - 1 - speed; }

  template <class Index>
  WEFT_FORCEINLINE_FUNCTION static unsigned checked_extent(Index extent) {
    check_nested_indices<int, int>(Index{0}, extent);
    return static_cast<unsigned>(greater(Index{0}, extent));
  }

  template <class Body, class... Rest, int... D>
  WEFT_FORCEINLINE_FUNCTION void check(std::integer_sequence<int, D...>) const {
    (check_nested_indices<int, index_parameter_t<impl_body<Body>, D, Rest...>>(0, static_cast<int>(extent_[D])), ...);
  }

  // A GPU shares out points. The host shares out rows, so that the innermost loop is a plain one.
  template <class Body, int... D>
  WEFT_FORCEINLINE_FUNCTION void for_each_point(const Body& body, std::integer_sequence<int, D...>) const {
    constexpr int first_shared = std::remove_cvref_t<decltype(member.impl_team())>::interleaves ? 0 : 1;
    std::uint64_t units = 1;
    for (int speed = first_shared; speed < rank; ++speed) units *= extent_[dimension(speed)];
    member.impl_team().template for_each<Level>(std::uint64_t{0}, units, [&](std::uint64_t unit) {
      int at[rank] = {};
      WEFT_IMPL_DEVICE_UNROLL(8)
      for (int speed = first_shared; speed < rank - 1; ++speed) {
        at[dimension(speed)] = static_cast<int>(unit % extent_[dimension(speed)]);
        unit /= extent_[dimension(speed)];
      }
      if constexpr (first_shared < rank) at[dimension(rank - 1)] = static_cast<int>(unit);
      if constexpr (first_shared == 0) call_nested(body, int{at[D]}...);
      else
        for (int i = 0; i < static_cast<int>(extent_[dimension(0)]); ++i)
          call_nested(body, int{D == dimension(0) ? i : at[D]}...);
    });
  }

  unsigned extent_[rank];
};

template <class T>
concept NestedPolicy = requires { T::impl_level; };

}  // namespace impl

// Gives NameRange(team, [begin,] end) and NameMDRange<Rank<N>, Member>(team, extents...).
#define WEFT_IMPL_NESTED_RANGES(Name, level)                                                                           \
  template <class Space, class Begin, class End>                                                                       \
  WEFT_FORCEINLINE_FUNCTION impl::Name##Bounds<impl::nested_index_t<Begin, End>, impl::TeamMember<Space>> Name##Range( \
      const impl::TeamMember<Space>& member, Begin begin, End end) {                                                   \
    impl::check_nested_bounds<Begin, End>();                                                                           \
    using Index = impl::nested_index_t<Begin, End>;                                                                    \
    return {{member, static_cast<Index>(begin), static_cast<Index>(end)}};                                             \
  }                                                                                                                    \
  template <class Space, class Count>                                                                                  \
  WEFT_FORCEINLINE_FUNCTION impl::Name##Bounds<impl::nested_index_t<Count>, impl::TeamMember<Space>> Name##Range(      \
      const impl::TeamMember<Space>& member, Count count) {                                                            \
    impl::check_nested_bounds<Count>();                                                                                \
    return {{member, 0, static_cast<impl::nested_index_t<Count>>(count)}};                                             \
  }                                                                                                                    \
  template <class Pattern, class Member>                                                                               \
  struct Name##MDRange : impl::NestedBox<impl::TeamLevel::level, Pattern, Member> {                                    \
    using impl::NestedBox<impl::TeamLevel::level, Pattern, Member>::NestedBox;                                         \
  };                                                                                                                   \
  template <class Member, class... Extents>                                                                            \
  WEFT_IMPL_DEDUCTION_GUIDE Name##MDRange(const Member&, Extents...)->Name##MDRange<Rank<sizeof...(Extents)>, Member>;

// The indices of a nested loop, shared among the team's threads; a thread's lanes all get the same ones. A range goes
// from `begin`, or 0, to below `end` or `count`, and is empty if it ends before it begins. An MD range is a box of rank
// up to 8, whose `Pattern` is a `Rank` that may name the fastest index.
WEFT_IMPL_NESTED_RANGES(TeamThread, threads)
// The indices of a nested loop, shared among all lanes of all the team's threads. A range goes from `begin`, or 0, to
// below `end` or `count`, and is empty if it ends before it begins. An MD range is a box of rank up to 8, whose
// `Pattern` is a `Rank` that may name the fastest index.
WEFT_IMPL_NESTED_RANGES(TeamVector, threads_and_lanes)
// The indices of a nested loop, shared among the calling thread's lanes. A range goes from `begin`, or 0, to below
// `end` or `count`, and is empty if it ends before it begins. An MD range is a box of rank up to 8, whose `Pattern` is
// a `Rank` that may name the fastest index.
WEFT_IMPL_NESTED_RANGES(ThreadVector, lanes)

#undef WEFT_IMPL_NESTED_RANGES

// A `RangePolicy` with a team in place of an instance. It is a `TeamVectorRange`, so one function can serve both. It
// takes no work tag.
template <class Space, class... Arguments>
class RangePolicy<impl::TeamMember<Space>, Arguments...>
    : public impl::TeamVectorBounds<typename impl::PolicyTraits<Space, Arguments...>::index_type,
                                    impl::TeamMember<Space>> {
 public:
  // The argument of a team kernel's body.
  using team_handle_type = impl::TeamMember<Space>;
  // The type of the bounds and of the indices: that of an `IndexType` argument, or else `std::int64_t`.
  using index_type = typename impl::PolicyTraits<Space, Arguments...>::index_type;
  using member_type = index_type;
  static_assert(impl::count_matches<impl::IsWorkTag, Arguments...> == 0,
                "weft::RangePolicy: inside a team it takes no work tag");

  // The indices from `first` to below `last`, which are integers; none if `last` is the lower. It refers to `team`.
  template <class Begin, class End>
  WEFT_FORCEINLINE_FUNCTION RangePolicy(const team_handle_type& team, Begin first, End last)
      : Bounds{{team, static_cast<index_type>(first), static_cast<index_type>(last)}} {
    impl::check_nested_bounds<Begin, End>();
  }

  // The team, in the place of a policy's instance.
  WEFT_FORCEINLINE_FUNCTION const team_handle_type& space() const { return this->member; }
  // The first index, and the one past the last.
  WEFT_FORCEINLINE_FUNCTION index_type begin() const { return Bounds::begin; }
  WEFT_FORCEINLINE_FUNCTION index_type end() const { return Bounds::end; }

 private:
  using Bounds = impl::TeamVectorBounds<index_type, team_handle_type>;
};

// A team as the first argument selects the nested form.
template <class Space, class Begin, class End>
WEFT_IMPL_DEDUCTION_GUIDE RangePolicy(const impl::TeamMember<Space>&, Begin, End)
    -> RangePolicy<impl::TeamMember<Space>>;

}  // namespace weft
