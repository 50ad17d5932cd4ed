// The `<cmath>` functions, `min` and `max`, on every lane. As for numbers, integers are taken as `double`.
#pragma once

#include <weft/Numerics/Math.hpp>
#include <weft/Simd/BasicSimd.hpp>
#include <weft/Utility/MinMax.hpp>

namespace weft {
namespace impl {

template <class T, class Abi>
using RealSimd = basic_simd<promoted_t<T>, Abi>;

// `magnitude` with the sign bit of `sign`.
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION basic_simd<T, Abi> with_sign(const basic_simd<T, Abi>& magnitude,
                                                       const basic_simd<T, Abi>& sign) {
  constexpr int N = Abi::impl_width;
  basic_simd<T, Abi> result;
  if constexpr (is_vector<T, N>) {
    using Bits = Lanes<MaskLane<T>, N>;
    constexpr auto rest = static_cast<MaskLane<T>>(~0ULL >> (65 - 8 * sizeof(T)));
    result.impl_lanes = reinterpret_cast<Lanes<T, N>>((reinterpret_cast<Bits>(magnitude.impl_lanes) & rest) |
                                                      (reinterpret_cast<Bits>(sign.impl_lanes) & ~rest));
  } else {
    for (int i = 0; i < N; ++i) result.impl_lanes[i] = weft::copysign(magnitude[i], sign[i]);
  }
  return result;
}

}  // namespace impl

// clang-format off
#define WEFT_IMPL_ON_SIMD template <class T, class Abi> WEFT_FORCEINLINE_FUNCTION
#define WEFT_IMPL_SIMD const basic_simd<T, Abi>&
#define WEFT_IMPL_BY_LANE(...) return impl::RealSimd<T, Abi>([&](std::size_t i) { return __VA_ARGS__; })

// Those that have no instruction call the function for numbers on each lane.
#define WEFT_IMPL_SIMD_BY_LANE(X)                                                                                  \
  X(exp) X(exp2) X(expm1) X(log) X(log10) X(log2) X(log1p) X(cbrt) X(sin) X(cos) X(tan) X(asin) X(acos) X(atan)    \
  X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh) X(erf) X(erfc) X(tgamma) X(lgamma)
#define WEFT_IMPL_SIMD_BY_LANE_BINARY(X) X(pow) X(hypot) X(atan2) X(fmod) X(remainder) X(fmax) X(fmin) X(fdim)
#define WEFT_IMPL_SIMD_BY_INSTRUCTION(X) X(sqrt) X(floor) X(ceil) X(trunc) X(nearbyint)
#define WEFT_IMPL_SIMD_MATH(X)                                                                                     \
  WEFT_IMPL_SIMD_BY_LANE(X) WEFT_IMPL_SIMD_BY_LANE_BINARY(X) WEFT_IMPL_SIMD_BY_INSTRUCTION(X)                      \
  X(round) X(abs) X(fabs) X(copysign) X(fma) X(min) X(max) X(clamp) X(isnan) X(isinf) X(isfinite)

#define WEFT_IMPL_UNARY(name) \
  WEFT_IMPL_ON_SIMD impl::RealSimd<T, Abi> name(WEFT_IMPL_SIMD x) { WEFT_IMPL_BY_LANE(weft::name(x[i])); }

#define WEFT_IMPL_INSTRUCTION(name)                                                                                \
  WEFT_IMPL_ON_SIMD impl::RealSimd<T, Abi> name(WEFT_IMPL_SIMD x) {                                                \
    impl::RealSimd<T, Abi> real(x);                                                                                \
    if constexpr (requires { impl::isa::name(real.impl_lanes); }) {                                                \
      real.impl_lanes = impl::isa::name(real.impl_lanes);                                                          \
      return real;                                                                                                 \
    } else {                                                                                                       \
      WEFT_IMPL_BY_LANE(weft::name(real[i]));                                                                      \
    }                                                                                                              \
  }

// Either argument may be a number.
#define WEFT_IMPL_BINARY_AS(name, ...)                                                                             \
  WEFT_IMPL_ON_SIMD auto (name)(WEFT_IMPL_SIMD x, WEFT_IMPL_SIMD y) { __VA_ARGS__; }                               \
  WEFT_IMPL_ON_SIMD auto (name)(WEFT_IMPL_SIMD x, std::type_identity_t<T> y) {                                     \
    return (weft::name)(x, basic_simd<T, Abi>(y));                                                                 \
  }                                                                                                                \
  WEFT_IMPL_ON_SIMD auto (name)(std::type_identity_t<T> x, WEFT_IMPL_SIMD y) {                                     \
    return (weft::name)(basic_simd<T, Abi>(x), y);                                                                 \
  }
#define WEFT_IMPL_BINARY(name) WEFT_IMPL_BINARY_AS(name, WEFT_IMPL_BY_LANE(weft::name(x[i], y[i])))

// The function of this name for numbers, called on each lane in turn. Integers give a simd of `double`.
WEFT_IMPL_SIMD_BY_LANE(WEFT_IMPL_UNARY)
// The function of this name for numbers, called on each pair of lanes in turn. Either argument may be a number.
// Integers give a simd of `double`.
WEFT_IMPL_SIMD_BY_LANE_BINARY(WEFT_IMPL_BINARY)
// The function of this name for numbers, on each lane: one vector instruction where the processor has it. Integers give
// a simd of `double`.
WEFT_IMPL_SIMD_BY_INSTRUCTION(WEFT_IMPL_INSTRUCTION)

// The lesser, or the greater, in each lane; that of `x` if they tie or either is a NaN. Either argument may be a
// number.
WEFT_IMPL_BINARY_AS(min, return weft::condition(y < x, y, x))
WEFT_IMPL_BINARY_AS(max, return weft::condition(x < y, y, x))
// The magnitude of `x` with the sign of `y`, in each lane. Either argument may be a number. Integers give a simd of
// `double`.
WEFT_IMPL_BINARY_AS(copysign, return impl::with_sign(impl::RealSimd<T, Abi>(x), impl::RealSimd<T, Abi>(y)))

// Each lane of `x`, raised to that of `low` and then lowered to that of `high`.
WEFT_IMPL_ON_SIMD basic_simd<T, Abi> clamp(WEFT_IMPL_SIMD x, WEFT_IMPL_SIMD low, WEFT_IMPL_SIMD high) {
  return (weft::min)((weft::max)(x, low), high);
}

// Each lane rounded to the nearest whole number. A tie goes to the even neighbour, as in Kokkos' simd, and not away
// from zero, as for a number. Integers give a simd of `double`.
WEFT_IMPL_ON_SIMD impl::RealSimd<T, Abi> round(WEFT_IMPL_SIMD x) { return weft::nearbyint(x); }

// The magnitude of each lane. Integers give a simd of `double`.
WEFT_IMPL_ON_SIMD impl::RealSimd<T, Abi> fabs(WEFT_IMPL_SIMD x) { return weft::copysign(x, T(0)); }

// The magnitude of each lane, in the same type.
WEFT_IMPL_ON_SIMD basic_simd<T, Abi> abs(WEFT_IMPL_SIMD x) {
  if constexpr (std::is_floating_point_v<T>) return weft::fabs(x);
  else if constexpr (std::is_signed_v<T>) return weft::condition(x < 0, -x, x);
  else return x;
}

// A mask of the lanes that are NaNs.
WEFT_IMPL_ON_SIMD basic_simd_mask<T, Abi> isnan(WEFT_IMPL_SIMD x) { return x != x; }
// A mask of the lanes that are infinities of either sign.
WEFT_IMPL_ON_SIMD basic_simd_mask<T, Abi> isinf(WEFT_IMPL_SIMD x) { return weft::abs(x) > finite_max_v<T>; }
// A mask of the lanes that are neither infinities nor NaNs.
WEFT_IMPL_ON_SIMD basic_simd_mask<T, Abi> isfinite(WEFT_IMPL_SIMD x) { return weft::abs(x) <= finite_max_v<T>; }

// The length of a vector of three, in each lane. Integers give a simd of `double`.
WEFT_IMPL_ON_SIMD impl::RealSimd<T, Abi> hypot(WEFT_IMPL_SIMD x, WEFT_IMPL_SIMD y, WEFT_IMPL_SIMD z) {
  WEFT_IMPL_BY_LANE(weft::hypot(x[i], y[i], z[i]));
}

// `x * y + z` in each lane, rounded once. `y` and `z` may be numbers. Integers give a simd of `double`.
WEFT_IMPL_ON_SIMD impl::RealSimd<T, Abi> fma(WEFT_IMPL_SIMD x, const std::type_identity_t<basic_simd<T, Abi>>& y,
                                             const std::type_identity_t<basic_simd<T, Abi>>& z) {
  if constexpr (requires { impl::isa::fma(x.impl_lanes, y.impl_lanes, z.impl_lanes); }) {
    basic_simd<T, Abi> result;
    result.impl_lanes = impl::isa::fma(x.impl_lanes, y.impl_lanes, z.impl_lanes);
    return result;
  } else {
    WEFT_IMPL_BY_LANE(weft::fma(x[i], y[i], z[i]));
  }
}

#undef WEFT_IMPL_ON_SIMD
#undef WEFT_IMPL_SIMD
#undef WEFT_IMPL_BY_LANE
#undef WEFT_IMPL_UNARY
#undef WEFT_IMPL_INSTRUCTION
#undef WEFT_IMPL_BINARY_AS
#undef WEFT_IMPL_BINARY
// clang-format on

}  // namespace weft
