// The algorithms that search, count and compare.
#pragma once

#include <weft/Algorithms/Standard/Primitives.hpp>
#include <weft/Utility/Pair.hpp>

namespace weft::impl::algo {

WEFT_FUNCTION auto find(const auto& on, const auto& in, const auto& value) {
  return in.at(algo::first_true(on, in.size, algo::equals(in, value)));
}

WEFT_FUNCTION auto find_if(const auto& on, const auto& in, const auto& predicate) {
  return in.at(algo::first_true(on, in.size, algo::test(predicate, in)));
}

WEFT_FUNCTION auto find_if_not(const auto& on, const auto& in, const auto& predicate) {
  return in.at(algo::first_true(on, in.size, !algo::test(predicate, in)));
}

WEFT_FUNCTION auto partition_point(const auto& on, const auto& in, const auto& predicate) {
  return algo::find_if_not(on, in, predicate);
}

WEFT_FUNCTION bool all_of(const auto& on, const auto& in, const auto& predicate) {
  return algo::first_true(on, in.size, !algo::test(predicate, in)) == in.size;
}

WEFT_FUNCTION bool any_of(const auto& on, const auto& in, const auto& predicate) {
  return algo::first_true(on, in.size, algo::test(predicate, in)) < in.size;
}

WEFT_FUNCTION bool none_of(const auto& on, const auto& in, const auto& predicate) {
  return !algo::any_of(on, in, predicate);
}

WEFT_FUNCTION bool is_partitioned(const auto& on, const auto& in, const auto& predicate) {
  return algo::none_of(on, in.after(algo::first_true(on, in.size, !algo::test(predicate, in)) + 1), predicate);
}

WEFT_FUNCTION Size count(const auto& on, const auto& in, const auto& value) {
  return algo::count_true(on, in.size, algo::equals(in, value));
}

WEFT_FUNCTION Size count_if(const auto& on, const auto& in, const auto& predicate) {
  return algo::count_true(on, in.size, algo::test(predicate, in));
}

template <class Same = Equal>
WEFT_FUNCTION auto adjacent_find(const auto& on, const auto& in, const Same& same = {}) {
  const auto next = in.after(1);
  const Size found = algo::first_true(on, next.size, algo::test(same, in, next));
  return in.at(found < next.size ? found : in.size);
}

template <class Before = Less>
WEFT_FUNCTION auto is_sorted_until(const auto& on, const auto& in, const Before& before = {}) {
  const auto next = in.after(1);
  return next.at(algo::first_true(on, next.size, algo::test(before, next, in)));
}

template <class Before = Less>
WEFT_FUNCTION bool is_sorted(const auto& on, const auto& in, const Before& before = {}) {
  const auto next = in.after(1);
  return algo::first_true(on, next.size, algo::test(before, next, in)) == next.size;
}

template <class Same = Equal>
WEFT_FUNCTION auto mismatch(const auto& on, const auto& a, const auto& b, const Same& same = {}) {
  const Size found = algo::first_true(on, lesser(a.size, b.size), !algo::test(same, a, b));
  return weft::make_pair(a.at(found), b.at(found));
}

template <class Same = Equal>
WEFT_FUNCTION bool equal(const auto& on, const auto& a, const auto& b, const Same& same = {}) {
  return (b.size == a.size || b.size == unbounded) && algo::first_true(on, a.size, !algo::test(same, a, b)) == a.size;
}

// The elements of two sequences in turn.
template <class Even, class Odd>
struct Alternating {
  Even even;
  Odd odd;
  WEFT_FORCEINLINE_FUNCTION bool operator()(Size i) const { return (i & 1) == 0 ? even(i >> 1) : odd(i >> 1); }
};

template <class Before = Less>
WEFT_FUNCTION bool lexicographical_compare(const auto& on, const auto& a, const auto& b, const Before& before = {}) {
  const auto a_first = algo::test(before, a, b);
  const auto b_first = algo::test(before, b, a);
  const Size tests = 2 * lesser(a.size, b.size);
  const Size found = algo::first_true(on, tests, Alternating<decltype(a_first), decltype(b_first)>{a_first, b_first});
  return found < tests ? found % 2 == 0 : a.size < b.size;
}

// Whether the whole pattern starts at index i; or, if not `IsWhole`, whether element i is any one of the pattern's.
template <bool IsWhole, class In, class Pattern, class Same>
struct MatchesAt {
  In in;
  Pattern pattern;
  Same same;

  WEFT_FUNCTION bool operator()(Size i) const {
    for (Size k = 0; k < pattern.size; ++k)
      if (static_cast<bool>(algo::call(same, in(IsWhole ? i + k : i), pattern(k))) != IsWhole) return !IsWhole;
    return IsWhole;
  }
};

template <bool IsWhole, class In, class Pattern, class Same>
WEFT_FUNCTION MatchesAt<IsWhole, In, Pattern, std::decay_t<Same>> matches(const In& in, const Pattern& pattern,
                                                                          const Same& same) {
  return {in, pattern, same};
}

template <class Same = Equal>
WEFT_FUNCTION auto find_first_of(const auto& on, const auto& in, const auto& wanted, const Same& same = {}) {
  return in.at(algo::first_true(on, in.size, algo::matches<false>(in, wanted, same)));
}

template <class Same = Equal>
WEFT_FUNCTION auto search(const auto& on, const auto& in, const auto& pattern, const Same& same = {}) {
  const Size starts = in.size - pattern.size + 1;
  const Size found = algo::first_true(on, starts, algo::matches<true>(in, pattern, same));
  return in.at(found < starts ? found : in.size);
}

template <class Same = Equal>
WEFT_FUNCTION auto find_end(const auto& on, const auto& in, const auto& pattern, const Same& same = {}) {
  const Size starts = in.size - pattern.size + 1;
  const Size found = algo::first_true(on, starts, algo::reversed(algo::matches<true>(in, pattern, same), starts));
  return in.at(found < starts ? starts - 1 - found : in.size);
}

// Only the start of a run looks along it, so the work is linear whatever the length.
template <class Holds>
struct StartsRun {
  Holds holds;
  Size length;

  WEFT_FUNCTION bool operator()(Size i) const {
    if (!holds(i) || (i > 0 && holds(i - 1))) return false;
    for (Size k = 1; k < length; ++k)
      if (!holds(i + k)) return false;
    return true;
  }
};

template <class Same = Equal>
WEFT_FUNCTION auto search_n(const auto& on, const auto& in, Size length, const auto& value, const Same& same = {}) {
  if (length <= 0) return in.at(0);
  const auto holds = algo::test(same, in, algo::constant(value));
  const Size starts = in.size - length + 1;
  const Size found = algo::first_true(on, starts, StartsRun<decltype(holds)>{holds, length});
  return in.at(found < starts ? found : in.size);
}

}  // namespace weft::impl::algo
