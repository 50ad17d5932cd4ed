// What the special functions share. They work in double, and are templates only so that a file which calls none of them
// does not compile them.
#pragma once

#include <weft/Numerics/ComplexMath.hpp>

namespace weft::impl::special {

template <class Number>
WEFT_FUNCTION complex<double> working_complex(const Number& z) {
  if constexpr (Arithmetic<Number>) return static_cast<double>(z);
  else return z;
}

inline constexpr double pi = 3.14159265358979323846;
inline constexpr double root_pi = 1.77245385090551602730;
inline constexpr double euler_gamma = 0.57721566490153286061;

template <class Complex>
WEFT_FUNCTION Complex times_i(Complex z) {
  return {-z.imag(), z.real()};
}

// factor * exp(exponent). It overflows only if the result does, and a part that is zero stays so.
template <class Complex>
WEFT_FUNCTION Complex times_exp(Complex factor, Complex exponent) {
  const auto root = weft::exp(exponent.real() / 2);
  if (root == 0) return 0;
  const Complex turned = factor * weft::polar(1.0, exponent.imag());
  return {turned.real() == 0 ? 0 : turned.real() * root * root, turned.imag() == 0 ? 0 : turned.imag() * root * root};
}

}  // namespace weft::impl::special
