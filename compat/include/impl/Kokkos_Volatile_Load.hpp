// Loads and stores that the compiler may not leave out. They are not atomic.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <cstddef>
#include <type_traits>

namespace Kokkos {
namespace Impl {

template <class T>
KOKKOS_FORCEINLINE_FUNCTION void volatile_copy(volatile T* to, const volatile T* from) {
  if constexpr (std::is_scalar_v<T>) {
    *to = *from;
  } else {
    for (std::size_t k = 0; k < sizeof(T); ++k)
      reinterpret_cast<volatile unsigned char*>(to)[k] = reinterpret_cast<const volatile unsigned char*>(from)[k];
  }
}

}  // namespace Impl

template <class T>
KOKKOS_FORCEINLINE_FUNCTION T volatile_load(const volatile T* from) {
  T value{};
  Impl::volatile_copy(&value, from);
  return value;
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION void volatile_store(volatile T* to, const volatile T* from) {
  Impl::volatile_copy(to, from);
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION void volatile_store(volatile T* to, const T& from) {
  Impl::volatile_copy(to, &from);
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION void volatile_store(volatile T* to, const volatile T& from) {
  Impl::volatile_copy(to, &from);
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION T safe_load(const T* from) {
  return *from;
}

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
