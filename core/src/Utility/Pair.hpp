#pragma once

#include <utility>
#include <weft/Base/Concepts.hpp>
#include <weft/Base/Macros.hpp>

namespace weft {

// A std::pair that works in kernels.
template <class First, class Second>
struct pair : Kokkos::WeftLookupTag<pair<First, Second>> {
  using first_type = First;
  using second_type = Second;

  First first;
  Second second;

  constexpr pair() = default;
  WEFT_FUNCTION constexpr pair(const First& a, const Second& b) : first(a), second(b) {}
  template <class A, class B>
  WEFT_FUNCTION constexpr pair(const pair<A, B>& other) : first(other.first), second(other.second) {}
  template <class A, class B>
  WEFT_FUNCTION constexpr pair(const std::pair<A, B>& other) : first(other.first), second(other.second) {}

  template <class A, class B>
  WEFT_FUNCTION constexpr pair& operator=(const pair<A, B>& other) {
    first = other.first;
    second = other.second;
    return *this;
  }

  // A pair of references has no assignment of its own; this one writes through them.
  template <class Other>
    requires((std::is_reference_v<First> || std::is_reference_v<Second>) &&
             std::is_same_v<std::remove_cvref_t<Other>, pair>)
  WEFT_FUNCTION constexpr pair& operator=(Other&& other) {
    first = other.first;
    second = other.second;
    return *this;
  }

  // Kokkos 4 lets a reduction's join take volatile operands.
  template <class A, class B>
  WEFT_FUNCTION constexpr pair(const volatile pair<A, B>& other) : first(other.first), second(other.second) {}
  template <class A, class B>
  // NOLINTNEXTLINE(misc-unconventional-assign-operator): an unused volatile result draws a warning
  WEFT_FUNCTION void operator=(const volatile pair<A, B>& other) volatile {
    first = other.first;
    second = other.second;
  }

  std::pair<std::remove_reference_t<First>, std::remove_reference_t<Second>> to_std_pair() const {
    return {first, second};
  }

  WEFT_FUNCTION friend constexpr bool operator==(const pair& a, const pair& b) {
    return a.first == b.first && a.second == b.second;
  }
  WEFT_FUNCTION friend constexpr bool operator<(const pair& a, const pair& b) {
    return a.first < b.first || (!(b.first < a.first) && a.second < b.second);
  }
  WEFT_FUNCTION friend constexpr bool operator>(const pair& a, const pair& b) { return b < a; }
  WEFT_FUNCTION friend constexpr bool operator<=(const pair& a, const pair& b) { return !(b < a); }
  WEFT_FUNCTION friend constexpr bool operator>=(const pair& a, const pair& b) { return !(a < b); }
};

template <class First, class Second>
WEFT_IMPL_DEDUCTION_GUIDE pair(std::pair<First, Second>) -> pair<First, Second>;

// The empty pack lets std::make_pair, whose result converts, win where both are visible.
template <class First, class Second, class... None>
  requires(sizeof...(None) == 0)
WEFT_FUNCTION constexpr pair<First, Second> make_pair(First first, Second second, None...) {
  return {first, second};
}

template <class First, class Second>
WEFT_FUNCTION constexpr pair<First&, Second&> tie(First& first, Second& second) {
  return {first, second};
}

}  // namespace weft
