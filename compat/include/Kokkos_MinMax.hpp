#pragma once

#include <Kokkos_Pair.hpp>
#include <weft/Base/MinMax.hpp>

namespace Kokkos {
using weft::clamp, weft::max, weft::min, weft::minmax;  // NOLINT(misc-unused-using-decls)
}
