// The executor of a team: see OnInstance.hpp. Every lane of every thread makes each call and takes a share. All get the
// result, and none returns before all have finished with the elements.
#pragma once

#include <cstdint>
#include <weft/Algorithms/Standard/Bodies.hpp>
#include <weft/Algorithms/Standard/Checks.hpp>
#include <weft/Parallel/Team/NestedLoops.hpp>

namespace weft::impl::algo {

template <class Keeps>
concept LooksBack = Keeps::looks_back;

template <class Space>
struct OnTeam : Caller {
  using execution_space = Space;
  static constexpr bool is_team = true;

  const TeamMember<Space>& team;

  template <class Work>
  WEFT_FUNCTION void each(Size n, const Work& work) const {
    weft::parallel_for(TeamVectorRange(team, n), work);
    team.team_barrier();
  }

  template <class Body>
  WEFT_FUNCTION typename Body::value_type reduce(Size n, const Body& body) const {
    typename Body::value_type total{};
    weft::parallel_reduce(TeamVectorRange(team, n), body, total);
    return total;
  }

  template <class Body>
  WEFT_FUNCTION void scan(Size n, const Body& body) const {
    scan_total(n, body);
  }

  // A scan with a total ends in a barrier.
  template <class Body>
  WEFT_FUNCTION typename Body::value_type scan_total(Size n, const Body& body) const {
    typename Body::value_type total{};
    weft::parallel_scan(TeamVectorRange(team, n), body, total);
    return total;
  }

  WEFT_FUNCTION static void keep(const ViewOwner& /*owner*/) {}

  WEFT_FUNCTION int participants() const { return team.impl_team().template size<everyone>(); }

  WEFT_FUNCTION Size search_window() const { return Size{participants()} * (Space::impl_is_gpu ? 8 : 256); }

  template <class T, class To, class From>
  WEFT_FUNCTION void assign_staged(Size n, const To& to, const From& from) const {
    using Hand = Handful<T>;
    for (Size round = 0; round < n; round += Size{participants()} * Hand::size) {
      const Run<Size> mine = share(round, n, Hand::size);
      Hand hand;
      for (Size i = mine.begin; i < mine.end; ++i) hand.buffer()(i - mine.begin) = from(i);
      put_down(hand, mine.end - mine.begin, to, mine.begin);
    }
    team.team_barrier();
  }

  // A `keeps` that looks back is also given the index of the element before, or of the last one kept if that has moved.
  template <class Range, class Keeps>
  WEFT_FUNCTION Size keep_in_place(const Range& range, const Keeps& keeps) const {
    using Hand = Handful<typename Range::value_type>;
    Size kept = 0;
    for (Size round = 0; round < range.size; round += Size{participants()} * Hand::size) {
      const Run<Size> mine = share(round, range.size, Hand::size);
      std::uint64_t answers = 0;
      int count = 0;
      for (Size i = mine.begin; i < mine.end; ++i) {
        bool is_kept = false;
        if constexpr (LooksBack<Keeps>) is_kept = keeps(i, (i == round ? kept : i) - 1);
        else is_kept = keeps(i);
        answers |= std::uint64_t{is_kept} << (i - mine.begin);
        count += is_kept ? 1 : 0;
      }

      // Everyone has their answers before anything moves.
      Size place = 0;
      team.impl_team().template scan<everyone>(
          count, 0, [](int* into, const int* from) { *into += *from; },
          [&](int before, int all) {
            place = kept + before;
            kept += all;
          });

      Hand hand;
      for (Size i = mine.begin, held = 0; held < count; ++i, answers >>= 1)
        if ((answers & 1) != 0) hand.buffer()(held++) = algo::moved(range)(i);
      put_down(hand, count, range, place);
      if constexpr (LooksBack<Keeps>) team.team_barrier();
    }
    if constexpr (!LooksBack<Keeps>) team.team_barrier();
    return kept;
  }

 private:
  static constexpr TeamLevel everyone = TeamLevel::threads_and_lanes;

  // A kernel cannot allocate, so work in place goes in rounds: all pick up a few elements, meet, and put them down
  // where no later round reads. A GPU's lane holds one, in registers; a host thread's barriers cost more, so it holds
  // as many as `answers` has bits.
  template <class T>
  struct Handful {
    static constexpr Size size = Space::impl_is_gpu || sizeof(T) > 4096 ? 1 : sizeof(T) > 64 ? 4096 / sizeof(T) : 64;

    alignas(T) unsigned char bytes[size * sizeof(T)];
    WEFT_FUNCTION Buffer<T> buffer() { return {reinterpret_cast<T*>(bytes)}; }
  };

  WEFT_FUNCTION Run<Size> share(Size round, Size n, Size length) const {
    const Size begin = lesser(round + team.impl_team().template rank<everyone>() * length, n);
    return {begin, lesser(begin + length, n)};
  }

  WEFT_IMPL_FOR_EITHER_SIDE
  template <class T, class To>
  WEFT_FUNCTION void put_down(Handful<T>& hand, Size count, const To& to, Size place) const {
    team.team_barrier();
    for (Size k = 0; k < count && k < hand.size; ++k) Assign()(to(place + k), hand.buffer().taken()(k));
  }
};

}  // namespace weft::impl::algo
