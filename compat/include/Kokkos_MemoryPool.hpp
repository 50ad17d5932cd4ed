#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Containers/MemoryPool.hpp>

namespace Kokkos {
using weft::MemoryPool;  // NOLINT(misc-unused-using-decls)
}

#include <weft/Base/RestoreMacros.hpp>
