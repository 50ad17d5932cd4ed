#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>
#include <Kokkos_Functional.hpp>
#include <iomanip>
#include <weft/Containers/Bitset.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::Bitset, weft::ConstBitset, weft::deep_copy;
// NOLINTEND(misc-unused-using-decls)

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
