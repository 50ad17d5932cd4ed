#pragma once

#include <Kokkos_Printf.hpp>
#include <weft/Base/Diagnostics.hpp>

namespace Kokkos {
using weft::abort;  // NOLINT(misc-unused-using-decls)
}
