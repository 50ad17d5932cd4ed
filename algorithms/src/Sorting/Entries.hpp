// What the sorts move: keys, and perhaps a value beside each.
#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/Base/Macros.hpp>

namespace weft::impl {

struct NoValue {};

// Two parallel arrays of trivially copyable types.
template <class Key, class Value>
struct Entries {
  static constexpr bool has_values = !std::is_same_v<Value, NoValue>;
  static constexpr std::size_t value_bytes = has_values ? sizeof(Value) : 0;
  static constexpr std::size_t entry_bytes = sizeof(Key) + value_bytes;

  Key* keys;
  Value* values;

  WEFT_FORCEINLINE_FUNCTION Entries operator+(std::size_t offset) const {
    return {keys + offset, has_values ? values + offset : values};
  }

  WEFT_FORCEINLINE_FUNCTION Value value(std::size_t i) const {
    if constexpr (has_values) return values[i];
    else return {};
  }

  WEFT_FORCEINLINE_FUNCTION void set(std::size_t i, const Key& new_key, [[maybe_unused]] const Value& new_value) const {
    keys[i] = new_key;
    if constexpr (has_values) values[i] = new_value;
  }

  WEFT_FORCEINLINE_FUNCTION void take(std::size_t i, const Entries& from, std::size_t j) const {
    set(i, from.keys[j], from.value(j));
  }

  // On the host. The two must not overlap.
  void take_all(const Entries& from, std::size_t count) const {
    __builtin_memcpy(static_cast<void*>(keys), from.keys, count * sizeof(Key));
    if constexpr (has_values) __builtin_memcpy(static_cast<void*>(values), from.values, count * sizeof(Value));
  }
};

// For a few dozen entries at most. `to` may be `from`.
WEFT_IMPL_FOR_EITHER_SIDE
template <class Key, class Value, class Compare>
WEFT_FUNCTION void insertion_sort(Entries<Key, Value> to, Entries<Key, Value> from, unsigned count,
                                  const Compare& less) {
  for (unsigned next = 0; next < count; ++next) {
    const Key key = from.keys[next];
    const Value value = from.value(next);
    unsigned hole = next;
    for (; hole > 0 && less(key, to.keys[hole - 1]); --hole) to.take(hole, to, hole - 1);
    to.set(hole, key, value);
  }
}

}  // namespace weft::impl
