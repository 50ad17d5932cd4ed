#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <cfloat>
#include <climits>
#include <concepts>
#include <weft/Parallel/Reduce/ReductionIdentity.hpp>

namespace Kokkos {

// A template of this namespace's own, because one that a using-declaration brings in cannot be specialised here.
template <class T>
struct reduction_identity : weft::impl::BuiltInIdentity<T> {
  using impl_is_primary = T;
};

}  // namespace Kokkos

namespace weft::impl {

// A specialisation may inherit the marker from another type's identity, so it must name T itself.
template <class T>
concept HasOwnKokkosIdentity =
    !requires { requires std::is_same_v<typename Kokkos::reduction_identity<T>::impl_is_primary, T>; };

}  // namespace weft::impl

template <weft::impl::HasOwnKokkosIdentity T>
struct weft::reduction_identity<T> : Kokkos::reduction_identity<T> {};

#include <weft/Base/RestoreMacros.hpp>
