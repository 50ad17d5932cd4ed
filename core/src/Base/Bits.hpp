// The functions of <bit>, callable in kernels.
#pragma once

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

// nvcc has no g++ built-ins on the device, and its own cannot be evaluated at compile time.
template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr int popcount(T x) {
#ifdef __CUDA_ARCH__
  if (!std::is_constant_evaluated()) return __popcll(x);
  int count = 0;
  for (; x != 0; x &= x - 1) ++count;
  return count;
#else
  return __builtin_popcountll(x);
#endif
}

template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr int bit_width(T x) {
#ifdef __CUDA_ARCH__
  if (!std::is_constant_evaluated()) return 64 - __clzll(static_cast<long long>(x));
  int width = 0;
  for (; x != 0; x >>= 1) ++width;
  return width;
#else
  return x == 0 ? 0 : 64 - __builtin_clzll(x);
#endif
}

template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr int countl_zero(T x) {
  return impl::bits_in<T> - weft::bit_width(x);
}

template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr int countl_one(T x) {
  return weft::countl_zero(static_cast<T>(~x));
}

template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr int countr_zero(T x) {
  return weft::bit_width(static_cast<T>(~x & (x - 1)));
}

template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr int countr_one(T x) {
  return weft::countr_zero(static_cast<T>(~x));
}

template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr bool has_single_bit(T x) {
  return x != 0 && (x & (x - 1)) == 0;
}

template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr T bit_floor(T x) {
  return x == 0 ? 0 : static_cast<T>(T{1} << (weft::bit_width(x) - 1));
}

// The result must fit in T.
template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr T bit_ceil(T x) {
  return x <= 1 ? 1 : static_cast<T>(T{1} << weft::bit_width(static_cast<T>(x - 1)));
}

template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr T rotl(T x, int count) {
  const unsigned left = static_cast<unsigned>(count) % impl::bits_in<T>;
  return static_cast<T>(std::uint64_t{x} << left | x >> (impl::bits_in<T> - left) % impl::bits_in<T>);
}

template <impl::UnsignedInteger T>
WEFT_FUNCTION constexpr T rotr(T x, int count) {
  return weft::rotl(x, -(count % impl::bits_in<T>));
}

template <class T>
  requires std::is_integral_v<T>
WEFT_FUNCTION constexpr T byteswap(T x) {
  std::uint64_t swapped = 0;
  for (unsigned byte = 0; byte < sizeof(T); ++byte)
    swapped = swapped << 8 | (static_cast<std::uint64_t>(x) >> 8 * byte & 0xFF);
  return static_cast<T>(swapped);
}

// The empty pack lets std::bit_cast win where both are visible.
template <class To, class From, class... None>
  requires(sizeof...(None) == 0 && sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To> &&
           std::is_trivially_copyable_v<From>)
WEFT_FUNCTION constexpr To bit_cast(const From& from, None...) {
  return __builtin_bit_cast(To, from);
}

}  // namespace weft
