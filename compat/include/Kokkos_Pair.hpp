#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <Kokkos_Swap.hpp>
#include <weft/Utility/Pair.hpp>

namespace Kokkos {
using weft::make_pair, weft::pair, weft::tie;  // NOLINT(misc-unused-using-decls)
}

// Kokkos 4's pair of one.
template <class First>
struct weft::pair<First, void> {
  using first_type = First;
  using second_type = void;

  First first;
  static constexpr int second = 0;

  constexpr pair() = default;
  WEFT_FUNCTION constexpr pair(const First& value, int /*second*/ = 0) : first(value) {}
  template <class Other>
  WEFT_FUNCTION constexpr pair(const pair<Other, void>& other) : first(other.first) {}

  WEFT_FUNCTION friend constexpr bool operator==(const pair& a, const pair& b) { return a.first == b.first; }
  WEFT_FUNCTION friend constexpr bool operator<(const pair& a, const pair& b) { return a.first < b.first; }
  WEFT_FUNCTION friend constexpr bool operator>(const pair& a, const pair& b) { return b < a; }
  WEFT_FUNCTION friend constexpr bool operator<=(const pair& a, const pair& b) { return !(b < a); }
  WEFT_FUNCTION friend constexpr bool operator>=(const pair& a, const pair& b) { return !(a < b); }
};

#include <weft/Base/RestoreMacros.hpp>
