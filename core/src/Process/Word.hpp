// The types as which the library copies and fills elements of any trivially copyable type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace weft::impl {

struct alignas(16) WideWord {
  std::uint64_t halves[2];
};

// Calls `action` with the type_identity of the word of `bytes` bytes.
template <class Action>
void with_word_type(std::size_t bytes, const Action& action) {
  switch (bytes) {
    case 1: return action(std::type_identity<std::uint8_t>());
    case 2: return action(std::type_identity<std::uint16_t>());
    case 4: return action(std::type_identity<std::uint32_t>());
    case 8: return action(std::type_identity<std::uint64_t>());
    default: return action(std::type_identity<WideWord>());
  }
}

}  // namespace weft::impl
