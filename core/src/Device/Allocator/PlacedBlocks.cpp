#include <algorithm>
#include <bit>
#include <cstdint>
#include <weft/Device/Allocator/PlacedBlocks.hpp>

namespace weft::impl {

std::size_t PlacedBlocks::padding_for(std::size_t bytes) const {
  // The two ends of a larger block are a small part of it.
  constexpr std::size_t most_strides = 8;
  return bytes > most_strides * stride_ ? 0 : std::min(std::bit_ceil(bytes), stride_) - memory_alignment;
}

void* PlacedBlocks::acquire(std::size_t bytes) {
  const std::size_t padding = padding_for(bytes);
  void* const start = padding > 0 && padding_ + padding <= most_padding ? source_->acquire(bytes + padding) : nullptr;
  if (start == nullptr) return source_->acquire(bytes);
  void* const block =
      static_cast<char*>(start) + -reinterpret_cast<std::uintptr_t>(start) % (padding + memory_alignment);
  try {
    start_by_block_.emplace(block, start);
  } catch (...) {
    source_->release(start, bytes + padding);
    throw;
  }
  padding_ += padding;
  return block;
}

void PlacedBlocks::release(void* block, std::size_t bytes) noexcept {
  const auto placed = start_by_block_.extract(block);
  const std::size_t padding = placed ? padding_for(bytes) : 0;
  padding_ -= padding;
  source_->release(placed ? placed.mapped() : block, bytes + padding);
}

}  // namespace weft::impl
