#pragma once

#include <weft/Base/Pair.hpp>

namespace Kokkos {
using weft::make_pair, weft::pair;  // NOLINT(misc-unused-using-decls)
}
