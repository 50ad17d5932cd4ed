#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <cstdlib>
#include <weft/Numerics/Math.hpp>

namespace Kokkos {

#define WEFT_IMPL_USING(name) using weft::name;
#define WEFT_IMPL_USING_SUFFIXED(name) using weft::name, weft::name##f, weft::name##l;
WEFT_IMPL_UNSUFFIXED_MATH(WEFT_IMPL_USING)
WEFT_IMPL_SUFFIXED_MATH(WEFT_IMPL_USING_SUFFIXED)
WEFT_IMPL_USING_SUFFIXED(rcp)
WEFT_IMPL_USING_SUFFIXED(rsqrt)
#undef WEFT_IMPL_USING
#undef WEFT_IMPL_USING_SUFFIXED

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
