// The functions of `<bit>`, callable in kernels. Except for `byteswap` and `bit_cast`, they take unsigned integers of
// up to 64 bits.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <weft/Base/Macros.hpp>

namespace weft {
namespace impl {

template <class T>
concept UnsignedInteger = std::is_unsigned_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8;

template <class T>
inline constexpr int bits_in = std::numeric_limits<T>::digits;

}  // namespace impl

// The number of bits that are set.
template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr int popcount(T x) noexcept {
  // nvcc has no g++ built-ins on the device, and its own cannot be evaluated at compile time.
#ifdef __CUDA_ARCH__
  if (!std::is_constant_evaluated()) return __popcll(x);
  int count = 0;
  for (; x != 0; x &= x - 1) ++count;
  return count;
#else
  return __builtin_popcountll(x);
#endif
}

// The number of bits up to and including the highest that is set; 0 for 0.
template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr int bit_width(T x) noexcept {
#ifdef __CUDA_ARCH__
  if (!std::is_constant_evaluated()) return 64 - __clzll(static_cast<long long>(x));
  int width = 0;
  for (; x != 0; x >>= 1) ++width;
  return width;
#else
  return x == 0 ? 0 : 64 - __builtin_clzll(x);
#endif
}

// The number of consecutive zeros, from the most significant bit down.
template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr int countl_zero(T x) noexcept {
  return impl::bits_in<T> - weft::bit_width(x);
}

// The number of consecutive ones, from the most significant bit down.
template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr int countl_one(T x) noexcept {
  return weft::countl_zero(static_cast<T>(~x));
}

// The number of consecutive zeros, from the least significant bit up.
template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr int countr_zero(T x) noexcept {
  return weft::bit_width(static_cast<T>(~x & (x - 1)));
}

// The number of consecutive ones, from the least significant bit up.
template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr int countr_one(T x) noexcept {
  return weft::countr_zero(static_cast<T>(~x));
}

// Whether `x` is a power of two.
template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr bool has_single_bit(T x) noexcept {
  return x != 0 && (x & (x - 1)) == 0;
}

// The greatest power of two that is at most `x`; 0 for 0.
template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr T bit_floor(T x) noexcept {
  return x == 0 ? 0 : static_cast<T>(T{1} << (weft::bit_width(x) - 1));
}

// The least power of two that is at least `x`. It must fit in `T`.
template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr T bit_ceil(T x) noexcept {
  return x <= 1 ? 1 : static_cast<T>(T{1} << weft::bit_width(static_cast<T>(x - 1)));
}

// `x` rotated towards its most significant bit. `count` may be negative, or more than the width.
template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr T rotl(T x, int count) noexcept {
  const unsigned left = static_cast<unsigned>(count) % impl::bits_in<T>;
  return static_cast<T>(std::uint64_t{x} << left | x >> (impl::bits_in<T> - left) % impl::bits_in<T>);
}

// `x` rotated towards its least significant bit. `count` may be negative, or more than the width.
template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr T rotr(T x, int count) noexcept {
  return weft::rotl(x, -(count % impl::bits_in<T>));
}

// Where std's templates are visible too, these win over both. From g++ 15 on, nothing else tells the two apart.
#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE >= 15
// clang-format off
#define WEFT_IMPL_BIT_FUNCTIONS_OF(T)                                                     \
  WEFT_FUNCTION constexpr int popcount(T x) noexcept { return weft::popcount<T>(x); }              \
  WEFT_FUNCTION constexpr int bit_width(T x) noexcept { return weft::bit_width<T>(x); }            \
  WEFT_FUNCTION constexpr int countl_zero(T x) noexcept { return weft::countl_zero<T>(x); }        \
  WEFT_FUNCTION constexpr int countl_one(T x) noexcept { return weft::countl_one<T>(x); }          \
  WEFT_FUNCTION constexpr int countr_zero(T x) noexcept { return weft::countr_zero<T>(x); }        \
  WEFT_FUNCTION constexpr int countr_one(T x) noexcept { return weft::countr_one<T>(x); }          \
  WEFT_FUNCTION constexpr bool has_single_bit(T x) noexcept { return weft::has_single_bit<T>(x); } \
  WEFT_FUNCTION constexpr T bit_floor(T x) noexcept { return weft::bit_floor<T>(x); }              \
  WEFT_FUNCTION constexpr T bit_ceil(T x) noexcept { return weft::bit_ceil<T>(x); }                \
  WEFT_FUNCTION constexpr T rotl(T x, int count) noexcept { return weft::rotl<T>(x, count); }      \
  WEFT_FUNCTION constexpr T rotr(T x, int count) noexcept { return weft::rotr<T>(x, count); }
// clang-format on
WEFT_IMPL_BIT_FUNCTIONS_OF(unsigned char)
WEFT_IMPL_BIT_FUNCTIONS_OF(unsigned short)
WEFT_IMPL_BIT_FUNCTIONS_OF(unsigned)
WEFT_IMPL_BIT_FUNCTIONS_OF(unsigned long)
WEFT_IMPL_BIT_FUNCTIONS_OF(unsigned long long)
#undef WEFT_IMPL_BIT_FUNCTIONS_OF
#endif

// An integer of up to 64 bits, signed or not, with its bytes in reverse order.
template <class T>
  requires std::is_integral_v<T>
WEFT_FUNCTION constexpr T byteswap(T x) noexcept {
  std::uint64_t swapped = 0;
  for (unsigned byte = 0; byte < sizeof(T); ++byte)
    swapped = swapped << 8 | (static_cast<std::uint64_t>(x) >> 8 * byte & 0xFF);
  return static_cast<T>(swapped);
}

// The standard library's own, which kernels can call since it is `constexpr`. One of Weft's would be ambiguous with it
// where both are visible.
using std::bit_cast;

}  // namespace weft
