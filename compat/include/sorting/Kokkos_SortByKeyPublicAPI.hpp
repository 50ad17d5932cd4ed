#pragma once

#include <Kokkos_Sort.hpp>
