// Where Kokkos 4 and 5 have rules that exclude each other, the version that is reported chooses.
#pragma once

namespace weft::impl {

// A version before 5 is on the command line of every file that links a Kokkos target. Weft's own library is compiled
// without it, so nothing that the library instantiates may depend on this.
#if defined(KOKKOS_VERSION) && KOKKOS_VERSION < 50000
inline constexpr bool follows_kokkos_4 = true;
#else
inline constexpr bool follows_kokkos_4 = false;
#endif

}  // namespace weft::impl
