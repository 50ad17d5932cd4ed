#pragma once

#include <Kokkos_ComplexNames.hpp>
#include <Kokkos_Macros.hpp>
#include <complex>
