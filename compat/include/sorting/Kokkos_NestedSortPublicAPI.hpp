#pragma once

#include <Kokkos_NestedSort.hpp>
