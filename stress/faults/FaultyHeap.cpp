#include "FaultyHeap.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>
#include <weft/Sim/Checker/Watch.hpp>

#include "FaultyDriver.hpp"

#include "Sanitizers.hpp"

namespace weft::test::faults {
namespace {

constinit thread_local FaultyHeap heap;
constinit std::atomic<long> blocks = 0;

}  // namespace

FaultyHeap& faulty_heap() { return heap; }

long watched_blocks() { return blocks; }

#ifdef WEFT_TEST_IS_SANITIZED

bool heap_is_replaced() { return false; }

}  // namespace weft::test::faults

#else

bool heap_is_replaced() { return true; }

namespace {

bool is_watched() { return heap.is_watched && !FaultyDriver::is_in_real_driver && impl::sim::watching.is_host; }

bool is_due() {
  if (!is_watched() || heap.allocations_until_fault < 0) return false;
  const bool is_now = heap.allocations_until_fault == 0;
  if (!is_now || !heap.keeps_failing) --heap.allocations_until_fault;
  heap.has_failed = heap.has_failed || is_now;
  return is_now;
}

void* take_from_system(std::size_t alignment, std::size_t bytes) {
  void* data = nullptr;
  return !is_due() && posix_memalign(&data, std::max(alignment, sizeof(void*)), bytes) == 0 ? data : nullptr;
}

// Comes just before each block.
struct alignas(std::max_align_t) Header {
  void* start;
  bool is_counted;
};

void* take_block(std::size_t alignment, std::size_t bytes) {
  const std::size_t offset = std::max(alignment, sizeof(Header));
  char* const start = static_cast<char*>(take_from_system(offset, offset + bytes));
  if (start == nullptr) throw std::bad_alloc();
  ::new (start + offset - sizeof(Header)) Header{start, is_watched()};
  if (is_watched()) ++blocks;
  return start + offset;
}

void free_block(void* data) {
  if (data == nullptr) return;
  const Header header = static_cast<Header*>(data)[-1];
  if (header.is_counted) --blocks;
  std::free(header.start);
}

}  // namespace
}  // namespace weft::test::faults

// The standard library's array and non-throwing forms call these.
void* operator new(std::size_t bytes) { return weft::test::faults::take_block(1, bytes); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return weft::test::faults::take_block(static_cast<std::size_t>(alignment), bytes);
}
void operator delete(void* data) noexcept { weft::test::faults::free_block(data); }
void operator delete(void* data, std::size_t /*bytes*/) noexcept { weft::test::faults::free_block(data); }
void operator delete(void* data, std::align_val_t /*alignment*/) noexcept { weft::test::faults::free_block(data); }
void operator delete(void* data, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  weft::test::faults::free_block(data);
}

// HostSpace and the host kernels' scratch come from here.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
  return weft::test::faults::take_from_system(alignment, bytes);
}

#endif
