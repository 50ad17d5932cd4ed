#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <chrono>
#include <weft/Utility/Timer.hpp>

namespace Kokkos {
using weft::Timer;  // NOLINT(misc-unused-using-decls)
}

#include <weft/Base/RestoreMacros.hpp>
