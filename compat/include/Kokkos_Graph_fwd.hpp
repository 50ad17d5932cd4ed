#pragma once

#include <Kokkos_Graph.hpp>
