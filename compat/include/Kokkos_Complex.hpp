#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Assert.hpp>
#include <Kokkos_Atomic.hpp>
#include <Kokkos_Macros.hpp>
#include <Kokkos_MathematicalFunctions.hpp>
#include <Kokkos_NumericTraits.hpp>
#include <Kokkos_ReductionIdentity.hpp>
#include <complex>
#include <string>
#include <tuple>
#include <weft/Numerics/ComplexMath.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::abs, weft::arg, weft::complex, weft::conj, weft::get, weft::imag, weft::norm, weft::polar, weft::pow,
    weft::real;
#define WEFT_IMPL_USING(name) using weft::name;
WEFT_IMPL_COMPLEX_MATH(WEFT_IMPL_USING)
#undef WEFT_IMPL_USING
// NOLINTEND(misc-unused-using-decls)

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
