// Finds a type's padding while compiling. Only g++ has a built-in function for that, and a key must hash alike on the
// host and on a GPU.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace weft::impl {

template <std::size_t Size>
struct KeyBytes {
  unsigned char bytes[Size];
};

// Zeros, but for the byte at `marked` if there is one.
template <std::size_t Size>
constexpr KeyBytes<Size> one_byte_set(std::size_t marked) {
  KeyBytes<Size> result = {};
  if (marked < Size) result.bytes[marked] = 0xFF;
  return result;
}

// Two values name one type if their members are the same.
template <auto Value>
struct MembersOf {};

// A byte is padding if no member sees it. For a type that cannot be a template's argument, none is.
template <class T, std::size_t Byte>
concept IsPadding = std::is_same_v<MembersOf<__builtin_bit_cast(T, one_byte_set<sizeof(T)>(Byte))>,
                                   MembersOf<__builtin_bit_cast(T, one_byte_set<sizeof(T)>(sizeof(T)))>>;

// Ones in the bytes of the members, and zeros in the padding.
template <class T, class Bytes = std::make_index_sequence<sizeof(T)>>
struct MemberMask;
template <class T, std::size_t... Byte>
struct MemberMask<T, std::index_sequence<Byte...>> {
  static constexpr KeyBytes<sizeof(T)> value = {{(IsPadding<T, Byte> ? 0 : 0xFF)...}};
};

}  // namespace weft::impl
