// The `<cmath>` functions, callable in kernels. As in the standard library, integers are taken as `double`. Halves are
// worked on as `float`, and the result is rounded.
//
// All are templates, so that under `using namespace` a call that the standard library also offers is not ambiguous.
#pragma once

#include <cmath>
#include <type_traits>
#include <weft/Base/Macros.hpp>
#include <weft/Numerics/Half.hpp>
#include <weft/Numerics/NumericTraits.hpp>

namespace weft {
namespace impl {

template <class... T>
using promoted_t = std::common_type_t<std::conditional_t<std::is_integral_v<T>, double, T>...>;

// `T`, as a dependent type. What uses it is then compiled when it is called, and not in every file.
template <class T, int Parameter>
using deferred_t = std::conditional_t<Parameter == 0, T, void>;

// An argument of a function whose arguments have the types `All`, as the standard library is to get it.
template <class... All, class T>
WEFT_FUNCTION constexpr auto promote(T x) {
  return static_cast<working_t<promoted_t<All...>>>(x);
}

// Its result: integers and truth values stay as they are.
template <class... All, class T>
WEFT_FUNCTION constexpr auto math_result(T x) {
  return static_cast<std::conditional_t<std::is_floating_point_v<T>, promoted_t<All...>, T>>(x);
}

template <class T>
WEFT_FUNCTION T step_towards(T from, T to) {
  if constexpr (Half<T>) {
    if (from == to) return to;
    if (!(from < to || from > to)) return T::from_bits(half_nan);
    if (from == 0) return T::from_bits(1U | (to.bits() & half_sign_bit));
    return T::from_bits(from.bits() + ((from < to) == (from > 0) ? 1 : -1));
  } else {
    return std::nextafter(from, to);
  }
}

}  // namespace impl

// clang-format off
// Those that are the standard library's, on any type.
#define WEFT_IMPL_UNARY_MATH(X)                                                                                    \
  X(fabs) X(exp) X(exp2) X(expm1) X(log) X(log10) X(log2) X(log1p) X(sqrt) X(cbrt) X(sin) X(cos) X(tan) X(asin)    \
  X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh) X(erf) X(erfc) X(tgamma) X(lgamma) X(ceil)    \
  X(floor) X(trunc) X(round) X(lround) X(llround) X(nearbyint) X(rint) X(lrint) X(llrint) X(ilogb) X(logb)
#define WEFT_IMPL_BINARY_MATH(X) X(fmod) X(remainder) X(fmax) X(fmin) X(fdim) X(pow) X(hypot) X(atan2)
// Every function that also has names ending in f and l, and every other.
#define WEFT_IMPL_SUFFIXED_MATH(X)                                                                                 \
  WEFT_IMPL_UNARY_MATH(X) WEFT_IMPL_BINARY_MATH(X) X(nextafter) X(nexttoward) X(copysign) X(fma) X(remquo) X(nan)  \
  X(frexp) X(ldexp) X(modf) X(scalbn) X(scalbln)
#define WEFT_IMPL_UNSUFFIXED_MATH(X)                                                                               \
  X(abs) X(isfinite) X(isinf) X(isnan) X(isnormal) X(signbit) X(fpclassify) X(isgreater) X(isgreaterequal)         \
  X(isless) X(islessequal) X(islessgreater) X(isunordered)
// clang-format on

// The overloads on a given type take what merely converts to a number, such as an element of an atomic View.
#define WEFT_IMPL_UNARY_ON(name, T)                    \
  template <int Unused = 0>                            \
  WEFT_INLINE_FUNCTION auto name(T x) {                \
    return weft::name<impl::deferred_t<T, Unused>>(x); \
  }
#define WEFT_IMPL_BINARY_ON(name, T)                         \
  template <int Unused = 0>                                  \
  WEFT_INLINE_FUNCTION auto name(T x, T y) {                 \
    return weft::name<impl::deferred_t<T, Unused>, T>(x, y); \
  }
#define WEFT_IMPL_UNARY_AS(name, ...)   \
  template <class T>                    \
    requires impl::Arithmetic<T>        \
  WEFT_INLINE_FUNCTION auto name(T x) { \
    __VA_ARGS__;                        \
  }                                     \
  WEFT_IMPL_UNARY_ON(name, float) WEFT_IMPL_UNARY_ON(name, double)
#define WEFT_IMPL_BINARY_AS(name, ...)       \
  template <class T, class U>                \
    requires impl::Arithmetic<T, U>          \
  WEFT_INLINE_FUNCTION auto name(T x, U y) { \
    __VA_ARGS__;                             \
  }                                          \
  WEFT_IMPL_BINARY_ON(name, float) WEFT_IMPL_BINARY_ON(name, double)

#define WEFT_IMPL_UNARY(name) WEFT_IMPL_UNARY_AS(name, return impl::math_result<T>(std::name(impl::promote<T>(x))))
#define WEFT_IMPL_BINARY(name) \
  WEFT_IMPL_BINARY_AS(name, return impl::math_result<T, U>(std::name(impl::promote<T, U>(x), impl::promote<T, U>(y))))
#define WEFT_IMPL_COMPARISON(name, op) \
  WEFT_IMPL_BINARY_AS(name, return !weft::isunordered(x, y) && impl::promote<T, U>(x) op impl::promote<T, U>(y))
#define WEFT_IMPL_WITH_EXPONENT(name, Exponent)                            \
  template <class T>                                                       \
    requires impl::Arithmetic<T>                                           \
  WEFT_INLINE_FUNCTION auto name(T x, Exponent exponent) {                 \
    return impl::math_result<T>(std::name(impl::promote<T>(x), exponent)); \
  }
// The C library's own functions, which device compilers overload.
#define WEFT_IMPL_SUFFIXED(name) using ::name##f, ::name##l;

// The function of this name in `<cmath>`, for the host and for kernels. Integers are taken as `double`; halves are
// worked on as `float`, and a real result is rounded.
WEFT_IMPL_UNARY_MATH(WEFT_IMPL_UNARY)
// The function of this name in `<cmath>`, for the host and for kernels, in the common type of its arguments. Integers
// are taken as `double`; halves are worked on as `float`, and the result is rounded.
WEFT_IMPL_BINARY_MATH(WEFT_IMPL_BINARY)
// The C library's own function. One that takes or gives a `long double` is for the host only.
WEFT_IMPL_SUFFIXED_MATH(WEFT_IMPL_SUFFIXED)
// The C library's own function, which makes a quiet NaN from a string.
using ::nan;  // NOLINT(misc-unused-using-decls)

// clang-format off
// Splits `x` into a fraction, whose magnitude is from 1/2 to below 1, and a power of two. Returns the fraction, and
// stores the power's exponent.
WEFT_IMPL_WITH_EXPONENT(frexp, int*)
// `x` times 2 to the power `exponent`.
WEFT_IMPL_WITH_EXPONENT(ldexp, int)
WEFT_IMPL_WITH_EXPONENT(scalbn, int)
WEFT_IMPL_WITH_EXPONENT(scalbln, long)

// With -ffast-math, clang would warn of these in a program that never calls them.
#if defined(__clang__) && __clang_major__ >= 18
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wnan-infinity-disabled"
#endif
// Whether `x` is neither an infinity nor a NaN.
WEFT_IMPL_UNARY(isfinite)
// Whether `x` is an infinity of either sign.
WEFT_IMPL_UNARY(isinf)
// Whether `x` is a NaN, quiet or signalling.
WEFT_IMPL_UNARY(isnan)
#if defined(__clang__) && __clang_major__ >= 18
#pragma clang diagnostic pop
#endif

// Whether `x` is finite, and neither zero nor subnormal in its own type.
WEFT_IMPL_UNARY_AS(isnormal,
  // Device compilers lack the standard library's versions of this, of `fpclassify` and of the comparisons.
  constexpr float least_half = impl::Half<T> ? static_cast<float>(norm_min_v<impl::promoted_t<T>>) : 0.0F;
  const auto size = std::fabs(impl::promote<T>(x));
  return weft::isfinite(x) && size >= norm_min_v<std::remove_const_t<decltype(size)>> && size >= least_half)
// `FP_NAN`, `FP_INFINITE`, `FP_NORMAL`, `FP_SUBNORMAL` or `FP_ZERO`, as `x` is in its own type.
WEFT_IMPL_UNARY_AS(fpclassify,
  return weft::isnan(x) ? FP_NAN : weft::isinf(x) ? FP_INFINITE : weft::isnormal(x) ? FP_NORMAL
       : x == 0 ? FP_ZERO : FP_SUBNORMAL)
// Whether either is a NaN.
WEFT_IMPL_BINARY_AS(isunordered, return weft::isnan(x) || weft::isnan(y))
// That comparison of `x` with `y`, in their common type. It is false if either is a NaN.
WEFT_IMPL_COMPARISON(isgreater, >)
WEFT_IMPL_COMPARISON(isgreaterequal, >=)
WEFT_IMPL_COMPARISON(isless, <)
WEFT_IMPL_COMPARISON(islessequal, <=)
WEFT_IMPL_COMPARISON(islessgreater, !=)

// Whether the sign is negative, which it may be for a zero or a NaN too.
WEFT_IMPL_UNARY_AS(signbit,
  // A half's sign is read from its bits, since converting a NaN may lose it.
  if constexpr (impl::Half<T>) return (x.bits() & impl::half_sign_bit) != 0;
  else return std::signbit(impl::promote<T>(x)))
// The magnitude of `x` with the sign of `y`.
WEFT_IMPL_BINARY_AS(copysign,
  if constexpr (impl::Half<impl::promoted_t<T, U>>) return weft::signbit(x) == weft::signbit(y) ? x : -x;
  else return std::copysign(impl::promote<T, U>(x), impl::promote<T, U>(y)))
// The neighbour of `x` in the direction of `y`, in their common type; `y` if they are equal.
WEFT_IMPL_BINARY_AS(nextafter, return impl::step_towards<impl::promoted_t<T, U>>(x, y))

// The magnitude. An integer stays an integer, of at least the width of `int`.
WEFT_IMPL_UNARY_AS(abs,
  if constexpr (impl::FloatingPoint<T>) return weft::fabs(x);
  else if constexpr (std::is_signed_v<T>) return x < 0 ? -x : +x;
  else return +x)
WEFT_IMPL_UNARY_ON(abs, int)
WEFT_IMPL_UNARY_ON(abs, long)
WEFT_IMPL_UNARY_ON(abs, long long)

// `1 / x`. An integer is taken as `double`.
WEFT_IMPL_UNARY_AS(rcp, return impl::math_result<T>(1 / impl::promote<T>(x)))
#ifdef WEFT_IMPL_DEVICE_PASS
// `1 / sqrt(x)`, by the vendor's function on a GPU. An integer is taken as `double`.
WEFT_IMPL_UNARY_AS(rsqrt,
  if constexpr (sizeof(impl::promoted_t<T>) <= sizeof(float)) return impl::math_result<T>(::rsqrtf(x));
  else return impl::math_result<T>(::rsqrt(static_cast<double>(x))))
#else
// `1 / sqrt(x)`, by the vendor's function on a GPU. An integer is taken as `double`.
WEFT_IMPL_UNARY_AS(rsqrt, return impl::math_result<T>(1 / std::sqrt(impl::promote<T>(x))))
#endif

// `rcp` or `rsqrt`, in `float`.
template <int = 0> WEFT_INLINE_FUNCTION float rcpf(float x) { return weft::rcp(x); }
template <int = 0> WEFT_INLINE_FUNCTION float rsqrtf(float x) { return weft::rsqrt(x); }
// `rcp` or `rsqrt`, in `long double`. Host only.
template <int = 0> long double rcpl(long double x) { return 1 / x; }
template <int = 0> long double rsqrtl(long double x) { return 1 / std::sqrt(x); }
// clang-format on

#undef WEFT_IMPL_UNARY_ON
#undef WEFT_IMPL_BINARY_ON
#undef WEFT_IMPL_UNARY_AS
#undef WEFT_IMPL_BINARY_AS
#undef WEFT_IMPL_UNARY
#undef WEFT_IMPL_BINARY
#undef WEFT_IMPL_COMPARISON
#undef WEFT_IMPL_WITH_EXPONENT
#undef WEFT_IMPL_SUFFIXED

// `x * y + z` in their common type, with no rounding of the product. Halves are worked on as `float`.
template <class T, class U, class V>
  requires impl::Arithmetic<T, U, V>
WEFT_INLINE_FUNCTION auto fma(T x, U y, V z) {
  return impl::math_result<T, U, V>(
      std::fma(impl::promote<T, U, V>(x), impl::promote<T, U, V>(y), impl::promote<T, U, V>(z)));
}

// The length of a vector of three, with no overflow or underflow in an intermediate.
template <class T, class U, class V>
  requires impl::Arithmetic<T, U, V>
WEFT_INLINE_FUNCTION auto hypot(T x, U y, V z) {
  return impl::math_result<T, U, V>(
      weft::hypot(weft::hypot(impl::promote<T, U, V>(x), impl::promote<T, U, V>(y)), impl::promote<T, U, V>(z)));
}

// `hypot` of three, in `float`.
template <int = 0>
WEFT_INLINE_FUNCTION float hypotf(float x, float y, float z) {
  return weft::hypot(x, y, z);
}
// `hypot` of three, in `long double`. Host only.
template <int = 0>
long double hypotl(long double x, long double y, long double z) {
  return std::hypot(x, y, z);
}

// Returns `remainder(x, y)`, and stores the sign and at least the three lowest bits of the rounded quotient.
template <class T, class U>
  requires impl::Arithmetic<T, U>
WEFT_INLINE_FUNCTION auto remquo(T x, U y, int* quotient) {
  return impl::math_result<T, U>(std::remquo(impl::promote<T, U>(x), impl::promote<T, U>(y), quotient));
}

// Returns the fraction of `x`, and stores its whole part. Both have the sign of `x`.
template <class T, impl::FloatingPoint Real>
  requires impl::Arithmetic<T>
WEFT_INLINE_FUNCTION Real modf(T x, Real* whole) {
  impl::working_t<Real> integer = 0;
  const Real fraction = std::modf(impl::promote<Real>(x), &integer);
  *whole = integer;
  return fraction;
}

// The neighbour of `from` in the direction of `to`. For the host only, as `long double` is.
template <class T>
  requires impl::Arithmetic<T>
auto nexttoward(T from, long double to) {
  if constexpr (impl::Half<T>) return impl::step_towards<T>(from, to > from ? HUGE_VALL : to < from ? -HUGE_VALL : to);
  else return std::nexttoward(impl::promote<T>(from), to);
}

}  // namespace weft
