// An atomic operation as data, so that it can travel to whoever can reach its word. Whichever way it goes, it ends as
// an atomic instruction on that word, so all paths are atomic with each other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <weft/Atomics/Atomic.hpp>
#include <weft/Distributed/OneSided/SystemWords.hpp>

namespace weft::impl::dist {

// CUDA's atomics take these two.
using Word32 = unsigned;
using Word64 = unsigned long long;

enum class Change : std::uint8_t { none, swap, compare_swap, add, add_real, bit_and, bit_or, bit_xor };

struct Update {
  Change change;
  std::uint8_t bytes;  // 4 or 8
  Word64 operand;
  Word64 expected;
};

template <class Word, class Real>
WEFT_FORCEINLINE_FUNCTION Word apply_to_word(Word* word, const Update& update) {
  const auto operand = static_cast<Word>(update.operand);
  switch (update.change) {
    case Change::none: return SystemWords::load(word);
    case Change::swap: return SystemWords::swap(word, operand);
    case Change::compare_swap: return SystemWords::compare_swap(word, static_cast<Word>(update.expected), operand);
    case Change::add: return SystemWords::add(word, operand);
    case Change::bit_and: return SystemWords::bit_and(word, operand);
    case Change::bit_or: return SystemWords::bit_or(word, operand);
    case Change::bit_xor: return SystemWords::bit_xor(word, operand);
    case Change::add_real: break;
  }
  for (Word seen = SystemWords::load(word);;) {
    const Word old = seen;
    seen = SystemWords::compare_swap(word, old, to_word<Real>(from_word<Real>(old) + from_word<Real>(operand)));
    if (seen == old) return old;
  }
}

// Returns the old value.
WEFT_FORCEINLINE_FUNCTION Word64 apply_update(void* word, const Update& update) {
  return update.bytes == sizeof(Word32) ? apply_to_word<Word32, float>(static_cast<Word32*>(word), update)
                                        : apply_to_word<Word64, double>(static_cast<Word64*>(word), update);
}

template <class Word>
WEFT_FORCEINLINE_FUNCTION bool try_move_word(void* to, const void* from, std::size_t bytes) {
  if (bytes != sizeof(Word) || reinterpret_cast<std::uintptr_t>(to) % sizeof(Word) != 0) return false;
  Word word;
  __builtin_memcpy(&word, from, sizeof word);
  SystemWords::store(static_cast<Word*>(to), word);
  return true;
}

// A put of one word may be a flag that its owner waits on and resets, so it must be one store; memcpy may make two.
WEFT_FORCEINLINE_FUNCTION bool try_put_word(void* to, const void* from, std::size_t bytes) {
  return try_move_word<Word64>(to, from, bytes) || try_move_word<Word32>(to, from, bytes);
}

}  // namespace weft::impl::dist
