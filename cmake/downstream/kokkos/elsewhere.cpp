// Macros that programs have before they include anything.
// NOLINTBEGIN(readability-identifier-naming)
#define min(a, b) ((a) < (b) ? (a) : (b))
#define Real double
#define Z 2
// NOLINTEND(readability-identifier-naming)

#include <Kokkos_Core.hpp>

KOKKOS_RELOCATABLE_FUNCTION int one_from_elsewhere() { return static_cast<int>(min(Real{Z}, 1)); }
