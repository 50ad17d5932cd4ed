#pragma once

#include <Kokkos_Macros.hpp>
#include <chrono>
#include <weft/Runtime/Timer.hpp>

namespace Kokkos {
using weft::Timer;  // NOLINT(misc-unused-using-decls)
}
