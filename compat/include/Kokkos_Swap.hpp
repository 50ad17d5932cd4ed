#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <utility>
#include <weft/Utility/Swap.hpp>

namespace Kokkos {

using weft::kokkos_swap;

namespace Experimental {

// The spelling before Kokkos 4.3.
template <weft::impl::Swappable T>
WEFT_FUNCTION constexpr void swap(T& a, T& b) noexcept(weft::impl::NothrowSwappable<T>) {
  kokkos_swap(a, b);
}

}  // namespace Experimental
}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
