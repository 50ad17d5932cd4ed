// The Bessel functions of orders 0 and 1, for complex arguments.
//
// All are computed from I and K in the right half-plane.
#pragma once

#include <weft/Numerics/SpecialParts.hpp>

namespace weft {
namespace impl::special {

// From here on, the least term of the asymptotic series is below a double's rounding.
inline constexpr double asymptotic_radius = 20;

// The sum of a_k(order) / z^k, split into its even and odd terms.
template <class Complex>
struct HankelSums {
  Complex even = 1, odd = 0;

  WEFT_FUNCTION HankelSums(int order, Complex z) {
    const Complex inverse = 1.0 / z;
    Complex term = 1;
    for (int k = 1; k < 2 * asymptotic_radius && weft::norm(term) > 1e-34; ++k) {
      term *= inverse * ((4.0 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k));
      (k % 2 == 0 ? even : odd) += term;
    }
  }
};

// Near 0, the midpoint rule on the mean of cosh(z cos t), or of sinh(z cos t) cos t. Both are periodic, so it
// converges as fast as I_n(z) falls with n.
template <class Complex>
WEFT_FUNCTION Complex right_i(int order, Complex z) {
  if (const auto size = weft::abs(z); size < asymptotic_radius) {
    const int points = 5 + static_cast<int>(size * 0.55);
    Complex sum = 0;
    for (int k = 0; k < points; ++k) {
      const double cosine = weft::cos(pi / 2 * (k + 0.5) / points);
      sum += order == 0 ? weft::cosh(z * cosine) : weft::sinh(z * cosine) * cosine;
    }
    return sum / static_cast<double>(points);
  }
  const HankelSums<Complex> sums(order, z);
  const Complex scale = 1 / (root_pi * weft::sqrt(2.0)) / weft::sqrt(z);
  const double side = (z.imag() == 0 ? 0 : z.imag() > 0 ? 1 : -1) * (order == 0 ? 1 : -1);
  return times_exp(scale * (sums.even - sums.odd), z) + times_exp(times_i(scale * (sums.even + sums.odd)) * side, -z);
}

// The power series, with its logarithm.
template <class Complex>
WEFT_FUNCTION Complex small_k(int order, Complex z) {
  const Complex logarithm = weft::log(z) + (euler_gamma - weft::log(2.0)), ratio = z * z / 4.0;
  Complex term = 1, sum = 0;
  double harmonic = 0;
  for (int k = 1; k <= 13; ++k) {
    sum += term * (logarithm - (harmonic + order / (2.0 * k)));
    term *= ratio / static_cast<double>(k * (k + order));
    harmonic += 1.0 / k;
  }
  return order == 0 ? -sum : 1.0 / z + sum * z / 2.0;
}

// Between the two series, the trapezoidal rule on the integral of exp(-u^2) u^2n (1 + u^2 / 2z)^(n - 1/2), whose
// branch points lie at least sqrt(|z|) from the real axis.
template <class Complex>
WEFT_FUNCTION Complex right_k(int order, Complex z) {
  const auto size = weft::abs(z);
  if (size == 0) return infinity_v<double>;
  if (size < 1.5) return small_k(order, z);
  Complex sum = 0;
  if (size < asymptotic_radius) {
    constexpr double step = 0.1875;
    const Complex inverse = 0.5 / z;
    for (int k = 35; k >= 0; --k) {
      const double square = (k + 0.5) * (k + 0.5) * (step * step);
      const Complex root = weft::sqrt(1.0 + inverse * square);
      sum += weft::exp(-square) * (order == 0 ? 1.0 / root : 2 * square * root);
    }
    sum *= 2 * step / root_pi;
  } else {
    const HankelSums<Complex> sums(order, z);
    sum = sums.even + sums.odd;
  }
  return times_exp(sum * (root_pi / weft::sqrt(2.0)) / weft::sqrt(z), -z);
}

template <class Complex>
WEFT_FUNCTION Complex bessel_i(int order, Complex z) {
  const bool is_left = z.real() < 0;
  const Complex value = right_i(order, is_left ? -z : z);
  return is_left && order == 1 ? -value : value;
}

template <class Complex>
WEFT_FUNCTION Complex bessel_k(int order, Complex z) {
  if (z.real() >= 0) return right_k(order, z);
  const Complex mirrored = right_k(order, -z), jump = times_i(right_i(order, -z)) * double{pi};
  return (order == 0 ? mirrored : -mirrored) + (weft::signbit(z.imag()) ? jump : -jump);
}

template <class Complex>
WEFT_FUNCTION Complex bessel_j(int order, Complex z) {
  const Complex turned = bessel_i(order, -times_i(z));
  const Complex value = order == 0 ? turned : times_i(turned);
  return {value.real(), z.imag() == 0 ? 0 : value.imag()};
}

// For the upper half-plane, where it is the solution that decays.
template <class Complex>
WEFT_FUNCTION Complex upper_h1(int order, Complex z) {
  if (z == 0.0) return {order == 0 ? 1.0 : 0.0, -infinity_v<double>};
  const Complex value = right_k(order, -times_i(z)) * (-2 / pi);
  return order == 0 ? times_i(value) : value;
}

template <class Complex>
WEFT_FUNCTION Complex bessel_h1(int order, Complex z) {
  if (!weft::signbit(z.imag()) || z == 0.0) return upper_h1(order, z);
  return 2.0 * bessel_j(order, z) - weft::conj(upper_h1(order, weft::conj(z)));
}

template <class Complex>
WEFT_FUNCTION Complex bessel_h2(int order, Complex z) {
  return weft::conj(bessel_h1(order, weft::conj(z)));
}

template <class Complex>
WEFT_FUNCTION Complex bessel_y(int order, Complex z) {
  const bool is_lower = weft::signbit(z.imag());
  const Complex upper = is_lower ? weft::conj(z) : z, hankel = upper_h1(order, upper);
  if (z.imag() == 0 && z.real() >= 0) return hankel.imag();
  const Complex value = times_i(bessel_j(order, upper) - hankel);
  return is_lower ? weft::conj(value) : value;
}

}  // namespace impl::special

#define WEFT_IMPL_BESSEL(name, kind, order)                                                              \
  template <class T>                                                                                     \
  WEFT_FUNCTION complex<T> cyl_bessel_##name(const complex<T>& z) {                                      \
    if (!weft::isfinite(z.real()) || !weft::isfinite(z.imag())) return {quiet_NaN_v<T>, quiet_NaN_v<T>}; \
    return impl::special::bessel_##kind(order, impl::special::working_complex(z));                       \
  }

// The Bessel function of the first kind, J, of order 0 or 1. It works in `double`, and is NaN unless `z` is finite.
WEFT_IMPL_BESSEL(j0, j, 0)
WEFT_IMPL_BESSEL(j1, j, 1)
// The Bessel function of the second kind, Y, of order 0 or 1. It is cut along the negative axis, where the sign of a
// zero picks the side. It works in `double`, and is NaN unless `z` is finite.
WEFT_IMPL_BESSEL(y0, y, 0)
WEFT_IMPL_BESSEL(y1, y, 1)
// The modified Bessel function of the first kind, I, of order 0 or 1. It works in `double`, and is NaN unless `z` is
// finite.
WEFT_IMPL_BESSEL(i0, i, 0)
WEFT_IMPL_BESSEL(i1, i, 1)
// The modified Bessel function of the second kind, K, of order 0 or 1. It is cut along the negative axis, where the
// sign of a zero picks the side. It works in `double`, and is NaN unless `z` is finite.
WEFT_IMPL_BESSEL(k0, k, 0)
WEFT_IMPL_BESSEL(k1, k, 1)
// The Hankel function of the first kind, J + iY, of order 0 or 1. It is cut along the negative axis, where the sign of
// a zero picks the side. It works in `double`, and is NaN unless `z` is finite.
WEFT_IMPL_BESSEL(h10, h1, 0)
WEFT_IMPL_BESSEL(h11, h1, 1)
// The Hankel function of the second kind, J - iY, of order 0 or 1. It is cut along the negative axis, where the sign of
// a zero picks the side. It works in `double`, and is NaN unless `z` is finite.
WEFT_IMPL_BESSEL(h20, h2, 0)
WEFT_IMPL_BESSEL(h21, h2, 1)
#undef WEFT_IMPL_BESSEL

}  // namespace weft
