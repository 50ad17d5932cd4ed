// An array of fixed size that kernels can use.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <weft/Base/Concepts.hpp>
#include <weft/Base/Macros.hpp>
#include <weft/Utility/Swap.hpp>

namespace weft {

// A `std::array` that works in kernels: an aggregate of `N` elements, where `N` may be 0.
//
// Leave the last template argument out. It lets argument-dependent lookup find Kokkos' names, and as a base it would
// take the first initialiser of `Array<int, 2>{1, 2}`.
template <class T, std::size_t N, class = Kokkos::WeftLookupTag<void>>
struct Array {
  // The type of an element.
  using value_type = T;
  // The types of a count of elements, and of the distance between two.
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  // References and pointers to an element.
  using reference = T&;
  using const_reference = const T&;
  using pointer = T*;
  using const_pointer = const T*;

  // Internal: what an empty Array holds in place of elements.
  struct NoElements {};
  std::conditional_t<N == 0, NoElements, T[N == 0 ? 1 : N]> impl_elements;

  // Whether `N` is 0.
  WEFT_FUNCTION static constexpr bool empty() noexcept { return N == 0; }
  // The number of elements, which is always `N`.
  WEFT_FUNCTION static constexpr size_type size() noexcept { return N; }
  WEFT_FUNCTION static constexpr size_type max_size() noexcept { return N; }

  // The address of the first element; null if `N` is 0.
  WEFT_FUNCTION constexpr const T* data() const noexcept {
    if constexpr (N == 0) return nullptr;
    else return impl_elements;
  }
  WEFT_FUNCTION constexpr T* data() noexcept { return const_cast<T*>(static_cast<const Array&>(*this).data()); }

  // Element `i`, which is not checked against the bounds.
  template <class Index>
  WEFT_FUNCTION constexpr T& operator[](Index i) {
    return data()[i];
  }
  template <class Index>
  WEFT_FUNCTION constexpr const T& operator[](Index i) const {
    return data()[i];
  }

  // Pointers that serve as iterators: to the first element, and past the last.
  WEFT_FUNCTION constexpr T* begin() noexcept { return data(); }
  WEFT_FUNCTION constexpr T* end() noexcept { return data() + N; }
  WEFT_FUNCTION constexpr const T* begin() const noexcept { return data(); }
  WEFT_FUNCTION constexpr const T* end() const noexcept { return data() + N; }
  WEFT_FUNCTION constexpr const T* cbegin() const noexcept { return begin(); }
  WEFT_FUNCTION constexpr const T* cend() const noexcept { return end(); }

  // Whether each element equals its counterpart.
  WEFT_FUNCTION friend constexpr bool operator==(const Array& a, const Array& b) noexcept {
    for (std::size_t i = 0; i != N; ++i)
      if (!(a[i] == b[i])) return false;
    return true;
  }
};

// The first initialiser gives the type of the elements, and their number gives `N`.
template <class T, class... Rest>
WEFT_IMPL_DEDUCTION_GUIDE Array(T, Rest...) -> Array<T, 1 + sizeof...(Rest)>;

// A reference to element `I`, which must exist. Structured bindings use it.
template <std::size_t I, class T, std::size_t N>
WEFT_FUNCTION constexpr T& get(Array<T, N>& array) noexcept {
  static_assert(I < N, "weft::get: the index is past the end of the Array");
  return array[I];
}
template <std::size_t I, class T, std::size_t N>
WEFT_FUNCTION constexpr const T& get(const Array<T, N>& array) noexcept {
  return get<I>(const_cast<Array<T, N>&>(array));
}
template <std::size_t I, class T, std::size_t N>
WEFT_FUNCTION constexpr T&& get(Array<T, N>&& array) noexcept {
  return static_cast<T&&>(get<I>(array));
}
template <std::size_t I, class T, std::size_t N>
WEFT_FUNCTION constexpr const T&& get(const Array<T, N>&& array) noexcept {
  return static_cast<const T&&>(get<I>(array));
}

// Pointers that serve as iterators: to the first element of `array`, and past its last.
template <class T, std::size_t N>
WEFT_FUNCTION constexpr T* begin(Array<T, N>& array) noexcept {
  return array.begin();
}
template <class T, std::size_t N>
WEFT_FUNCTION constexpr T* end(Array<T, N>& array) noexcept {
  return array.end();
}
template <class T, std::size_t N>
WEFT_FUNCTION constexpr const T* begin(const Array<T, N>& array) noexcept {
  return array.begin();
}
template <class T, std::size_t N>
WEFT_FUNCTION constexpr const T* end(const Array<T, N>& array) noexcept {
  return array.end();
}

// Exchanges each element with its counterpart, by `kokkos_swap`.
template <class T, std::size_t N>
  requires(N == 0 || impl::Swappable<T>)
WEFT_FUNCTION constexpr void kokkos_swap(Array<T, N>& a, Array<T, N>& b) noexcept(N == 0 || impl::NothrowSwappable<T>) {
  if constexpr (N > 0) kokkos_swap(a.impl_elements, b.impl_elements);
}

namespace impl {

// `Reference` says whether the elements are copied or moved.
template <class Reference, class T, std::size_t... I>
WEFT_FUNCTION constexpr Array<std::remove_cv_t<T>, sizeof...(I)> make_array(T* elements, std::index_sequence<I...>) {
  return {{static_cast<Reference>(elements[I])...}};
}

}  // namespace impl

// An Array of copies of the elements of a built-in array of rank 1.
template <class T, std::size_t N>
  requires(!std::is_array_v<T>)
WEFT_FUNCTION constexpr Array<std::remove_cv_t<T>, N> to_array(T (&elements)[N]) {
  return impl::make_array<T&>(elements, std::make_index_sequence<N>());
}

// An Array into which the elements of a built-in array of rank 1 are moved.
template <class T, std::size_t N>
  requires(!std::is_array_v<T>)
WEFT_FUNCTION constexpr Array<std::remove_cv_t<T>, N> to_array(T (&&elements)[N]) {
  return impl::make_array<T&&>(elements, std::make_index_sequence<N>());
}

}  // namespace weft

// For structured bindings: an Array has `N` parts.
template <class T, std::size_t N>
struct std::tuple_size<weft::Array<T, N>> : std::integral_constant<std::size_t, N> {};

// For structured bindings: each part is a `T`.
template <std::size_t I, class T, std::size_t N>
struct std::tuple_element<I, weft::Array<T, N>> : std::type_identity<T> {};
