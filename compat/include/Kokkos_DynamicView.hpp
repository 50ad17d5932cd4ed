#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>
#include <weft/Containers/DynamicView.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::create_mirror, weft::create_mirror_view, weft::create_mirror_view_and_copy, weft::deep_copy;
using weft::is_dynamic_view, weft::is_dynamic_view_v;

namespace Experimental {
using weft::DynamicView;
}  // namespace Experimental
// NOLINTEND(misc-unused-using-decls)

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
