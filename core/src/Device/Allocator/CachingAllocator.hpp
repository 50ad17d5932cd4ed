#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <weft/Device/Description.hpp>
#include <weft/Process/MemoryKind.hpp>
#include <weft/Settings/Settings.hpp>

namespace weft::impl {

// The work that was queued when a block was freed, and so may still use it.
class PendingWork {
 public:
  virtual ~PendingWork() = default;
  // Whether it is all finished, apart from what is queued on `ordered_on` (which may be null).
  virtual bool is_finished(const Internal* ordered_on) = 0;
  virtual void wait() noexcept = 0;
  // Whether it may also cover work that was queued later, which may be waiting for the thread that allocates.
  virtual bool covers_later_work() const { return false; }
};

// Where a CachingAllocator gets its blocks.
class BlockSource {
 public:
  virtual ~BlockSource() = default;
  // Null when the memory has run out.
  virtual void* acquire(std::size_t bytes) = 0;
  virtual void release(void* block, std::size_t bytes) noexcept = 0;
  // Called when the memory has run out, to free what others cache of it.
  virtual void make_room() noexcept {}
  // Null when there is none.
  virtual std::unique_ptr<PendingWork> pending_work() noexcept { return nullptr; }
};

// Keeps freed blocks, up to a limit in bytes, and hands one out again once no pending work can disturb its new user.
// That may be one somewhat larger than was asked for, and the excess counts against the limit.
class CachingAllocator final : public MemoryResource {
 public:
  // `name` is the memory's, for messages and tools; by default, that of the memory space.
  CachingAllocator(MemoryKind kind, std::unique_ptr<BlockSource> source, const char* name = nullptr);
  CachingAllocator(const CachingAllocator&) = delete;
  CachingAllocator& operator=(const CachingAllocator&) = delete;
  ~CachingAllocator() override;

  void* allocate(std::size_t bytes, const Internal* ordered_on) override;
  void deallocate(void* data) noexcept override;

  MemoryKind kind() const { return kind_; }
  const char* name() const { return name_; }

  // The limit starts at 0, which turns the cache off.
  void set_limit(std::size_t bytes) noexcept;
  void empty() noexcept;
  // Empties the cache, unless another thread is using the allocator.
  void try_empty() noexcept;
  // Takes the limit from the settings, if they give one.
  void configure(const InitializationSettings& settings, std::size_t default_limit);

  runtime::AllocatorStatistics statistics() const;
  // Starts the peak and the counts afresh.
  void reset_statistics();
  // What a block that is in use counts for.
  std::size_t bytes_of(void* data) const;
  // Whether the address is in a block that is in use. It does not wait: while another thread is here, it says no.
  bool surely_holds(const void* address) const;

 private:
  struct Block {
    void* data;
    std::size_t bytes;
    std::unique_ptr<PendingWork> pending;
  };
  using Blocks = std::list<Block>;

  struct Use {
    std::size_t bytes, excess;
  };

  void* reuse(std::size_t bytes, const Internal* ordered_on);
  void note_use(void* data, Use use);
  // Leaves the block alone if the host has no memory to list it.
  bool try_to_cache(Block& block) noexcept;
  void trim_to(std::size_t bytes) noexcept;
  void release(Block& block) noexcept;

  MemoryKind kind_;
  const char* name_;
  std::unique_ptr<BlockSource> source_;
  mutable std::mutex mutex_;
  std::size_t limit_ = 0;
  std::size_t bytes_in_use_ = 0;
  std::size_t bytes_cached_ = 0;
  std::size_t excess_in_use_ = 0;
  std::size_t peak_bytes_ = 0;
  std::uint64_t allocations_ = 0;
  std::uint64_t cache_hits_ = 0;
  std::map<void*, Use, std::less<>> in_use_;
  Blocks cached_;  // oldest first
  std::multimap<std::size_t, Blocks::iterator> cached_by_size_;
};

}  // namespace weft::impl
