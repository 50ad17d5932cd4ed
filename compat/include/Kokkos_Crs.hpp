#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Containers/Crs.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::count_and_fill_crs, weft::Crs, weft::transpose_crs;
using weft::get_crs_row_map_from_counts, weft::get_crs_transpose_counts;
// NOLINTEND(misc-unused-using-decls)

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
