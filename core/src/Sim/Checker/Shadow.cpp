#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <vector>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Sim/Checker/Shadow.hpp>
#include <weft/Sim/Checker/Watch.hpp>
#include <weft/Utility/Diagnostics.hpp>

namespace weft::impl::sim {
namespace {

constexpr std::size_t cells_per_page = page_span / cell_span;

struct CellPool {
  std::size_t most_pages = 1;
  Cell* cells = nullptr;
  std::vector<Page*> holders;
  std::size_t oldest = 0;
};

CellPool& cell_pool() {
  static NeverDestroyed<CellPool> pool;
  return *pool;
}

// Its pages cost nothing until they are used.
template <class T>
T* zeroed_array(std::size_t count) {
  void* const memory =
      mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED)
    abort_on_host("weft: the host has too little memory for Sim's checker; see sim_shadow_memory");
  return static_cast<T*>(memory);
}

}  // namespace

constinit std::atomic<Page*> page_tables[page_table_count] = {};

Page& page_at(Address address) {
  if (Page* const page = find_page(address)) return *page;
  Page* none = nullptr;
  Page* const table = zeroed_array<Page>(pages_per_table);
  if (!page_tables[address / page_span / pages_per_table % page_table_count].compare_exchange_strong(none, table))
    munmap(table, pages_per_table * sizeof(Page));
  return *find_page(address);
}

void limit_shadow(std::size_t bytes) {
  cell_pool().most_pages = std::max<std::size_t>(1, bytes / (cells_per_page * sizeof(Cell)));
}

Cell* give_cells(Address address) {
  const Unwatched unwatched;
  CellPool& pool = cell_pool();
  Page& page = page_at(address);
  if (pool.cells == nullptr) {
    pool.cells = zeroed_array<Cell>(pool.most_pages * cells_per_page);
    madvise(pool.cells, pool.most_pages * cells_per_page * sizeof(Cell), MADV_HUGEPAGE);
  }
  Cell* cells = nullptr;
  if (pool.holders.size() < pool.most_pages) {
    cells = pool.cells + pool.holders.size() * cells_per_page;
    pool.holders.push_back(&page);
  } else {
    cells = std::exchange(pool.holders[pool.oldest], &page)->cells.exchange(nullptr);
    pool.oldest = (pool.oldest + 1) % pool.holders.size();
    std::memset(cells, 0, cells_per_page * sizeof(Cell));
  }
  page.cells.store(cells, std::memory_order_release);
  return find_cell(address);
}

}  // namespace weft::impl::sim
