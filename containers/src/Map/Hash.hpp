// The default hash and equality of an UnorderedMap. They read the bytes of a key's members, and take real numbers by
// value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <weft/Base/Integer.hpp>
#include <weft/Containers/Map/KeyPadding.hpp>
#include <weft/Numerics/Complex.hpp>
#include <weft/Utility/Array.hpp>
#include <weft/Utility/Pair.hpp>

namespace weft {
namespace impl {

// Every bit of `x` reaches every bit of the result.
WEFT_FORCEINLINE_FUNCTION constexpr std::uint64_t mix_hash(std::uint64_t x) {
  x = (x ^ x >> 32) * 0x9E3779B97F4A7C15;
  x = (x ^ x >> 29) * 0xBF58476D1CE4E5B9;
  return x ^ x >> 32;
}

// Up to eight bytes of `key`, from `offset` on.
template <class T>
WEFT_FORCEINLINE_FUNCTION std::uint64_t key_word(const T& key, std::size_t offset) {
  const char* const bytes = reinterpret_cast<const char*>(&key) + offset;
  std::uint64_t word = 0;
  if (offset + 8 > sizeof(T)) __builtin_memcpy(&word, bytes, sizeof(T) % 8);
  else if constexpr (sizeof(T) >= 8) __builtin_memcpy(&word, bytes, 8);
  return word;
}

// The same, with zeros for the padding.
template <class T>
WEFT_FORCEINLINE_FUNCTION std::uint64_t member_word(const T& key, std::size_t offset) {
  if constexpr (std::has_unique_object_representations_v<T> || !std::is_trivially_copyable_v<T>) {
    return key_word(key, offset);
  } else {
    constexpr KeyBytes<sizeof(T)> mask = MemberMask<T>::value;
    return key_word(key, offset) & key_word(mask, offset);
  }
}

WEFT_FORCEINLINE_FUNCTION constexpr std::uint32_t join_hashes(std::uint32_t first, std::uint32_t second) {
  return static_cast<std::uint32_t>(mix_hash(std::uint64_t{first} << 32 | second));
}

}  // namespace impl

// Each seed gives another hash of the same key.
#define WEFT_IMPL_SEEDED_HASH(...)                                                                       \
  WEFT_FORCEINLINE_FUNCTION std::uint32_t operator()(const __VA_ARGS__& key, std::uint32_t seed) const { \
    return impl::join_hashes(seed, (*this)(key));                                                        \
  }

// The default hash of an UnorderedMap, which agrees with `pod_equal_to`. It reads the key's bytes, but not the padding
// of a struct whose members are all public, with no pointer, union, bit-field or `long double`.
template <class T>
struct pod_hash {
  // The hash of `key`. Each seed gives another hash of the same key.
  WEFT_FORCEINLINE_FUNCTION std::uint32_t operator()(const T& key) const {
    std::uint64_t hash = 0;
    for (std::size_t offset = 0; offset < sizeof(T); offset += 8)
      hash = impl::mix_hash(hash + impl::member_word(key, offset));
    return static_cast<std::uint32_t>(hash);
  }
  WEFT_IMPL_SEEDED_HASH(T)
};

// The default equality of an UnorderedMap. It compares the bytes that `pod_hash` reads, and does not call the key's
// `==`.
template <class T>
struct pod_equal_to {
  // Whether those bytes are all the same.
  WEFT_FORCEINLINE_FUNCTION bool operator()(const T& a, const T& b) const {
    std::uint64_t difference = 0;
    for (std::size_t offset = 0; offset < sizeof(T); offset += 8)
      difference |= impl::member_word(a, offset) ^ impl::member_word(b, offset);
    return difference == 0;
  }
};

// Hashes a real number by its value. The two zeros have one hash, and so have the NaNs.
template <impl::FloatingPoint T>
struct pod_hash<T> {
  // The hash of `key`. Each seed gives another hash of the same key.
  WEFT_FORCEINLINE_FUNCTION std::uint32_t operator()(const T& key) const {
    const auto x = static_cast<std::conditional_t<(sizeof(T) > 4), double, float>>(key);
    return x == 0 || x != x ? 0 : static_cast<std::uint32_t>(impl::mix_hash(impl::key_word(x, 0)));
  }
  WEFT_IMPL_SEEDED_HASH(T)
};

// Compares real numbers by value.
template <impl::FloatingPoint T>
struct pod_equal_to<T> {
  // Whether `a == b`, or both are NaNs.
  WEFT_FORCEINLINE_FUNCTION bool operator()(const T& a, const T& b) const { return a == b || (a != a && b != b); }
};

// Hashes a complex number by the values of its two parts.
template <class Real>
struct pod_hash<complex<Real>> {
  // The hash of `key`. Each seed gives another hash of the same key.
  WEFT_FORCEINLINE_FUNCTION std::uint32_t operator()(const complex<Real>& key) const {
    return impl::join_hashes(pod_hash<Real>()(key.real()), pod_hash<Real>()(key.imag()));
  }
  WEFT_IMPL_SEEDED_HASH(complex<Real>)
};

// Compares complex numbers by value.
template <class Real>
struct pod_equal_to<complex<Real>> {
  // Whether `pod_equal_to` holds for the real parts and for the imaginary ones.
  WEFT_FORCEINLINE_FUNCTION bool operator()(const complex<Real>& a, const complex<Real>& b) const {
    return pod_equal_to<Real>()(a.real(), b.real()) && pod_equal_to<Real>()(a.imag(), b.imag());
  }
};

// Hashes an Array element by element, where equal elements may have different bytes.
template <class T, std::size_t N>
  requires(!std::has_unique_object_representations_v<T>)
struct pod_hash<Array<T, N>> {
  // The hash of `key`. Each seed gives another hash of the same key.
  WEFT_FORCEINLINE_FUNCTION std::uint32_t operator()(const Array<T, N>& key) const {
    std::uint32_t hash = 0;
    for (std::size_t i = 0; i != N; ++i) hash = impl::join_hashes(hash, pod_hash<T>()(key[i]));
    return hash;
  }
  WEFT_IMPL_SEEDED_HASH(Array<T, N>)
};

// Compares Arrays element by element, where equal elements may have different bytes.
template <class T, std::size_t N>
  requires(!std::has_unique_object_representations_v<T>)
struct pod_equal_to<Array<T, N>> {
  // Whether `pod_equal_to` holds at every index.
  WEFT_FORCEINLINE_FUNCTION bool operator()(const Array<T, N>& a, const Array<T, N>& b) const {
    bool same = true;
    for (std::size_t i = 0; i != N; ++i) same = same && pod_equal_to<T>()(a[i], b[i]);
    return same;
  }
};

// Hashes a pair by its two members, so any padding between them does not count.
template <class First, class Second>
struct pod_hash<pair<First, Second>> {
  // The hash of `key`. Each seed gives another hash of the same key.
  WEFT_FORCEINLINE_FUNCTION std::uint32_t operator()(const pair<First, Second>& key) const {
    return impl::join_hashes(pod_hash<First>()(key.first), pod_hash<Second>()(key.second));
  }
  WEFT_IMPL_SEEDED_HASH(pair<First, Second>)
};

// Compares pairs member by member.
template <class First, class Second>
struct pod_equal_to<pair<First, Second>> {
  // Whether `pod_equal_to` holds for the first members and for the second.
  WEFT_FORCEINLINE_FUNCTION bool operator()(const pair<First, Second>& a, const pair<First, Second>& b) const {
    return pod_equal_to<First>()(a.first, b.first) && pod_equal_to<Second>()(a.second, b.second);
  }
};

#undef WEFT_IMPL_SEEDED_HASH

}  // namespace weft
