#pragma once

#include <Kokkos_Core.hpp>
#include <weft/Containers/ScatterView.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::realloc, weft::resize;

namespace Experimental {
using weft::contribute, weft::create_scatter_view, weft::ScatterView;
using weft::ScatterAtomic, weft::ScatterDuplicated, weft::ScatterNonAtomic, weft::ScatterNonDuplicated;
using weft::ScatterMax, weft::ScatterMin, weft::ScatterProd, weft::ScatterSum;
}  // namespace Experimental
// NOLINTEND(misc-unused-using-decls)

}  // namespace Kokkos
