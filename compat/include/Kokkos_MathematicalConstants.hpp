#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <numbers>
#include <type_traits>

namespace Kokkos::numbers {
using namespace std::numbers;
}

#include <weft/Base/RestoreMacros.hpp>
