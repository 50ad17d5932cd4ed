// The ends of a range, held exactly whatever their type, so that they can be checked before they are converted.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <weft/Base/KokkosRules.hpp>

namespace weft::impl {

__extension__ using Bound = __int128;

template <class T>
concept Number = std::is_convertible_v<const T&, std::int64_t>;

// Throws unless `value` is a whole number, such as 1e6.
Bound whole_bound(double value);

template <class T>
constexpr Bound as_bound(const T& value) {
  if constexpr (std::is_floating_point_v<T>) return whole_bound(static_cast<double>(value));
  else if constexpr (std::is_arithmetic_v<T>) return static_cast<Bound>(value);
  else return static_cast<std::int64_t>(value);
}

// A count or a size loses its fraction, as on Kokkos.
template <class T>
constexpr Bound as_size(const T& value) {
  if constexpr (std::is_floating_point_v<T>) return whole_bound(__builtin_trunc(static_cast<double>(value)));
  else return as_bound(value);
}

// A range's bounds as a policy keeps them. Kokkos 4 drops a fraction, and takes a reversed range as empty.
template <class T>
constexpr Bound as_range_bound(const T& value) {
  if constexpr (follows_kokkos_4) return as_size(value);
  else return as_bound(value);
}
constexpr Bound range_end(Bound begin, Bound end) { return follows_kokkos_4 && end < begin ? begin : end; }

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

inline constexpr const char* index_parameter_name = "the body's index parameter";

// For a range of `Given` indices, whose loop counts in `Counter` and whose body takes a `Parameter`. That need not hold
// the end.
template <class Given, class Counter, class Parameter>
void check_range_fits([[maybe_unused]] std::string_view label, [[maybe_unused]] Bound begin,
                      [[maybe_unused]] Bound end) {
  if constexpr (!std::is_same_v<Counter, Given>) check_range<Counter>(label, begin, end, index_parameter_name);
  if constexpr (!std::is_same_v<Parameter, Given> && !std::is_same_v<Parameter, Counter>) {
    constexpr IndexLimits limits = limits_of<Parameter>;
    if (begin < end && (begin < limits.lowest() || end - 1 > limits.highest())) [[unlikely]]
      throw_bad_range(label, begin, end, limits, index_parameter_name);
  }
}

}  // namespace weft::impl
