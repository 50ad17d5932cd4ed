#pragma once

#include <Kokkos_Core.hpp>
#include <weft/Containers/Hash.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::pod_equal_to, weft::pod_hash;
// NOLINTEND(misc-unused-using-decls)

}  // namespace Kokkos
