#pragma once

#include <Kokkos_SIMD.hpp>
