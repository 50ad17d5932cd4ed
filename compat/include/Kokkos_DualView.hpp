#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>
#include <weft/Containers/DualView.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::deep_copy, weft::realloc, weft::resize, weft::subview;
using weft::DualView, weft::is_dual_view, weft::is_dual_view_v;
// NOLINTEND(misc-unused-using-decls)

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
