// Integer arithmetic that cannot overflow on the way to a representable answer.
#pragma once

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

}  // namespace weft::impl
