// Tells a kernel whether an address is in ordinary device memory: coarse-grained, on its own device, and allocated by
// Weft. Only there do all of an AMD GPU's atomic instructions work. No type can say so, since a View of the device's
// space may refer to managed, pinned or symmetric memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Base/Macros.hpp>

namespace weft::impl {

// A page's place in the table. A word serves 16 pages, with a bit for each; its upper half says which of the windows
// of the address space they are in. Pages whose word is taken by another window's count as not ordinary.
struct OrdinaryPage {
  static constexpr std::size_t bytes = 4096, per_word = 16, table_words = std::size_t{1} << 21;
  static constexpr std::uint32_t page_bits = (1U << per_word) - 1;

  std::uintptr_t number;

  WEFT_FUNCTION std::size_t word() const { return number / per_word % table_words; }
  WEFT_FUNCTION std::uintptr_t window() const { return number / per_word / table_words; }
  WEFT_FUNCTION std::uint32_t bit() const { return 1U << number % per_word; }
};

WEFT_FORCEINLINE_FUNCTION bool is_ordinary_memory(const std::uint32_t* table, const void* address) {
  if (table == nullptr) return false;
  const OrdinaryPage page{reinterpret_cast<std::uintptr_t>(address) / OrdinaryPage::bytes};
  const std::uint32_t word = table[page.word()];
  return word >> OrdinaryPage::per_word == page.window() && (word & page.bit()) != 0;
}

}  // namespace weft::impl
