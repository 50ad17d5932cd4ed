#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>
#include <Kokkos_NestedSort.hpp>
#include <weft/Algorithms/BinSort.hpp>
#include <weft/Algorithms/Sort.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
namespace Kokkos {
using weft::BinOp1D, weft::BinOp3D, weft::BinSort, weft::sort;
namespace Experimental {
using weft::sort_by_key;
}
}  // namespace Kokkos
// NOLINTEND(misc-unused-using-decls)

#include <weft/Base/RestoreMacros.hpp>
