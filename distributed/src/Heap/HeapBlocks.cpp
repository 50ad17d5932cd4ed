#include <algorithm>
#include <vector>
#include <weft/Base/CheckerHooks.hpp>
#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Distributed/Heap/HeapBlocks.hpp>

namespace weft::impl::dist {

HeapBlocks& HeapBlocks::make(char* base, std::size_t bytes) {
  static HeapBlocks* newest = nullptr;
  newest = new HeapBlocks(base, bytes, newest);
  return *newest;
}

void* HeapBlocks::allocate(std::size_t bytes, const Internal* /*ordered_on*/) {
  const std::size_t needed = round_up(std::max(bytes, std::size_t{1}), memory_alignment);
  const std::lock_guard lock(mutex_);
  std::size_t start = first_offset, in_use = 0, widest_gap = 0;
  for (auto next = by_offset_.begin();; ++next) {
    const std::size_t gap = (next == by_offset_.end() ? bytes_ : next->first) - start;
    if (gap >= needed) break;
    widest_gap = std::max(widest_gap, gap);
    if (next == by_offset_.end())
      fail<OutOfMemory>("the symmetric heap has no room for ", bytes, " bytes: ", in_use, " of its ", bytes_,
                        " are in use on some PE, and its widest gap has ", widest_gap, "; raise symmetric_heap_size");
    start = next->first + next->second.bytes;
    in_use += next->second.bytes;
  }
  by_offset_.emplace(start, Block{needed, false});
  return base_ + start;
}

void HeapBlocks::deallocate(void* data) noexcept {
  WEFT_IMPL_TELL_CHECKER(block_freed(data));
  const std::lock_guard lock(mutex_);
  by_offset_.find(static_cast<char*>(data) - base_)->second.is_dropped = true;
}

void HeapBlocks::reclaim(const Communicator& world) {
  std::unique_lock lock(mutex_);
  std::vector<unsigned char> is_dropped;
  is_dropped.reserve(by_offset_.size());
  for (const auto& [offset, block] : by_offset_) is_dropped.push_back(block.is_dropped ? 1 : 0);
  if (is_dropped.empty()) return;
  lock.unlock();
  WEFT_IMPL_MPI(MPI_Allreduce, MPI_IN_PLACE, is_dropped.data(), static_cast<int>(is_dropped.size()), MPI_BYTE, MPI_BAND,
                world.handle());
  lock.lock();
  auto block = by_offset_.begin();
  for (const unsigned char is_free : is_dropped) block = is_free != 0 ? by_offset_.erase(block) : std::next(block);
}

}  // namespace weft::impl::dist
