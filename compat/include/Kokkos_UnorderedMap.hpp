#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Bitset.hpp>
#include <Kokkos_Core.hpp>
#include <Kokkos_Functional.hpp>
#include <weft/Containers/UnorderedMap.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::create_mirror, weft::deep_copy;
using weft::UnorderedMap, weft::UnorderedMapInsertOpTypes, weft::UnorderedMapInsertResult;

inline constexpr unsigned UnorderedMapInvalidIndex = weft::impl::no_index;
// NOLINTEND(misc-unused-using-decls)

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
