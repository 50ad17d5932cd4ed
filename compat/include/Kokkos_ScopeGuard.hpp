#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_InitializeFinalize.hpp>

namespace Kokkos {
using weft::ScopeGuard;  // NOLINT(misc-unused-using-decls)
}

#include <weft/Base/RestoreMacros.hpp>
