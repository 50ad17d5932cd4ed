#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Printf.hpp>
#include <weft/Utility/Diagnostics.hpp>

namespace Kokkos {
using weft::abort;  // NOLINT(misc-unused-using-decls)
}

#include <weft/Base/RestoreMacros.hpp>
