// The functions of `<complex>`, callable in kernels. On a branch cut, the sign of a zero part picks the side. Errors
// are small relative to the magnitude of a result, not to each part.
#pragma once

#include <weft/Numerics/Complex.hpp>
#include <weft/Numerics/Math.hpp>

namespace weft {

// A copy of the real or the imaginary part.
template <class T>
WEFT_FUNCTION constexpr T real(const complex<T>& z) noexcept {
  return z.real();
}
template <class T>
WEFT_FUNCTION constexpr T imag(const complex<T>& z) noexcept {
  return z.imag();
}
// `z` with its imaginary part negated.
template <class T>
WEFT_FUNCTION constexpr complex<T> conj(const complex<T>& z) noexcept {
  return {z.real(), -z.imag()};
}
// The square of the magnitude.
template <class T>
WEFT_FUNCTION constexpr T norm(const complex<T>& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}
// The magnitude, with no overflow or underflow in an intermediate.
template <class T>
WEFT_FUNCTION T abs(const complex<T>& z) {
  return weft::hypot(z.real(), z.imag());
}
// The angle from the positive real axis, in radians from -pi to pi.
template <class T>
WEFT_FUNCTION T arg(const complex<T>& z) {
  return weft::atan2(z.imag(), z.real());
}

// A real number's real part, which is itself. An integer is taken as `double`.
template <impl::Arithmetic T>
WEFT_FUNCTION constexpr impl::promoted_t<T> real(T x) {
  return x;
}
// A real number's imaginary part, which is 0. An integer is taken as `double`.
template <impl::Arithmetic T>
WEFT_FUNCTION constexpr impl::promoted_t<T> imag(T) {
  return 0;
}
// A real number as a `complex`. An integer is taken as `double`.
template <impl::Arithmetic T>
WEFT_FUNCTION constexpr auto conj(T x) {
  return complex(weft::real(x));
}

// The number that has this magnitude and this angle, in radians.
template <impl::FloatingPoint T>
WEFT_FUNCTION complex<T> polar(const T& radius, const T& angle = T()) {
  if (angle == 0) return {radius, angle};  // even if the radius is infinite
  return {radius * weft::cos(angle), radius * weft::sin(angle)};
}

// Here T is float or wider. tanh and the inverse functions use Kahan's formulas, which do not cancel.
namespace impl::complex_math {

// Each function of the circle is its hyperbolic twin between two of these mirrorings.
template <class T>
WEFT_FUNCTION complex<T> swap_parts(complex<T> z) {
  return {z.imag(), z.real()};
}

template <class T>
WEFT_FUNCTION complex<T> sqrt(complex<T> z) {
  if (z == T(0)) return {0, z.imag()};
  if (weft::isinf(z.imag())) return {weft::fabs(z.imag()), z.imag()};
  const T scale = safe_scale(larger_part(z));
  const T larger = weft::sqrt((weft::fabs(z.real() * scale) + weft::abs(z * scale)) / 2) / weft::sqrt(scale);
  const T smaller = z.imag() / (2 * larger);
  return z.real() < 0 ? complex<T>(weft::fabs(smaller), weft::copysign(larger, z.imag())) : complex<T>(larger, smaller);
}

template <class T>
WEFT_FUNCTION complex<T> exp(complex<T> z) {
  return weft::polar(weft::exp(z.real()), z.imag());
}

template <class T>
WEFT_FUNCTION complex<T> log(complex<T> z) {
  const T larger = larger_part(z), smaller = weft::fmin(weft::fabs(z.real()), weft::fabs(z.imag()));
  if (larger > T(0.5) && larger < 2 && !weft::isunordered(z.real(), z.imag()))
    return {weft::log1p((larger - 1) * (larger + 1) + smaller * smaller) / 2, weft::arg(z)};
  const T scale = safe_scale(larger);
  return {weft::log(weft::abs(z * scale)) - (scale == 1 ? 0 : weft::log(scale)), weft::arg(z)};
}

template <class T>
WEFT_FUNCTION complex<T> log10(complex<T> z) {
  return complex_math::log(z) * T(numbers::log10e_v<T>);
}

template <class T>
WEFT_FUNCTION complex<T> sinh(complex<T> z) {
  if (z.imag() == 0) return {weft::sinh(z.real()), z.imag()};
  return {weft::sinh(z.real()) * weft::cos(z.imag()), weft::cosh(z.real()) * weft::sin(z.imag())};
}

template <class T>
WEFT_FUNCTION complex<T> cosh(complex<T> z) {
  if (z.imag() == 0) return {weft::cosh(z.real()), weft::copysign(T(0), z.real()) * z.imag()};
  return {weft::cosh(z.real()) * weft::cos(z.imag()), weft::sinh(z.real()) * weft::sin(z.imag())};
}

template <class T>
WEFT_FUNCTION complex<T> tanh(complex<T> z) {
  const T x = z.real(), tangent = weft::tan(z.imag()), secant_squared = 1 + tangent * tangent;
  if (2 * weft::fabs(x) > digits_v<T>)
    return {weft::copysign(T(1), x), 4 * tangent / secant_squared * weft::exp(-2 * weft::fabs(x))};
  const T s = weft::sinh(x);
  return complex<T>(secant_squared * weft::sqrt(1 + s * s) * s, tangent) / (1 + secant_squared * s * s);
}

template <class T>
WEFT_FUNCTION complex<T> asin(complex<T> z) {
  const complex<T> below = complex_math::sqrt(1 - z), above = complex_math::sqrt(1 + z);
  return {weft::atan2(z.real(), (below * above).real()), weft::asinh((weft::conj(below) * above).imag())};
}

template <class T>
WEFT_FUNCTION complex<T> acos(complex<T> z) {
  const complex<T> below = complex_math::sqrt(1 - z), above = complex_math::sqrt(1 + z);
  return {2 * weft::atan2(below.real(), above.real()), weft::asinh((weft::conj(above) * below).imag())};
}

template <class T>
WEFT_FUNCTION complex<T> acosh(complex<T> z) {
  const complex<T> angle = complex_math::acos(z);
  return {weft::fabs(angle.imag()), weft::copysign(angle.real(), z.imag())};
}

template <class T>
WEFT_FUNCTION complex<T> atanh(complex<T> z) {
  const T x = weft::fabs(z.real()), y = z.imag();
  if (larger_part(z) > 1 / epsilon_v<T>) return {(1 / z).real(), weft::copysign(numbers::pi_v<T> / 2, y)};
  const T to_pole = weft::hypot(1 - x, y);
  const T size = to_pole < T(0.5) ? (weft::log(weft::hypot(1 + x, y)) - weft::log(to_pole)) / 2
                                  : weft::log1p(4 * x / (to_pole * to_pole)) / 4;
  return {weft::copysign(size, z.real()), weft::atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2};
}

template <class T>
WEFT_FUNCTION complex<T> cos(complex<T> z) {
  return complex_math::cosh(complex<T>(-z.imag(), z.real()));
}
template <class T>
WEFT_FUNCTION complex<T> sin(complex<T> z) {
  return swap_parts(complex_math::sinh(swap_parts(z)));
}
template <class T>
WEFT_FUNCTION complex<T> tan(complex<T> z) {
  return swap_parts(complex_math::tanh(swap_parts(z)));
}
template <class T>
WEFT_FUNCTION complex<T> atan(complex<T> z) {
  return swap_parts(complex_math::atanh(swap_parts(z)));
}
template <class T>
WEFT_FUNCTION complex<T> asinh(complex<T> z) {
  return swap_parts(complex_math::asin(swap_parts(z)));
}

// clang-format off
#define WEFT_IMPL_COMPLEX_MATH(X)                                                                                  \
  X(sqrt) X(exp) X(log) X(log10) X(sin) X(cos) X(tan) X(sinh) X(cosh) X(tanh) X(asin) X(acos) X(atan) X(asinh)     \
  X(acosh) X(atanh)
// clang-format on

}  // namespace impl::complex_math

#define WEFT_IMPL_UNARY(name)                               \
  template <class T>                                        \
  WEFT_FUNCTION complex<T> name(const complex<T>& z) {      \
    return impl::complex_math::name<impl::working_t<T>>(z); \
  }
// The function of this name in `<complex>`, with the same principal value. On a branch cut, the sign of a zero part
// picks the side. Halves are worked on as `float`.
WEFT_IMPL_COMPLEX_MATH(WEFT_IMPL_UNARY)
#undef WEFT_IMPL_UNARY

// The exponential of a `std::complex`, as a `complex`.
template <impl::StdComplex Z>
WEFT_FUNCTION complex<typename Z::value_type> exp(const Z& z) {
  return weft::exp(complex<typename Z::value_type>(z));
}

// The principal value of the power, where at least one operand is a `complex`. It is 1 if `exponent` is 0, and 0 if
// `base` is 0 and the real part of `exponent` is positive.
template <class A, class B>
  requires impl::ComplexOperands<A, B>
WEFT_FUNCTION complex<impl::promoted_t<impl::part_t<A>, impl::part_t<B>>> pow(const A& base, const B& exponent) {
  using Real = impl::working_t<impl::promoted_t<impl::part_t<A>, impl::part_t<B>>>;
  const complex<Real> x(base), y(exponent);
  if (y == Real(0)) return complex<Real>(1);
  if (x == Real(0) && y.real() > 0) return {};
  if (y.imag() == 0 && impl::safe_scale(impl::larger_part(x)) == 1)
    return weft::polar(weft::pow(weft::abs(x), y.real()), y.real() * weft::arg(x));
  return weft::exp(y * weft::log(x));
}

}  // namespace weft
