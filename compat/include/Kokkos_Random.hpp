#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>
#include <weft/Algorithms/Random.hpp>

namespace Kokkos {

using weft::fill_random;
using weft::Random_SFC64, weft::Random_SFC64_Pool;
using weft::Random_XorShift1024, weft::Random_XorShift1024_Pool;
using weft::Random_XorShift64, weft::Random_XorShift64_Pool;

// A template of this namespace's own, because one that a using-declaration brings in cannot be specialised here.
template <class Generator, class Scalar>
struct rand : weft::impl::BuiltInRand<Generator, Scalar> {
  using impl_is_primary = rand;
};

}  // namespace Kokkos

namespace weft::impl {

// A specialisation may inherit the marker from another type's rand, so it must name this one.
template <class Rand>
concept IsOwnKokkosRand = !requires { requires std::is_same_v<typename Rand::impl_is_primary, Rand>; };

}  // namespace weft::impl

template <class Generator, class Scalar>
  requires weft::impl::IsOwnKokkosRand<Kokkos::rand<Generator, Scalar>>
struct weft::rand<Generator, Scalar> : Kokkos::rand<Generator, Scalar> {};

#include <weft/Base/RestoreMacros.hpp>
