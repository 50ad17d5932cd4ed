#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core_fwd.hpp>
#include <impl/Kokkos_Profiling.hpp>

namespace Kokkos::Profiling {
using weft::ProfilingSection;  // NOLINT(misc-unused-using-decls)
}

#include <weft/Base/RestoreMacros.hpp>
