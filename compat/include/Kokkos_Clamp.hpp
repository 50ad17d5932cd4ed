#pragma once

#include <Kokkos_Macros.hpp>
#include <Kokkos_MinMax.hpp>
