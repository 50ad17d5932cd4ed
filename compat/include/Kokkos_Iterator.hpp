#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Algorithms/Standard/Iterator.hpp>

namespace Kokkos::Experimental {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::algorithms::begin, weft::algorithms::cbegin, weft::algorithms::cend, weft::algorithms::end;
using weft::algorithms::distance;
// NOLINTEND(misc-unused-using-decls)

}  // namespace Kokkos::Experimental

#include <weft/Base/RestoreMacros.hpp>
