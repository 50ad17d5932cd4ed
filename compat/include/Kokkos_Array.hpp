#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_ArrayProxies.hpp>
#include <Kokkos_Assert.hpp>
#include <Kokkos_Swap.hpp>
#include <algorithm>
#include <string>
#include <weft/Utility/Array.hpp>

namespace Kokkos {
using weft::Array, weft::begin, weft::end, weft::get, weft::kokkos_swap,
    weft::to_array;  // NOLINT(misc-unused-using-decls)
}

#include <weft/Base/RestoreMacros.hpp>
