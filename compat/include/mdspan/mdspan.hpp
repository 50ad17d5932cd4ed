#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Mdspan.hpp>
#include <cassert>
#include <cinttypes>
#include <complex>
#include <concepts>
#include <cstdlib>
#include <span>
#include <version>

#include <weft/Base/RestoreMacros.hpp>
