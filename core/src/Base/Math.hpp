// The <cmath> functions, callable in kernels. As in the standard library, integers are taken as double.
#pragma once

#include <cmath>
#include <type_traits>
#include <weft/Base/Macros.hpp>

namespace weft {
namespace impl {

template <class... T>
concept Arithmetic = (std::is_arithmetic_v<T> && ...);

template <class... T>
using promoted_t = std::common_type_t<std::conditional_t<std::is_integral_v<T>, double, T>...>;

}  // namespace impl

// Templates, so that under `using namespace` a call that the standard library also offers is not ambiguous.
#define WEFT_IMPL_UNARY(name)                              \
  template <class T>                                       \
    requires impl::Arithmetic<T>                           \
  WEFT_INLINE_FUNCTION auto name(T x) {                    \
    return std::name(static_cast<impl::promoted_t<T>>(x)); \
  }
#define WEFT_IMPL_BINARY(name)                                    \
  template <class T, class U>                                     \
    requires impl::Arithmetic<T, U>                               \
  WEFT_INLINE_FUNCTION auto name(T x, U y) {                      \
    using Real = impl::promoted_t<T, U>;                          \
    return std::name(static_cast<Real>(x), static_cast<Real>(y)); \
  }

// clang-format off
#define WEFT_IMPL_UNARY_MATH(X)                                                                                    \
  X(fabs) X(exp) X(exp2) X(expm1) X(log) X(log10) X(log2) X(log1p) X(sqrt) X(cbrt) X(sin) X(cos) X(tan) X(asin)    \
  X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh) X(erf) X(erfc) X(tgamma) X(lgamma) X(ceil)    \
  X(floor) X(trunc) X(round) X(lround) X(llround) X(nearbyint) X(rint) X(lrint) X(llrint) X(ilogb) X(logb)         \
  X(isfinite) X(isinf) X(isnan) X(signbit)
#define WEFT_IMPL_BINARY_MATH(X) \
  X(fmod) X(remainder) X(fmax) X(fmin) X(fdim) X(pow) X(hypot) X(atan2) X(nextafter) X(copysign)
// clang-format on

WEFT_IMPL_UNARY_MATH(WEFT_IMPL_UNARY)
WEFT_IMPL_BINARY_MATH(WEFT_IMPL_BINARY)

#undef WEFT_IMPL_UNARY
#undef WEFT_IMPL_BINARY

template <class T>
  requires impl::Arithmetic<T>
WEFT_INLINE_FUNCTION auto abs(T x) {
  if constexpr (std::is_floating_point_v<T>) return std::fabs(x);
  else if constexpr (std::is_signed_v<T>) return x < 0 ? -x : +x;
  else return +x;
}

template <class T, class U, class V>
  requires impl::Arithmetic<T, U, V>
WEFT_INLINE_FUNCTION auto fma(T x, U y, V z) {
  using Real = impl::promoted_t<T, U, V>;
  return std::fma(static_cast<Real>(x), static_cast<Real>(y), static_cast<Real>(z));
}

}  // namespace weft
