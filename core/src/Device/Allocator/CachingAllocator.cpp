#include <algorithm>
#include <cstdint>
#include <weft/Base/CheckerHooks.hpp>
#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Device/Allocator/CachingAllocator.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Process/Deferral.hpp>

namespace weft::impl {

CachingAllocator::CachingAllocator(MemoryKind kind, std::unique_ptr<BlockSource> source, const char* name)
    : kind_(kind), name_(name != nullptr ? name : memory_name(kind)), source_(std::move(source)) {}

CachingAllocator::~CachingAllocator() { trim_to(0); }

void* CachingAllocator::allocate(std::size_t bytes, const Internal* ordered_on) {
  refuse_in_callback("allocating");
  const std::lock_guard lock(mutex_);
  if (bytes <= PTRDIFF_MAX / 2) {
    const std::size_t rounded = round_up(std::max<std::size_t>(bytes, 1), memory_alignment);
    // The host can touch the other kinds at once, whatever is queued, so a stream's order does not protect them.
    if (void* const data = reuse(rounded, kind_ == MemoryKind::device ? ordered_on : nullptr)) {
      WEFT_IMPL_TELL_CHECKER(block_taken(data, bytes));
      return data;
    }
    void* data = source_->acquire(rounded);
    if (data == nullptr) {
      trim_to(0);
      source_->make_room();
      data = source_->acquire(rounded);
    }
    if (data != nullptr) {
      try {
        note_use(data, {rounded, 0});
      } catch (...) {
        source_->release(data, rounded);
        throw;
      }
      WEFT_IMPL_TELL_CHECKER(block_taken(data, bytes));
      return data;
    }
  }
  fail<OutOfMemory>("out of ", name_, " memory: ", bytes, " bytes were asked for, with ", bytes_in_use_,
                    " bytes in use");
}

void* CachingAllocator::reuse(std::size_t bytes, const Internal* ordered_on) {
  const std::size_t largest = bytes + bytes / 8;
  // A loop that frees and allocates without a fence would otherwise take a new block for each kernel in the queue.
  int busy_blocks_to_skip = 8;
  for (auto fit = cached_by_size_.lower_bound(bytes); fit != cached_by_size_.end() && fit->first <= largest; ++fit) {
    Block& block = *fit->second;
    if (block.pending && !block.pending->is_finished(ordered_on)) {
      if (busy_blocks_to_skip-- > 0) continue;
      if (block.pending->covers_later_work()) break;
      block.pending->wait();
    }
    void* const data = block.data;
    note_use(data, {block.bytes, block.bytes - bytes});
    ++cache_hits_;
    bytes_cached_ -= block.bytes;
    cached_.erase(fit->second);
    cached_by_size_.erase(fit);
    return data;
  }
  return nullptr;
}

void CachingAllocator::note_use(void* data, Use use) {
  in_use_.emplace(data, use);
  bytes_in_use_ += use.bytes;
  excess_in_use_ += use.excess;
  peak_bytes_ = std::max(peak_bytes_, bytes_in_use_);
  ++allocations_;
}

void CachingAllocator::deallocate(void* data) noexcept {
  // The work that is being captured may use the block at every submission.
  if (is_capturing_graph() && try_defer_release([this, data] { deallocate(data); })) return;
  const std::lock_guard lock(mutex_);
  WEFT_IMPL_TELL_CHECKER(block_freed(data));
  const Use use = in_use_.extract(data).mapped();
  Block block{data, use.bytes, source_->pending_work()};
  bytes_in_use_ -= use.bytes;
  excess_in_use_ -= use.excess;
  if (block.bytes + excess_in_use_ > limit_ || !try_to_cache(block)) release(block);
}

bool CachingAllocator::try_to_cache(Block& block) noexcept try {
  trim_to(limit_ - excess_in_use_ - block.bytes);
  Blocks newest(1);
  // Ahead of its equals: the block freed last is the likeliest to be in the processor's caches.
  cached_by_size_.emplace_hint(cached_by_size_.lower_bound(block.bytes), block.bytes, newest.begin());
  bytes_cached_ += block.bytes;
  newest.front() = std::move(block);
  cached_.splice(cached_.end(), newest);
  return true;
} catch (const std::bad_alloc&) {
  return false;
}

void CachingAllocator::trim_to(std::size_t bytes) noexcept {
  // The list of many small blocks would take more memory than they do.
  constexpr std::size_t most_blocks = 16384;
  while (bytes_cached_ > bytes || cached_.size() >= most_blocks) {
    Block& oldest = cached_.front();
    cached_by_size_.erase(std::prev(cached_by_size_.upper_bound(oldest.bytes)));
    bytes_cached_ -= oldest.bytes;
    release(oldest);
    cached_.pop_front();
  }
}

void CachingAllocator::release(Block& block) noexcept {
  if (block.pending) block.pending->wait();
  source_->release(block.data, block.bytes);
}

void CachingAllocator::set_limit(std::size_t bytes) noexcept {
  const std::lock_guard lock(mutex_);
  limit_ = bytes;
  trim_to(bytes);
}

void CachingAllocator::empty() noexcept {
  const std::lock_guard lock(mutex_);
  trim_to(0);
}

void CachingAllocator::try_empty() noexcept {
  if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) trim_to(0);
}

void CachingAllocator::configure(const InitializationSettings& settings, std::size_t default_limit) {
  if (settings.has_allocation_cache() && !settings.get_allocation_cache()) return set_limit(0);
  set_limit(settings.has_allocation_cache_limit() ? settings.get_allocation_cache_limit() : default_limit);
}

runtime::AllocatorStatistics CachingAllocator::statistics() const {
  const std::lock_guard lock(mutex_);
  return {bytes_in_use_, peak_bytes_, bytes_cached_, limit_, allocations_, cache_hits_};
}

void CachingAllocator::reset_statistics() {
  const std::lock_guard lock(mutex_);
  peak_bytes_ = bytes_in_use_;
  allocations_ = cache_hits_ = 0;
}

std::size_t CachingAllocator::bytes_of(void* data) const {
  const std::lock_guard lock(mutex_);
  return in_use_.at(data).bytes;
}

bool CachingAllocator::surely_holds(const void* address) const {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return false;
  const auto next = in_use_.upper_bound(address);
  if (next == in_use_.begin()) return false;
  const auto& [data, use] = *std::prev(next);
  return std::less<const void*>()(address, static_cast<const char*>(data) + use.bytes);
}

}  // namespace weft::impl
