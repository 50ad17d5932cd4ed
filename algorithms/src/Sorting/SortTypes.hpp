// The default order, and the checks of a sort's types.
#pragma once

#include <type_traits>
#include <weft/Base/Macros.hpp>

namespace weft::impl {

// Stands for `operator<`.
struct Ascending {
  template <class T>
  bool operator()(const T& a, const T& b) const {
    return a < b;
  }
};

template <class Compare, class Key>
inline constexpr bool can_order = requires(const Compare& less, const Key& key) { static_cast<bool>(less(key, key)); };
template <class Key>
inline constexpr bool can_order<Ascending, Key> = requires(const Key& key) { static_cast<bool>(key < key); };

template <class Keys, class Compare>
WEFT_FUNCTION constexpr bool check_sort_keys() {
  constexpr bool is_flat = Keys::rank == 1;
  constexpr bool is_writable = !std::is_const_v<typename Keys::value_type>;
  constexpr bool is_ordered = can_order<Compare, typename Keys::value_type>;
  static_assert(is_flat, "weft::sort: the keys must be a View of rank 1");
  static_assert(is_writable, "weft::sort: the keys must not be const");
  static_assert(is_ordered,
                "weft::sort: the comparator must be const-callable as less(a, b) on const keys; without one, the keys "
                "need an operator<");
  return is_flat && is_writable && is_ordered;
}

template <class Values>
WEFT_FUNCTION constexpr bool check_sort_values() {
  constexpr bool is_valid = Values::rank >= 1 && !std::is_const_v<typename Values::value_type>;
  static_assert(is_valid, "weft::sort: the values must be a View of rank 1 or more, and must not be const");
  return is_valid;
}

}  // namespace weft::impl
