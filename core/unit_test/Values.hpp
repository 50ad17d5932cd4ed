// Value types for reductions, scans and copies.
#pragma once

#include "Support.hpp"

namespace weft::test {

// Adds word by word, wrapping. Adding to a misaligned one spoils it.
template <class Word, int Count, std::size_t Alignment = alignof(Word)>
struct alignas(Alignment) Words {
  Word words[Count] = {};

  WEFT_FUNCTION static Words of(int index) {
    Words value;
    for (int k = 0; k < Count; ++k) value.words[k] = static_cast<Word>(scramble(index) + k);
    return value;
  }

  WEFT_FUNCTION Words& operator+=(const Words& other) {
    for (int k = 0; k < Count; ++k) words[k] = static_cast<Word>(words[k] + other.words[k]);
    if constexpr (Alignment > alignof(Word)) {
      // Volatile, or the compiler would take the alignment on trust.
      const volatile auto address = reinterpret_cast<std::uintptr_t>(this);
      words[0] = static_cast<Word>(words[0] + address % Alignment);
    }
    return *this;
  }

  WEFT_FUNCTION bool operator==(const Words& other) const {
    for (int k = 0; k < Count; ++k)
      if (words[k] != other.words[k]) return false;
    return true;
  }
};

// x -> scale * x + shift. Composing these does not commute.
struct Affine {
  std::uint32_t scale = 1;
  std::uint32_t shift = 0;

  WEFT_FUNCTION static Affine of(int index) { return {scramble(index) | 1, scramble(index + 1)}; }
  WEFT_FUNCTION Affine& operator+=(const Affine& later) {
    return *this = {later.scale * scale, later.scale * shift + later.shift};
  }
  WEFT_FUNCTION bool operator==(const Affine& other) const { return scale == other.scale && shift == other.shift; }
};

}  // namespace weft::test
