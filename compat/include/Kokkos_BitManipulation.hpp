#pragma once

#include <weft/Base/Bits.hpp>

namespace Kokkos {
// NOLINTBEGIN(misc-unused-using-decls)
using weft::bit_cast, weft::bit_ceil, weft::bit_floor, weft::bit_width, weft::byteswap, weft::has_single_bit;
using weft::countl_one, weft::countl_zero, weft::countr_one, weft::countr_zero, weft::popcount, weft::rotl, weft::rotr;
// NOLINTEND(misc-unused-using-decls)
}  // namespace Kokkos
