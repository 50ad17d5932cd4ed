// Integer arithmetic that cannot overflow on the way to a representable answer.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Base/Macros.hpp>

namespace weft::impl {

template <class T>
WEFT_FUNCTION constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
WEFT_FUNCTION constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

template <class T>
WEFT_FUNCTION constexpr T divide_up(T amount, T unit) {
  return amount / unit + (amount % unit != 0 ? 1 : 0);
}

template <class T>
WEFT_FUNCTION constexpr T round_up(T amount, T unit) {
  return divide_up(amount, unit) * unit;
}

// For `first` <= `last`.
template <class Index>
WEFT_FUNCTION constexpr std::make_unsigned_t<Index> steps_between(Index first, Index last) {
  return static_cast<std::make_unsigned_t<Index>>(last) - static_cast<std::make_unsigned_t<Index>>(first);
}

template <class Index>
struct Run {
  Index begin, end;
};

// Run number `rank` of [begin, end) cut into `runs`; the last ones may be shorter, or empty.
template <class Index>
WEFT_FORCEINLINE_FUNCTION constexpr Run<Index> run_of(Index begin, Index end, int rank, int runs,
                                                      bool has_odd_length = false) {
  if (runs == 1 || end <= begin) return {begin, end};
  const auto count = steps_between(begin, end);
  const std::uint64_t length = divide_up(count, static_cast<decltype(count)>(runs)) | (has_odd_length ? 1 : 0);
  const auto start = static_cast<std::uint64_t>(begin);
  return {static_cast<Index>(start + lesser<std::uint64_t>(count, length * rank)),
          static_cast<Index>(start + lesser<std::uint64_t>(count, length * (rank + 1)))};
}

}  // namespace weft::impl
