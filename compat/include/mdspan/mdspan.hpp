#pragma once

#include <Kokkos_Mdspan.hpp>
#include <cassert>
#include <cinttypes>
#include <complex>
#include <concepts>
#include <cstdlib>
#include <span>
#include <version>
