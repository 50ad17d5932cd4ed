#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>
#include <weft/Containers/StaticCrsGraph.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::create_mirror, weft::create_mirror_view, weft::create_staticcrsgraph, weft::maximum_entry;
using weft::GraphRowView, weft::GraphRowViewConst, weft::StaticCrsGraph;
// NOLINTEND(misc-unused-using-decls)

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
