#pragma once

#include <weft/Base/HideMacros.hpp>

#include <impl/Kokkos_MdspanMacros.hpp>
#include <weft/View/Mdspan.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::default_accessor, weft::dextents, weft::dims, weft::dynamic_extent, weft::extents, weft::mdspan;
using weft::full_extent, weft::full_extent_t, weft::strided_slice, weft::submdspan, weft::submdspan_extents;
using weft::layout_left, weft::layout_left_padded, weft::layout_right, weft::layout_right_padded, weft::layout_stride;
using weft::submdspan_mapping_result;

namespace Experimental {
using weft::dims, weft::layout_left_padded, weft::layout_right_padded;
}
// NOLINTEND(misc-unused-using-decls)

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
