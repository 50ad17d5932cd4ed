#include <malloc.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <weft/Device/Allocator/HostMemory.hpp>
#include <weft/Device/Allocator/MallocBlocks.hpp>

namespace weft::impl {
namespace {

std::size_t nanoseconds_of_this_thread() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return static_cast<std::size_t>(used.tv_sec) * 1'000'000'000 + static_cast<std::size_t>(used.tv_nsec);
}

// Returns the bytes that the system took back.
std::size_t discard_whole_pages(void* block, std::size_t bytes) {
  const std::size_t page = page_bytes();
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(block) % page, whole = (bytes - before) / page * page;
  return madvise(static_cast<char*>(block) + before, whole, MADV_DONTNEED) == 0 ? whole : 0;
}

}  // namespace

void* MallocBlocks::take(std::size_t bytes, std::size_t alignment) {
  void* const block = std::aligned_alloc(alignment, bytes);
  if (block == nullptr) return nullptr;
  bytes_taken_ += bytes;
  bytes_left_idle_ -= std::min(bytes, bytes_left_idle_);
  return block;
}

void MallocBlocks::give_back(void* block, std::size_t bytes) noexcept {
  constexpr std::size_t worth_a_system_call = std::size_t{128} << 10;
  bytes_left_idle_ += bytes - (bytes >= worth_a_system_call ? discard_whole_pages(block, bytes) : 0);
  std::free(block);
  bytes_taken_ -= bytes;
  // A trim visits every gap in the heap, the program's too, so it waits for a gain that is worth the last one's time.
  constexpr std::size_t least_gain = std::size_t{4} << 20, most_gain = std::size_t{128} << 20, bytes_per_nanosecond = 2;
  const std::size_t worth = std::clamp(bytes_per_nanosecond * last_trim_nanoseconds_, least_gain, most_gain);
  if (bytes_left_idle_ < std::max(worth, bytes_taken_ / 64)) return;
  const std::size_t before = nanoseconds_of_this_thread();
  malloc_trim(0);
  last_trim_nanoseconds_ = nanoseconds_of_this_thread() - before;
  bytes_left_idle_ = 0;
}

}  // namespace weft::impl
