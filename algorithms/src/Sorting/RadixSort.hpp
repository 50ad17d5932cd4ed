// Sorts of numbers, compiled into the library by their width.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Memory/BitCopy.hpp>

namespace weft::impl {

template <class T>
concept RadixKey = (std::is_integral_v<T> && sizeof(T) <= 8) || std::is_same_v<T, float> || std::is_same_v<T, double>;

// Values that a radix sort carries beside its keys.
template <class T>
concept RadixValue =
    std::is_trivially_copyable_v<T> && (sizeof(T) == 4 || sizeof(T) == 8) && std::alignment_of_v<T> == sizeof(T);

struct KeyFormat {
  enum Kind : std::uint8_t { unsigned_integer, signed_integer, floating_point } kind;
  int bits;  // may be less than the width of an unsigned integer whose higher bits are 0
};

template <RadixKey T>
inline constexpr KeyFormat key_format{std::is_floating_point_v<T> ? KeyFormat::floating_point
                                      : std::is_signed_v<T>       ? KeyFormat::signed_integer
                                                                  : KeyFormat::unsigned_integer,
                                      8 * sizeof(T)};

// A stable sort of a rank-1 array of at least one key, ordered on an instance that reaches it. `values` has no data,
// or a RadixValue for each key. Floating-point keys get IEEE 754's total order.
void radix_sort(Internal& instance, const RawArray& keys, KeyFormat format, const RawArray& values);

}  // namespace weft::impl
