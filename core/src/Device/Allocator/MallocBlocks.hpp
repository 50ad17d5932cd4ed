// Blocks from malloc's heap, which needs no mapping for each.
#pragma once

#include <cstddef>

namespace weft::impl {

// For one thread at a time.
class MallocBlocks {
 public:
  // Null if there is no room. `bytes` is a multiple of `alignment`.
  void* take(std::size_t bytes, std::size_t alignment);
  // By itself, malloc gives the system back only what lies at the end of its heap.
  void give_back(void* block, std::size_t bytes) noexcept;

 private:
  std::size_t bytes_taken_ = 0;
  std::size_t bytes_left_idle_ = 0;
  std::size_t last_trim_nanoseconds_ = 0;
};

}  // namespace weft::impl
