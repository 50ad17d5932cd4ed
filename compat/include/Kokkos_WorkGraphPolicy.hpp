#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Crs.hpp>
#include <weft/Containers/WorkGraphPolicy.hpp>

namespace Kokkos {
using weft::parallel_for, weft::WorkGraphPolicy;  // NOLINT(misc-unused-using-decls)
}

#include <weft/Base/RestoreMacros.hpp>
