#pragma once

#include <Kokkos_Mdspan.hpp>
