#pragma once

#include <weft/Base/Diagnostics.hpp>

namespace Kokkos {
using weft::abort;  // NOLINT(misc-unused-using-decls)
}
