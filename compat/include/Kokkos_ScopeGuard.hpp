#pragma once

#include <Kokkos_InitializeFinalize.hpp>

namespace Kokkos {
using weft::ScopeGuard;  // NOLINT(misc-unused-using-decls)
}
