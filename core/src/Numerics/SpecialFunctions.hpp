// The exponential integral, the complex error functions and the Bessel functions, callable in kernels.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Numerics/Bessel.hpp>
#include <weft/Numerics/SpecialParts.hpp>

namespace weft {
namespace impl::special {

// The power series up to 1, and then the continued fraction, from its tail.
template <class Real>
WEFT_FUNCTION Real expint1(Real x) {
  if (x < 0) return -infinity_v<double>;
  if (x > 1) {
    Real tail = 0;
    for (int k = 10 + static_cast<int>(110 / x); k > 0; --k) tail = k * k / (x + (2 * k + 1) - tail);
    return weft::exp(-x) / (x + 1 - tail);
  }
  Real sum = 0;
  for (int k = 19; k > 0; --k) sum = x / k * (1.0 / k - sum);
  return sum - euler_gamma - weft::log(x);
}

template <class Complex>
WEFT_FUNCTION Complex square(Complex z) {
  const auto x = z.real(), y = z.imag();
  return {(x - y) * (x + y), x == 0 || y == 0 ? 0 : 2 * x * y};
}

// The trapezoidal rule on z / pi times the integral of exp(-t^2) / (z^2 + t^2), with the residue of its poles. The
// points are whole steps or lie halfway, whichever keeps them from the poles.
template <class Complex>
WEFT_FUNCTION Complex right_erfcx(Complex z) {
  if (weft::abs(z) > 1e8) return 1 / root_pi / z;
  constexpr double step = 0.5;
  const auto x = z.real(), y = z.imag();
  const bool is_halfway = weft::fabs(y / step - weft::round(y / step)) < 0.25;
  Complex sum = 0;
  for (int k = 13; k >= 0; --k) {
    const double t = (k + (is_halfway ? 0.5 : 0.0)) * step;
    sum += (t == 0 ? 1 : 2) * weft::exp(-t * t) / Complex(x * x + (t - y) * (t + y), 2 * x * y);
  }
  sum *= z * (step / pi);
  if (x >= pi / step) return sum;
  return sum + times_exp(2.0 / (1.0 + weft::exp(z * (2 * pi / step)) * (is_halfway ? 1.0 : -1.0)), square(z));
}

template <class Complex>
WEFT_FUNCTION Complex erfcx(Complex z) {
  return z.real() < 0 ? times_exp(Complex(2), square(z)) - right_erfcx(-z) : right_erfcx(z);
}

template <class Complex>
WEFT_FUNCTION Complex erf(Complex z) {
  if (z.imag() == 0) return {weft::erf(z.real()), z.imag()};
  if (weft::norm(z) < 1) {
    const Complex ratio = square(z);
    Complex sum = 0;
    for (int k = 18; k > 0; --k) sum = ratio / static_cast<double>(k) * (1.0 / (2 * k + 1) - sum);
    return z * (1.0 - sum) * (2 / root_pi);
  }
  const bool is_left = z.real() < 0;
  const Complex value = 1.0 - times_exp(right_erfcx(is_left ? -z : z), -square(z));
  if (z.real() == 0) return {z.real(), value.imag()};
  return is_left ? -value : value;
}

}  // namespace impl::special

// The exponential integral E1: the integral of `exp(-t) / t` from `x` on. A negative `x` gives minus infinity. It works
// in `double`.
template <impl::Arithmetic T>
WEFT_FUNCTION impl::promoted_t<T> expint1(T x) {
  return static_cast<impl::promoted_t<T>>(impl::special::expint1(static_cast<double>(x)));
}

// The error function of a complex number. It works in `double`.
template <class T>
WEFT_FUNCTION complex<T> erf(const complex<T>& z) {
  return impl::special::erf(impl::special::working_complex(z));
}

// The scaled complementary error function, `exp(z * z) * (1 - erf(z))`, of a complex or a real number. It works in
// `double`, and stays accurate where the first factor would overflow and the second underflow.
template <class T>
WEFT_FUNCTION complex<T> erfcx(const complex<T>& z) {
  return impl::special::erfcx(impl::special::working_complex(z));
}
template <impl::Arithmetic T>
WEFT_FUNCTION impl::promoted_t<T> erfcx(T x) {
  return static_cast<impl::promoted_t<T>>(impl::special::erfcx(impl::special::working_complex(x)).real());
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
