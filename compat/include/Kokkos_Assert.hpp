#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Abort.hpp>

// Programs write it with and without a semicolon.
#define KOKKOS_ASSERT(...)    \
  {                           \
    WEFT_ASSERT(__VA_ARGS__); \
  }
#define KOKKOS_EXPECTS KOKKOS_ASSERT
#define KOKKOS_ENSURES KOKKOS_ASSERT

#include <weft/Base/RestoreMacros.hpp>
