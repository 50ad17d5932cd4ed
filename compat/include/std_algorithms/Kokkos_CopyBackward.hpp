#pragma once

#include <Kokkos_StdAlgorithms.hpp>
