#pragma once

#include <weft/Containers/MemoryPool.hpp>

namespace Kokkos {
using weft::MemoryPool;  // NOLINT(misc-unused-using-decls)
}
