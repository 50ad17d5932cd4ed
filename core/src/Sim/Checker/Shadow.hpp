// What the checker keeps for each page of the address space: whose it is, and who last touched each word.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <weft/Sim/Checker/Checks.hpp>

namespace weft::impl::sim {

struct Region;

// One access to one word.
struct Stamp {
  // A silent write stored the value that was there. Bit-fields would halve the speed of the race check.
  static constexpr std::uint32_t all_bytes = 15, atomic = 16, silent = 32, in_shared_memory = 64;
  static std::uint32_t bits_of(std::uint32_t of_block, int of_thread) { return (of_block << 10 | of_thread) << 7; }

  bool has(std::uint32_t any_of) const { return (bits & any_of) != 0; }
  int thread() const { return static_cast<int>(bits >> 7 & 1023); }
  std::uint32_t block() const { return bits >> 17; }

  std::uint32_t work;  // 0 for none
  std::uint32_t time;  // on the launch's clock
  std::uint32_t bits;
};

struct Cell {
  Stamp writer, reader;
};

inline constexpr std::size_t cell_span = 4;
inline constexpr std::size_t page_span = 4096;
inline constexpr std::size_t default_shadow_bytes = std::size_t{256} << 20;

struct Page {
  std::atomic<Region*> region;
  std::atomic<Cell*> cells;  // null if it has none now
  std::atomic<int> host_twins;
};

// Two levels, each filled in on demand and never freed, so any thread may look without a lock.
inline constexpr std::size_t pages_per_table = std::size_t{1} << 18;
inline constexpr std::size_t page_table_count = std::size_t{1} << 18;
extern std::atomic<Page*> page_tables[page_table_count];

[[gnu::always_inline]] inline Page* find_page(Address address) {
  const std::size_t number = address / page_span;
  Page* const table = page_tables[number / pages_per_table % page_table_count].load(std::memory_order_acquire);
  return table != nullptr ? table + number % pages_per_table : nullptr;
}

[[gnu::always_inline]] inline Region* region_at(Address address) {
  const Page* const page = find_page(address);
  return page != nullptr ? page->region.load(std::memory_order_acquire) : nullptr;
}

// Whether the host's accesses there need a look.
[[gnu::always_inline]] inline bool is_watched_on_host(Address address) {
  const Page* const page = find_page(address);
  return page != nullptr && (page->region.load(std::memory_order_relaxed) != nullptr ||
                             page->host_twins.load(std::memory_order_relaxed) != 0);
}

Page& page_at(Address address);

// For before any work runs.
void limit_shadow(std::size_t bytes);

// For the scheduler's thread. At the limit, the page that has had its cells longest loses them.
Cell* give_cells(Address address);

inline Cell* find_cell(Address address) {
  const Page* const page = find_page(address);
  Cell* const cells = page != nullptr ? page->cells.load(std::memory_order_acquire) : nullptr;
  return cells != nullptr ? cells + address % page_span / cell_span : nullptr;
}

// The bytes of the word at `word` that lie in [begin, end).
inline unsigned byte_mask_of(Address word, Address begin, Address end) {
  unsigned mask = 15;
  if (begin > word) mask &= 15U << (begin - word);
  if (end < word + cell_span) mask &= 15U >> (word + cell_span - end);
  return mask;
}

}  // namespace weft::impl::sim
