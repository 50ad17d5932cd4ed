#pragma once

#include <weft/Numerics/Half.hpp>

namespace weft::impl {

// For a value of any type.
template <class T>
WEFT_FORCEINLINE_FUNCTION bool is_nan([[maybe_unused]] const T& value) {
  if constexpr (FloatingPoint<T>) return !(value == value);  // NOLINT(misc-redundant-expression)
  else return false;
}

}  // namespace weft::impl
