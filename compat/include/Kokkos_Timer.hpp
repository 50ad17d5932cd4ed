#pragma once

#include <weft/Runtime/Timer.hpp>

namespace Kokkos {
using weft::Timer;  // NOLINT(misc-unused-using-decls)
}
