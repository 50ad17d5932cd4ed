// The kinds of element that other languages share with C++.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <weft/Numerics/Half.hpp>

namespace weft::impl {

struct NumberType {
  enum Kind : std::uint8_t { other, boolean, integer, natural, real, bfloat, complex };

  Kind kind = other;
  std::size_t bytes = 0;

  bool operator==(const NumberType&) const = default;
  // As numpy's, such as float64.
  std::string name() const;
};

inline constexpr const char* number_kind_names[] = {"", "bool", "int", "uint", "float", "bfloat", "complex"};

template <class Element>
constexpr NumberType number_type_of() {
  using T = std::remove_cv_t<Element>;
  if constexpr (std::is_same_v<T, bool>) return {NumberType::boolean, 1};
  else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8)
    return {std::is_signed_v<T> ? NumberType::integer : NumberType::natural, sizeof(T)};
  else if constexpr (std::is_same_v<T, bhalf_t>) return {NumberType::bfloat, sizeof(T)};
  else if constexpr (FloatingPoint<T>) return {NumberType::real, sizeof(T)};
  else if constexpr (requires(T z) { requires std::is_floating_point_v<std::remove_cvref_t<decltype(z.imag())>>; })
    return {NumberType::complex, sizeof(T)};
  else return {NumberType::other, sizeof(T)};
}

// Calls `use(std::type_identity<T>())` with the C++ type of a number, or of each part of a complex one. Returns false
// if there is none.
template <class Use>
bool with_real_type(NumberType type, const Use& use) {
  if (type.kind == NumberType::complex) type = {NumberType::real, type.bytes / 2};
  const auto is_used = [&]<class T>(T /*sample*/) {
    if (number_type_of<T>() != type) return false;
    use(std::type_identity<T>());
    return true;
  };
  const auto is_any_used = [&](auto... samples) { return (is_used(samples) || ...); };
  return is_any_used(false, std::int8_t{}, std::int16_t{}, std::int32_t{}, std::int64_t{}, std::uint8_t{},
                     std::uint16_t{}, std::uint32_t{}, std::uint64_t{}, half_t(), bhalf_t(), 0.0F, 0.0, 0.0L);
}

}  // namespace weft::impl
