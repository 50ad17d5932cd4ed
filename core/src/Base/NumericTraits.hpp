// std::numeric_limits as constants, which kernels can use: `epsilon<T>::value` and `epsilon_v<T>`. A trait that has no
// meaning for a type has no value.
#pragma once

#include <limits>
#include <numbers>
#include <type_traits>

// The name, the types that have it, and the member of numeric_limits.
#define WEFT_IMPL_NUMERIC_TRAITS(X)                 \
  X(infinity, floating_point, infinity())           \
  X(finite_min, arithmetic, lowest())               \
  X(finite_max, arithmetic, max())                  \
  X(epsilon, floating_point, epsilon())             \
  X(round_error, floating_point, round_error())     \
  X(norm_min, floating_point, min())                \
  X(denorm_min, floating_point, denorm_min())       \
  X(quiet_NaN, floating_point, quiet_NaN())         \
  X(signaling_NaN, floating_point, signaling_NaN()) \
  X(digits, arithmetic, digits)                     \
  X(digits10, arithmetic, digits10)                 \
  X(max_digits10, floating_point, max_digits10)     \
  X(radix, arithmetic, radix)                       \
  X(min_exponent, floating_point, min_exponent)     \
  X(min_exponent10, floating_point, min_exponent10) \
  X(max_exponent, floating_point, max_exponent)     \
  X(max_exponent10, floating_point, max_exponent10)

namespace weft {

#define WEFT_IMPL_TRAIT(name, kind, member)                       \
  template <class T>                                              \
  struct name {};                                                 \
  template <class T>                                              \
    requires std::is_                                             \
  ##kind##_v<T> struct name<T> {                                  \
    static constexpr auto value = std::numeric_limits<T>::member; \
  };                                                              \
  template <class T>                                              \
  inline constexpr auto name##_v = name<T>::value;

WEFT_IMPL_NUMERIC_TRAITS(WEFT_IMPL_TRAIT)

#undef WEFT_IMPL_TRAIT

// Kernels can read the standard library's constants as they are.
namespace numbers = std::numbers;  // NOLINT(misc-unused-alias-decls)

}  // namespace weft
