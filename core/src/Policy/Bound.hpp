// The ends of a range, held exactly whatever their type, so that they can be checked before they are converted.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace weft::impl {

__extension__ using Bound = __int128;

template <class T>
concept Number = std::is_convertible_v<const T&, std::int64_t>;

template <class T>
constexpr Bound as_bound(const T& value) {
  if constexpr (std::is_arithmetic_v<T>) return static_cast<Bound>(value);
  else return static_cast<std::int64_t>(value);
}

struct IndexLimits {
  int bits;
  bool is_signed;

  constexpr Bound lowest() const { return is_signed ? -(Bound{1} << (bits - 1)) : 0; }
  constexpr Bound highest() const { return (Bound{1} << (bits - int{is_signed})) - 1; }
};

template <class Integer>
inline constexpr IndexLimits limits_of{8 * sizeof(Integer), std::is_signed_v<Integer>};

std::string to_text(Bound value);

// `holder` names what has the limits, such as "the policy's index type".
[[noreturn]] void throw_bad_range(std::string_view label, Bound begin, Bound end, IndexLimits limits,
                                  const char* holder);
[[noreturn]] void throw_bad_chunk_size(std::int64_t size);

template <class Integer>
void check_range(std::string_view label, Bound begin, Bound end, const char* holder) {
  constexpr Bound lowest = limits_of<Integer>.lowest();
  constexpr Bound highest = limits_of<Integer>.highest();
  if (end < begin || begin < lowest || end > highest) [[unlikely]]
    throw_bad_range(label, begin, end, limits_of<Integer>, holder);
}

}  // namespace weft::impl
