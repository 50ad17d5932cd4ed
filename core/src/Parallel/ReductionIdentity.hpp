#pragma once

#include <limits>
#include <type_traits>
#include <weft/Base/Macros.hpp>

namespace weft {
namespace impl {

template <class T>
struct BuiltInIdentity {};

template <class T>
  requires std::is_arithmetic_v<T>
struct BuiltInIdentity<T> {
  WEFT_FUNCTION static constexpr T sum() { return T(0); }
  WEFT_FUNCTION static constexpr T prod() { return T(1); }
  WEFT_FUNCTION static constexpr T min() { return highest; }
  WEFT_FUNCTION static constexpr T max() { return lowest; }
  WEFT_FUNCTION static constexpr T land() { return T(1); }
  WEFT_FUNCTION static constexpr T lor() { return T(0); }
  WEFT_FUNCTION static constexpr T band() { return static_cast<T>(~0ULL); }
  WEFT_FUNCTION static constexpr T bor() { return T(0); }

 private:
  using Limits = std::numeric_limits<T>;
#if __FINITE_MATH_ONLY__  // the compiler has been promised that there are no infinities
  static constexpr T highest = Limits::max();
#else
  static constexpr T highest = Limits::has_infinity ? Limits::infinity() : Limits::max();
#endif
  static constexpr T lowest = std::is_floating_point_v<T> ? -highest : Limits::lowest();
};

}  // namespace impl

// The value that each built-in reducer starts from. Specialise it to use them with a type of your own.
template <class T>
struct reduction_identity : impl::BuiltInIdentity<T> {};

}  // namespace weft
