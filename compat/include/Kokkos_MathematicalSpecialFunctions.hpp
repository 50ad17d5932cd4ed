#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Complex.hpp>
#include <Kokkos_MathematicalConstants.hpp>
#include <Kokkos_MathematicalFunctions.hpp>
#include <Kokkos_NumericTraits.hpp>
#include <algorithm>
#include <weft/Numerics/SpecialFunctions.hpp>

namespace Kokkos::Experimental {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::erf, weft::erfcx, weft::expint1;
// NOLINTEND(misc-unused-using-decls)

// The further arguments tune Kokkos' method, and mean nothing to Weft's.
#define WEFT_IMPL_BESSEL(name)                                                                               \
  template <class Complex, class Real = double, class Integer = int>                                         \
  WEFT_FUNCTION Complex name(const Complex& z, const Real& /*radius*/ = {}, const Integer& /*terms*/ = {}) { \
    return weft::name(weft::complex<typename Complex::value_type>(z));                                       \
  }

WEFT_IMPL_BESSEL(cyl_bessel_j0)
WEFT_IMPL_BESSEL(cyl_bessel_j1)
WEFT_IMPL_BESSEL(cyl_bessel_y0)
WEFT_IMPL_BESSEL(cyl_bessel_y1)
WEFT_IMPL_BESSEL(cyl_bessel_i0)
WEFT_IMPL_BESSEL(cyl_bessel_i1)
WEFT_IMPL_BESSEL(cyl_bessel_k0)
WEFT_IMPL_BESSEL(cyl_bessel_k1)
WEFT_IMPL_BESSEL(cyl_bessel_h10)
WEFT_IMPL_BESSEL(cyl_bessel_h11)
WEFT_IMPL_BESSEL(cyl_bessel_h20)
WEFT_IMPL_BESSEL(cyl_bessel_h21)
#undef WEFT_IMPL_BESSEL

}  // namespace Kokkos::Experimental

#include <weft/Base/RestoreMacros.hpp>
