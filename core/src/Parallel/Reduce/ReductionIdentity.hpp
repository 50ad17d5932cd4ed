// The values that the built-in reducers start from.
#pragma once

#include <limits>
#include <weft/Base/KokkosRules.hpp>
#include <weft/Base/Macros.hpp>
#include <weft/Numerics/Complex.hpp>

namespace weft {
namespace impl {

// The identities that Weft knows: none, for a type in general.
template <class T>
struct BuiltInIdentity {};

// The identities of integers, floating-point numbers and halves.
template <class T>
  requires Arithmetic<T>
struct BuiltInIdentity<T> {
  // 0, for `Sum`.
  WEFT_FUNCTION static constexpr T sum() noexcept { return T(0); }
  // 1, for `Prod`.
  WEFT_FUNCTION static constexpr T prod() noexcept { return T(1); }
  // For `Min`: infinity, or the largest number for an integer, under `-ffinite-math-only` or under Kokkos 4's rules.
  WEFT_FUNCTION static constexpr T min() noexcept { return T(highest); }
  // For `Max`: the lowest integer, or the negative of a floating-point `min()`.
  WEFT_FUNCTION static constexpr T max() noexcept { return T(lowest); }
  // True, for `LAnd`.
  WEFT_FUNCTION static constexpr T land() noexcept { return T(1); }
  // False, for `LOr`.
  WEFT_FUNCTION static constexpr T lor() noexcept { return T(0); }
  // Every bit set, for `BAnd`.
  WEFT_FUNCTION static constexpr T band() noexcept { return static_cast<T>(~0ULL); }
  // No bit set, for `BOr`.
  WEFT_FUNCTION static constexpr T bor() noexcept { return T(0); }

 private:
  using Limits = std::numeric_limits<T>;
  using Constant = working_t<T>;  // CUDA kernels cannot read a constant of class type
#if __FINITE_MATH_ONLY__          // the compiler has been promised that there are no infinities
  static constexpr Constant highest = Limits::max();
#else
  static constexpr Constant highest = Limits::has_infinity && !follows_kokkos_4 ? Limits::infinity() : Limits::max();
#endif
  static constexpr Constant lowest = FloatingPoint<T> ? -highest : Constant(Limits::lowest());
};

// The identities of complex numbers.
template <class T>
struct BuiltInIdentity<complex<T>> {
  // 0, for `Sum`.
  WEFT_FUNCTION static constexpr complex<T> sum() noexcept { return T(0); }
  // 1, for `Prod`.
  WEFT_FUNCTION static constexpr complex<T> prod() noexcept { return T(1); }
};

}  // namespace impl

// The value that each built-in reducer starts from, as the static functions `sum`, `prod`, `min`, `max`, `land`, `lor`,
// `band` and `bor`. Numbers have them all, a `complex` the first two, and a simd all but `land` and `lor`. To use a
// reducer with a type of your own, specialise this with the function that it needs, callable in kernels.
template <class T>
struct reduction_identity : impl::BuiltInIdentity<T> {};

}  // namespace weft
