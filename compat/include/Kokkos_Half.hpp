#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_BitManipulation.hpp>
#include <Kokkos_MathematicalFunctions.hpp>
#include <Kokkos_NumericTraits.hpp>
#include <Kokkos_ReductionIdentity.hpp>
#include <string>
#include <weft/Numerics/Half.hpp>

#define KOKKOS_HALF_T_IS_FLOAT false
#define KOKKOS_BHALF_T_IS_FLOAT false

namespace Kokkos::Experimental {

using weft::bhalf_t, weft::half_t;

WEFT_INLINE_FUNCTION constexpr half_t cast_to_half(half_t x) { return x; }
WEFT_INLINE_FUNCTION constexpr bhalf_t cast_to_bhalf(bhalf_t x) { return x; }

template <class T>
WEFT_FUNCTION constexpr T cast_from_half(half_t x) {
  return static_cast<T>(x);
}

template <class T>
WEFT_FUNCTION constexpr T cast_from_bhalf(bhalf_t x) {
  return static_cast<T>(x);
}

}  // namespace Kokkos::Experimental

#include <weft/Base/RestoreMacros.hpp>
