// `std::numeric_limits` as constants, which kernels can use: `epsilon<T>::value` and `epsilon_v<T>`. A trait that has
// no meaning for a type has no value.
#pragma once

#include <limits>
#include <numbers>
#include <weft/Numerics/Half.hpp>

// The name, the types that have it, and the member of numeric_limits.
#define WEFT_IMPL_NUMERIC_TRAITS(X)                \
  X(infinity, FloatingPoint, infinity())           \
  X(finite_min, Arithmetic, lowest())              \
  X(finite_max, Arithmetic, max())                 \
  X(epsilon, FloatingPoint, epsilon())             \
  X(round_error, FloatingPoint, round_error())     \
  X(norm_min, FloatingPoint, min())                \
  X(denorm_min, FloatingPoint, denorm_min())       \
  X(quiet_NaN, FloatingPoint, quiet_NaN())         \
  X(signaling_NaN, FloatingPoint, signaling_NaN()) \
  X(digits, Arithmetic, digits)                    \
  X(digits10, Arithmetic, digits10)                \
  X(max_digits10, FloatingPoint, max_digits10)     \
  X(radix, Arithmetic, radix)                      \
  X(min_exponent, FloatingPoint, min_exponent)     \
  X(min_exponent10, FloatingPoint, min_exponent10) \
  X(max_exponent, FloatingPoint, max_exponent)     \
  X(max_exponent10, FloatingPoint, max_exponent10)

namespace weft {

#define WEFT_IMPL_TRAIT(name, kind, member)                       \
  template <class T>                                              \
  struct name {};                                                 \
  template <impl::kind T>                                         \
  struct name<T> {                                                \
    /* The limit, for a type that has it. */                      \
    static constexpr auto value = std::numeric_limits<T>::member; \
  };                                                              \
  template <class T>                                              \
  inline constexpr auto name##_v = name<T>::value;

// The member of this name in `std::numeric_limits<T>`, as a constant that kernels can use; `finite_min` is `lowest()`,
// `finite_max` is `max()`, and `norm_min` is `min()`. Integers have only `finite_min`, `finite_max`, `digits`,
// `digits10` and `radix`.
WEFT_IMPL_NUMERIC_TRAITS(WEFT_IMPL_TRAIT)

#undef WEFT_IMPL_TRAIT

// `std::numbers`, whose constants kernels can read as they are.
namespace numbers = std::numbers;  // NOLINT(misc-unused-alias-decls)

}  // namespace weft
