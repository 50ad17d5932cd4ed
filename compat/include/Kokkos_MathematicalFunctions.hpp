#pragma once

#include <weft/Base/Math.hpp>

namespace Kokkos {

#define WEFT_IMPL_USING(name) using weft::name;
WEFT_IMPL_UNARY_MATH(WEFT_IMPL_USING)
WEFT_IMPL_BINARY_MATH(WEFT_IMPL_USING)
WEFT_IMPL_USING(abs)
WEFT_IMPL_USING(fma)
#undef WEFT_IMPL_USING

}  // namespace Kokkos
