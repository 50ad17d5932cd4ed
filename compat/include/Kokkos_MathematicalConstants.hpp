#pragma once

#include <Kokkos_Macros.hpp>
#include <numbers>
#include <type_traits>

namespace Kokkos::numbers {
using namespace std::numbers;
}
