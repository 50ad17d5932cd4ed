#pragma once

#include <weft/Base/Array.hpp>

namespace Kokkos {
using weft::Array, weft::get;  // NOLINT(misc-unused-using-decls)
}
