// The index spaces of loops inside a team kernel. One that ends before it begins is empty.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>
#include <weft/Parallel/Body.hpp>
#include <weft/Parallel/TeamMember.hpp>
#include <weft/Policy/MDRangePolicy.hpp>

namespace weft {
namespace impl {

// What BodyOf asks of a policy.
template <class Index, int Rank>
struct NestedIndices {
  using work_tag = void;
  using member_type = Index;
  static constexpr int impl_rank = Rank;
};

template <TeamLevel Level, class Index, class Member>
struct NestedRange {
  static constexpr TeamLevel impl_level = Level;

  // `Rest` are the body's arguments after the index.
  template <class Body, class... Rest>
  using impl_index = decltype(BodyOf<Body, NestedIndices<Index, 1>>::template loop_index<Rest...>());

  const Member& member;
  Index begin;
  Index end;

  template <class Body>
  WEFT_FORCEINLINE_FUNCTION void impl_for(const Body& body) const {
    using I = impl_index<Body>;
    member.impl_team().template for_each<Level>(static_cast<I>(begin), static_cast<I>(end),
                                                [&](I i) { call_nested(body, i); });
  }

  // `add(partial, i)` calls the body.
  template <class Body, class... Rest, class T, class Join, class Add>
  WEFT_FORCEINLINE_FUNCTION void impl_accumulate(T& value, const Join& join, const Add& add) const {
    using I = impl_index<Body, Rest...>;
    member.impl_team().template accumulate<Level>(static_cast<I>(begin), static_cast<I>(end), value, join,
                                                  [&](I i, auto* partial) { add(partial, i); });
  }
};

// Programs match these three as templates of two parameters.
template <class Index, class Member>
struct TeamThreadBounds : NestedRange<TeamLevel::threads, Index, Member> {};

template <class Index, class Member>
struct TeamVectorBounds : NestedRange<TeamLevel::threads_and_lanes, Index, Member> {};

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

template <class... Bounds>
using nested_index_t = std::common_type_t<decltype(+std::declval<const Bounds&>())...>;

// The box [0, extent) in each dimension.
template <TeamLevel Level, class Pattern, class Member>
class NestedBox {
  static constexpr int rank = Pattern::rank;
  static constexpr bool is_left = Pattern::outer_direction == Iterate::Default
                                      ? std::is_same_v<typename Member::execution_space::array_layout, LayoutLeft>
                                      : Pattern::outer_direction == Iterate::Left;

 public:
  static constexpr TeamLevel impl_level = Level;

  template <class... Extents>
  WEFT_FORCEINLINE_FUNCTION NestedBox(const Member& team, Extents... extents)
      : member(team), extent_{static_cast<unsigned>(greater(0, static_cast<int>(extents)))...} {
    static_assert(sizeof...(Extents) == rank, "weft: a nested MD range takes one extent per dimension");
  }

  template <class Body>
  WEFT_FORCEINLINE_FUNCTION void impl_for(const Body& body) const {
    for_each_point(body, std::make_integer_sequence<int, rank>());
  }

  template <class Body, class... Rest, class T, class Join, class Add>
  WEFT_FORCEINLINE_FUNCTION void impl_accumulate(T& value, const Join& /*join*/, const Add& add) const {
    impl_for([&](auto... i) { add(&value, i...); });
  }

  const Member& member;

 private:
  WEFT_FUNCTION static constexpr int dimension(int speed) { return is_left ? speed : rank - 1 - speed; }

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
    using Index = impl::nested_index_t<Begin, End>;                                                                    \
    return {{member, static_cast<Index>(begin), static_cast<Index>(end)}};                                             \
  }                                                                                                                    \
  template <class Space, class Count>                                                                                  \
  WEFT_FORCEINLINE_FUNCTION impl::Name##Bounds<impl::nested_index_t<Count>, impl::TeamMember<Space>> Name##Range(      \
      const impl::TeamMember<Space>& member, Count count) {                                                            \
    return {{member, 0, +count}};                                                                                      \
  }                                                                                                                    \
  template <class Pattern, class Member>                                                                               \
  struct Name##MDRange : impl::NestedBox<impl::TeamLevel::level, Pattern, Member> {                                    \
    using impl::NestedBox<impl::TeamLevel::level, Pattern, Member>::NestedBox;                                         \
  };                                                                                                                   \
  template <class Member, class... Extents>                                                                            \
  WEFT_IMPL_DEDUCTION_GUIDE Name##MDRange(const Member&, Extents...)->Name##MDRange<Rank<sizeof...(Extents)>, Member>;

WEFT_IMPL_NESTED_RANGES(TeamThread, threads)
WEFT_IMPL_NESTED_RANGES(TeamVector, threads_and_lanes)
WEFT_IMPL_NESTED_RANGES(ThreadVector, lanes)

#undef WEFT_IMPL_NESTED_RANGES

}  // namespace weft
