// The algorithms that keep some elements and drop the others.
#pragma once

#include <weft/Algorithms/Standard/Primitives.hpp>
#include <weft/Utility/Pair.hpp>

namespace weft::impl::algo {

WEFT_FUNCTION auto copy_if(const auto& on, const auto& from, const auto& to, const auto& predicate) {
  return to.at(algo::compact(on, from, algo::test(predicate, from), to));
}

WEFT_FUNCTION auto remove_copy(const auto& on, const auto& from, const auto& to, const auto& value) {
  return to.at(algo::compact(on, from, !algo::equals(from, value), to));
}

WEFT_FUNCTION auto remove_copy_if(const auto& on, const auto& from, const auto& to, const auto& predicate) {
  return to.at(algo::compact(on, from, !algo::test(predicate, from), to));
}

WEFT_FUNCTION auto partition_copy(const auto& on, const auto& from, const auto& if_so, const auto& if_not,
                                  const auto& predicate) {
  const Size count = algo::compact(on, from, algo::test(predicate, from), if_so, if_not);
  return weft::make_pair(if_so.at(count), if_not.at(from.size - count));
}

WEFT_FUNCTION auto remove(const auto& on, const auto& range, const auto& value) {
  return range.at(on.keep_in_place(range, !algo::equals(range, value)));
}

WEFT_FUNCTION auto remove_if(const auto& on, const auto& range, const auto& predicate) {
  return range.at(on.keep_in_place(range, !algo::test(predicate, range)));
}

template <class SameAsNext>
struct EndsRun {
  SameAsNext same_as_next;
  Size last;
  WEFT_FORCEINLINE_FUNCTION bool operator()(Size i) const { return i == last || before_last(i); }
  WEFT_FORCEINLINE_FUNCTION bool before_last(Size i) const { return !same_as_next(i); }
};

// Kokkos keeps the last of a run of equivalent elements, where the standard library keeps the first.
WEFT_FUNCTION auto ends_of_runs(const auto& range, const auto& same) {
  const auto same_as_next = algo::test(same, range, range.after(1));
  return EndsRun<decltype(same_as_next)>{same_as_next, range.size - 1};
}

template <class Range, class Same>
struct StartsNewRun {
  static constexpr bool looks_back = true;

  Range range;
  Same same;

  WEFT_FORCEINLINE_FUNCTION bool operator()(Size i, Size before) const {
    return i == 0 || !static_cast<bool>(algo::call(same, range(before), range(i)));
  }
};

// In a team, Kokkos keeps the first.
template <class On, class Range, class Same = Equal>
WEFT_FUNCTION auto unique(const On& on, const Range& range, const Same& same = {}) {
  if constexpr (On::is_team)
    return range.at(on.keep_in_place(range, StartsNewRun<Range, std::decay_t<Same>>{range, same}));
  else return range.at(on.keep_in_place(range, algo::ends_of_runs(range, same)));
}

template <class Same = Equal>
WEFT_FUNCTION auto unique_copy(const auto& on, const auto& from, const auto& to, const Same& same = {}) {
  return to.at(algo::compact(on, from, algo::ends_of_runs(from, same), to));
}

}  // namespace weft::impl::algo
