#pragma once

#include <weft/Base/Pair.hpp>

namespace Kokkos {
using weft::make_pair, weft::pair, weft::tie;  // NOLINT(misc-unused-using-decls)
}
