// The two 16-bit floating-point formats, as conversions between their bits and float. Narrowing rounds to nearest, ties
// to even, and turns every NaN into the one that NVIDIA's instructions give, so that all processors agree.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Numerics/Bits.hpp>

// _Float16 is used only where converting it is an instruction; elsewhere it is a library call. On Arm, g++ 12 has its
// macros and not the type.
#if defined(WEFT_IMPL_AMD_PASS) ||                     \
    (defined(__FLT16_MAX__) && !defined(__CUDACC__) && \
     (defined(__F16C__) || (defined(__aarch64__) && (defined(__clang__) || __GNUC__ >= 13))))
#define WEFT_IMPL_NATIVE_FLOAT16
#endif

namespace weft::impl {

inline constexpr std::uint16_t half_sign_bit = 0x8000;
inline constexpr std::uint16_t half_nan = 0x7FFF;

// On the bits, so that -ffinite-math-only leaves it alone.
WEFT_FUNCTION constexpr bool has_nan_bits(float x) {
  return (weft::bit_cast<std::int32_t>(x) & 0x7FFFFFFF) > 0x7F800000;
}

template <int Dropped>
WEFT_FUNCTION constexpr std::uint32_t shift_to_nearest_even(std::uint32_t bits) {
  return (bits + (1U << (Dropped - 1)) - 1 + (bits >> Dropped & 1)) >> Dropped;
}

#ifdef __CUDA_ARCH__
__device__ inline std::uint16_t ptx_to_binary16(float x) {
  std::uint16_t bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
  return bits;
}
__device__ inline float ptx_from_binary16(std::uint16_t bits) {
  float x;
  asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
  return x;
}
#if __CUDA_ARCH__ >= 800
__device__ inline std::uint16_t ptx_to_bfloat16(float x) {
  std::uint16_t bits;
  asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(x));
  return bits;
}
#endif
#endif

// IEEE 754 half precision. The integer members are those of numeric_limits.
struct Binary16 {
  static constexpr int digits = 11, digits10 = 3, max_digits10 = 5;
  static constexpr int max_exponent = 16, max_exponent10 = 4, min_exponent10 = -4;

  WEFT_FUNCTION static constexpr std::uint16_t narrow(float x) {
#if defined(__CUDA_ARCH__)
    if (!std::is_constant_evaluated()) return ptx_to_binary16(x);
#elif defined(WEFT_IMPL_NATIVE_FLOAT16)
    if (!std::is_constant_evaluated())
      return has_nan_bits(x) ? half_nan : weft::bit_cast<std::uint16_t>(static_cast<_Float16>(x));
#endif
    const std::uint32_t size = bits_of(x) & 0x7FFFFFFF;
    // Floats next to 0.5 are as far apart as subnormal halves are, so adding it does the rounding.
    const std::uint32_t subnormal =
        bits_of(weft::bit_cast<float>(size < bits_of(1) ? size : bits_of(1)) + 0.5F) - bits_of(0.5F);
    const std::uint32_t normal = shift_to_nearest_even<13>(size - bias_difference);
    const std::uint32_t rounded = choose(size < bits_of(0x1p-14F), subnormal, normal < 0x7C00 ? normal : 0x7C00);
    return static_cast<std::uint16_t>(choose(has_nan_bits(x), half_nan, rounded | (bits_of(x) >> 16 & half_sign_bit)));
  }

  WEFT_FUNCTION static constexpr float widen(std::uint16_t bits) {
#ifdef WEFT_IMPL_NATIVE_FLOAT16
    if (!std::is_constant_evaluated()) return static_cast<float>(weft::bit_cast<_Float16>(bits));
#endif
    const int size = bits & 0x7FFF;
    const std::uint32_t normal = (size << 13) + bias_difference + choose(size < 0x7C00, 0, bias_difference);
    const std::uint32_t wide = choose(size < 0x400, bits_of(static_cast<float>(size) * 0x1p-24F), normal);
    return weft::bit_cast<float>(wide | static_cast<std::uint32_t>(bits & half_sign_bit) << 16);
  }

 private:
  static constexpr std::uint32_t bias_difference = (127 - 15) << 23;
  WEFT_FUNCTION static constexpr std::uint32_t bits_of(float x) { return weft::bit_cast<std::uint32_t>(x); }
  // With ?: g++ moves the floating-point operation into a branch, and then does not vectorise.
  WEFT_FUNCTION static constexpr std::uint32_t choose(bool is_first, std::uint32_t first, std::uint32_t second) {
    return second ^ ((first ^ second) & -static_cast<std::uint32_t>(is_first));
  }
};

// The upper half of a float.
struct BFloat16 {
  static constexpr int digits = 8, digits10 = 2, max_digits10 = 4;
  static constexpr int max_exponent = 128, max_exponent10 = 38, min_exponent10 = -37;

  WEFT_FUNCTION static constexpr std::uint16_t narrow(float x) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    if (!std::is_constant_evaluated()) return ptx_to_bfloat16(x);
#endif
    if (has_nan_bits(x)) return half_nan;
    return static_cast<std::uint16_t>(shift_to_nearest_even<16>(weft::bit_cast<std::uint32_t>(x)));
  }

  WEFT_FUNCTION static constexpr float widen(std::uint16_t bits) {
    return weft::bit_cast<float>(std::uint32_t{bits} << 16);
  }
};

// A float that narrows as `x` itself would. An inexact result is the neighbour whose last bit is set, which is never
// a tie of a shorter format, so rounding twice does no harm.
template <class T>
WEFT_FUNCTION constexpr float round_to_odd_float(T x) {
  if constexpr (std::is_integral_v<T> && sizeof(T) > 4) {
    // First the same, to the 53 bits of a double.
    if (const T high = x >> 53; high != 0 && high != T(-1) && (x & 0x7FF) != 0) x = (x & ~T(0x7FF)) | 0x800;
    return round_to_odd_float(static_cast<double>(x));
  } else if constexpr (std::is_integral_v<T> && sizeof(T) == 4) {
    return round_to_odd_float(static_cast<double>(x));
  } else if constexpr (sizeof(T) <= 4) {
    return static_cast<float>(x);
#ifdef __CUDA_ARCH__  // nvcc warns of comparing long doubles, even if only the host calls this
  } else if constexpr (!std::is_same_v<T, double>) {
    return round_to_odd_float(static_cast<double>(x));
#endif
  } else {
    const auto nearest = static_cast<float>(x);
    if (has_nan_bits(nearest) || nearest == x) return nearest;
    const bool is_too_far = x < 0 ? nearest < x : nearest > x;
    return weft::bit_cast<float>((weft::bit_cast<std::uint32_t>(nearest) - (is_too_far ? 1 : 0)) | 1);
  }
}

}  // namespace weft::impl
