// `std::swap` for kernels. It keeps Kokkos' name, because programs overload that for their own types, and because a
// second `swap` would be ambiguous under argument-dependent lookup.
#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/Base/Macros.hpp>

namespace weft {

// Exchanges two values by moving them, on the host or in a kernel. A program may overload it for its own types.
template <class T>
WEFT_FUNCTION constexpr std::enable_if_t<std::is_move_constructible_v<T> && std::is_move_assignable_v<T>> kokkos_swap(
    T& a, T& b) noexcept(std::is_nothrow_move_constructible_v<T> && std::is_nothrow_move_assignable_v<T>) {
  T held(static_cast<T&&>(a));
  a = static_cast<T&&>(b);
  b = static_cast<T&&>(held);
}

namespace impl {

template <class T>
concept Swappable = requires(std::remove_all_extents_t<T>& x) { kokkos_swap(x, x); };

template <class T>
concept NothrowSwappable = requires(std::remove_all_extents_t<T>& x) { requires noexcept(kokkos_swap(x, x)); };

}  // namespace impl

// Exchanges each element of two built-in arrays with its counterpart.
template <impl::Swappable T, std::size_t N>
WEFT_FUNCTION constexpr void kokkos_swap(T (&a)[N], T (&b)[N]) noexcept(impl::NothrowSwappable<T>) {
  for (std::size_t i = 0; i != N; ++i) kokkos_swap(a[i], b[i]);
}

}  // namespace weft
