#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>
#include <weft/Algorithms/NestedSort.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
namespace Kokkos::Experimental {
using weft::sort_by_key_team, weft::sort_by_key_thread, weft::sort_team, weft::sort_thread;
}
// NOLINTEND(misc-unused-using-decls)

#include <weft/Base/RestoreMacros.hpp>
