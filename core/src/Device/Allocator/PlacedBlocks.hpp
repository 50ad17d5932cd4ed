#pragma once

#include <cstddef>
#include <memory>
#include <unordered_map>
#include <weft/Device/Allocator/CachingAllocator.hpp>

namespace weft::impl {

// Aligns the small blocks of another source, which may be the target of many atomics, to their size or to `stride` if
// that is less. It asks for more to do so, and stops while that padding totals `most_padding`.
class PlacedBlocks final : public BlockSource {
 public:
  static constexpr std::size_t most_padding = std::size_t{16} << 20;

  // `stride` is a power of two.
  PlacedBlocks(std::unique_ptr<BlockSource> source, std::size_t stride) : source_(std::move(source)), stride_(stride) {}

  void* acquire(std::size_t bytes) override;
  void release(void* block, std::size_t bytes) noexcept override;
  void make_room() noexcept override { source_->make_room(); }
  std::unique_ptr<PendingWork> pending_work() noexcept override { return source_->pending_work(); }

 private:
  // 0 for a block that is left where it falls.
  std::size_t padding_for(std::size_t bytes) const;

  std::unique_ptr<BlockSource> source_;
  std::size_t stride_;
  std::size_t padding_ = 0;
  std::unordered_map<void*, void*> start_by_block_;
};

}  // namespace weft::impl
