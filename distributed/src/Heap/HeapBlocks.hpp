// The Views in a heap. All PEs make the same allocations and reclaim the same blocks, so offsets are the same on all.
#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <weft/Distributed/Job/Mpi.hpp>
#include <weft/Process/MemoryKind.hpp>

namespace weft::impl::dist {

class HeapBlocks final : public MemoryResource {
 public:
  // No View begins where the heap does, so Sim's checker can tell the two apart.
  static constexpr std::size_t first_offset = memory_alignment;

  // It is never destroyed, since Views may be dropped after finalize.
  static HeapBlocks& make(char* base, std::size_t bytes);

  // Takes the lowest gap that fits.
  void* allocate(std::size_t bytes, const Internal* ordered_on) override;
  // Only notes that this PE has dropped the block: others may still use it.
  void deallocate(void* data) noexcept override;
  // Collective. Frees the blocks that every PE has dropped.
  void reclaim(const Communicator& world);

 private:
  struct Block {
    std::size_t bytes;
    bool is_dropped;
  };

  HeapBlocks(char* base, std::size_t bytes, HeapBlocks* older) : base_(base), bytes_(bytes), older_(older) {}

  char* base_;
  std::size_t bytes_;
  [[maybe_unused]] HeapBlocks* older_;  // keeps them all in sight of leak checkers
  std::mutex mutex_;
  std::map<std::size_t, Block> by_offset_;
};

}  // namespace weft::impl::dist
