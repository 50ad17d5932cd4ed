// What the special functions share. They work in double.
#pragma once

#include <weft/Numerics/ComplexMath.hpp>

namespace weft::impl::special {

using Complex = complex<double>;

inline constexpr double pi = 3.14159265358979323846;
inline constexpr double root_pi = 1.77245385090551602730;
inline constexpr double euler_gamma = 0.57721566490153286061;

WEFT_INLINE_FUNCTION Complex times_i(Complex z) { return {-z.imag(), z.real()}; }

// factor * exp(exponent). It overflows only if the result does, and a part that is zero stays so.
WEFT_INLINE_FUNCTION Complex times_exp(Complex factor, Complex exponent) {
  const double root = weft::exp(exponent.real() / 2);
  if (root == 0) return 0;
  const Complex turned = factor * weft::polar(1.0, exponent.imag());
  return {turned.real() == 0 ? 0 : turned.real() * root * root, turned.imag() == 0 ? 0 : turned.imag() * root * root};
}

}  // namespace weft::impl::special
