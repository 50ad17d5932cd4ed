#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Pair.hpp>
#include <weft/Utility/MinMax.hpp>

namespace Kokkos {
using weft::clamp, weft::max, weft::min, weft::minmax;  // NOLINT(misc-unused-using-decls)
}

#include <weft/Base/RestoreMacros.hpp>
