// A pair of values that kernels can use.
#pragma once

#include <utility>
#include <weft/Base/Concepts.hpp>
#include <weft/Base/Macros.hpp>

namespace weft {

// A `std::pair` that works in kernels. Either member may be a reference.
template <class First, class Second>
struct pair : Kokkos::WeftLookupTag<pair<First, Second>> {
  // The types of the two members.
  using first_type = First;
  using second_type = Second;

  // The two members.
  First first;
  Second second;

  // Default-initialises both members, so numbers are zero only in `pair()` or `pair{}`.
  constexpr pair() = default;
  // Copies `a` and `b`, or refers to them where the members are references.
  WEFT_FUNCTION constexpr pair(const First& a, const Second& b) : first(a), second(b) {}
  // Converts each member of a `pair` or a `std::pair`.
  template <class A, class B>
  WEFT_FUNCTION constexpr pair(const pair<A, B>& other) : first(other.first), second(other.second) {}
  template <class A, class B>
  WEFT_FUNCTION constexpr pair(const std::pair<A, B>& other) : first(other.first), second(other.second) {}

  // Assigns each member.
  template <class A, class B>
  WEFT_FUNCTION constexpr pair& operator=(const pair<A, B>& other) {
    first = other.first;
    second = other.second;
    return *this;
  }

  // For a pair that holds a reference, and so has no assignment of its own: assigns each member, through any reference.
  template <class Other>
    requires((std::is_reference_v<First> || std::is_reference_v<Second>) &&
             std::is_same_v<std::remove_cvref_t<Other>, pair>)
  WEFT_FUNCTION constexpr pair& operator=(Other&& other) {
    first = other.first;
    second = other.second;
    return *this;
  }

  // Reads or writes a `volatile` pair, since Kokkos 4 lets a reduction's join take such operands.
  template <class A, class B>
  WEFT_FUNCTION constexpr pair(const volatile pair<A, B>& other) : first(other.first), second(other.second) {}
  template <class A, class B>
  // NOLINTNEXTLINE(misc-unconventional-assign-operator): an unused volatile result draws a warning
  WEFT_FUNCTION void operator=(const volatile pair<A, B>& other) volatile {
    first = other.first;
    second = other.second;
  }

  // A `std::pair` of copies of the members, even where those are references. Host only.
  std::pair<std::remove_reference_t<First>, std::remove_reference_t<Second>> to_std_pair() const {
    return {first, second};
  }

  // Whether both members are equal.
  WEFT_FUNCTION friend constexpr bool operator==(const pair& a, const pair& b) {
    return a.first == b.first && a.second == b.second;
  }
  // Orders by `first`, and then by `second`, using only their `<`.
  WEFT_FUNCTION friend constexpr bool operator<(const pair& a, const pair& b) {
    return a.first < b.first || (!(b.first < a.first) && a.second < b.second);
  }
  WEFT_FUNCTION friend constexpr bool operator>(const pair& a, const pair& b) { return b < a; }
  WEFT_FUNCTION friend constexpr bool operator<=(const pair& a, const pair& b) { return !(b < a); }
  WEFT_FUNCTION friend constexpr bool operator>=(const pair& a, const pair& b) { return !(a < b); }
};

// A copy of a `std::pair` has its types.
template <class First, class Second>
WEFT_IMPL_DEDUCTION_GUIDE pair(std::pair<First, Second>) -> pair<First, Second>;

// A pair of copies of the two. The pack is always empty: it lets `std::make_pair`, whose result converts, win where
// both are visible.
template <class First, class Second, class... None>
  requires(sizeof...(None) == 0)
WEFT_FUNCTION constexpr pair<First, Second> make_pair(First first, Second second, None...) {
  return {first, second};
}

// A pair of references, so that assigning a pair to it sets both variables.
template <class First, class Second>
WEFT_FUNCTION constexpr pair<First&, Second&> tie(First& first, Second& second) {
  return {first, second};
}

}  // namespace weft
