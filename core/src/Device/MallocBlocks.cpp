#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <weft/Device/MallocBlocks.hpp>

namespace weft::impl {

void* MallocBlocks::take(std::size_t bytes, std::size_t alignment) {
  void* const block = std::aligned_alloc(alignment, bytes);
  if (block != nullptr) bytes_taken_ += bytes;
  return block;
}

void MallocBlocks::give_back(void* block, std::size_t bytes) noexcept {
  std::free(block);
  bytes_taken_ -= bytes;
  bytes_left_idle_ += bytes;
  // A trim visits every gap in the heap, so it waits until there is a share of it to gain.
  constexpr std::size_t least_gain = std::size_t{4} << 20;
  if (bytes_left_idle_ < std::max(least_gain, bytes_taken_ / 64)) return;
  malloc_trim(0);
  bytes_left_idle_ = 0;
}

}  // namespace weft::impl
