#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <Kokkos_ReductionIdentity.hpp>
#include <cmath>
#include <weft/Numerics/NumericTraits.hpp>

// Kokkos 5.2 moved these out of Experimental.
#define WEFT_IMPL_USING(name, kind, member) using weft::name, weft::name##_v;
namespace Kokkos {
WEFT_IMPL_NUMERIC_TRAITS(WEFT_IMPL_USING)
namespace Experimental {
WEFT_IMPL_NUMERIC_TRAITS(WEFT_IMPL_USING)
}
}  // namespace Kokkos
#undef WEFT_IMPL_USING

#include <weft/Base/RestoreMacros.hpp>
