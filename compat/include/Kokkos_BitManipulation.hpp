#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <Kokkos_NumericTraits.hpp>
#include <climits>
#include <concepts>
#include <cstring>
#include <weft/Numerics/Bits.hpp>

namespace Kokkos {
// NOLINTBEGIN(misc-unused-using-decls)
using weft::bit_cast, weft::bit_ceil, weft::bit_floor, weft::byteswap, weft::has_single_bit;
using weft::countl_one, weft::countl_zero, weft::countr_one, weft::countr_zero, weft::popcount, weft::rotl, weft::rotr;

#if KOKKOS_VERSION >= 50000
using weft::bit_width;
#else
template <weft::impl::UnsignedInteger T>
WEFT_FUNCTION constexpr T bit_width(T x) noexcept {
  return static_cast<T>(weft::bit_width(x));
}
#endif
// NOLINTEND(misc-unused-using-decls)

// Weft's own functions already use the processor's instructions.
namespace Experimental {

#define WEFT_IMPL_BUILTIN(name)                                                                                \
  template <class... Arguments>                                                                                \
  WEFT_FUNCTION auto name##_builtin(Arguments... arguments) noexcept -> decltype(Kokkos::name(arguments...)) { \
    return Kokkos::name(arguments...);                                                                         \
  }
// clang-format off
WEFT_IMPL_BUILTIN(bit_ceil) WEFT_IMPL_BUILTIN(bit_floor) WEFT_IMPL_BUILTIN(bit_width) WEFT_IMPL_BUILTIN(byteswap)
WEFT_IMPL_BUILTIN(countl_one) WEFT_IMPL_BUILTIN(countl_zero) WEFT_IMPL_BUILTIN(countr_one)
WEFT_IMPL_BUILTIN(countr_zero) WEFT_IMPL_BUILTIN(has_single_bit) WEFT_IMPL_BUILTIN(popcount) WEFT_IMPL_BUILTIN(rotl)
WEFT_IMPL_BUILTIN(rotr)
#undef WEFT_IMPL_BUILTIN

template <class To, class From>
WEFT_FUNCTION auto bit_cast_builtin(const From& from) noexcept -> decltype(weft::bit_cast<To>(from)) {
  return weft::bit_cast<To>(from);
}
// clang-format on

}  // namespace Experimental
}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
