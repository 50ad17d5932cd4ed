#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <weft/Device/Allocator/CachingAllocator.hpp>

namespace weft::impl {

class DeviceContext;
class OpenStream;

// The host's blocks, of which it locks the pages of those that are copied to and from a GPU enough to repay that. A
// block stays locked while it is cached. A vendor's calls may wait for the device, so they are made while no stream has
// work; a locked block that is released at another time is retired, and freed later.
class PageLocks final : public BlockSource {
 public:
  // Blocks of this size or more must share no page with anything: a vendor refuses a copy that is only partly locked.
  static constexpr std::size_t least_bytes = std::size_t{64} << 10;

  // The time in which a copy uses `bytes` of the host's memory at `data`, which need not be Weft's.
  class Transfer;

  explicit PageLocks(std::unique_ptr<BlockSource> source) : source_(std::move(source)) {}

  void* acquire(std::size_t bytes) override;
  void release(void* block, std::size_t bytes) noexcept override;
  std::unique_ptr<PendingWork> pending_work() noexcept override { return source_->pending_work(); }

  // Nothing is locked outside these two.
  void start(DeviceContext& device, const InitializationSettings& settings);
  void stop() noexcept;

  // If no stream has work.
  void free_retired() noexcept;
  // The next three unlock at once, whatever the device is doing.
  void unlock_all() noexcept;
  // For a block that the program is about to lock itself. Weft does not lock it again.
  void exempt(const void* data) noexcept;
  // A child does not inherit locked pages. Nothing is locked until `after_fork`.
  void before_fork() noexcept;
  void after_fork() noexcept { --forks_under_way_; }

  // With those that are retired.
  std::size_t bytes_locked() const { return bytes_locked_; }

 private:
  struct Block {
    std::size_t bytes;
    std::size_t credit = 0;  // towards the cost of locking it
    int transfers = 0;
    int locked_on = -1;  // the device
    bool is_exempt = false, is_retired = false;
  };
  using Blocks = std::map<char*, Block, std::less<>>;
  using Lock = std::unique_lock<std::mutex>;

  Blocks::iterator find(const void* data);
  bool is_worth_locking(const Block& block) const;
  void lock_pages(Blocks::iterator block, int device);
  // Returns the next. A retired block is freed.
  Blocks::iterator unlock_pages(Blocks::iterator block) noexcept;
  void free_retired(const Lock& held) noexcept;

  std::unique_ptr<BlockSource> source_;
  std::mutex mutex_;
  std::condition_variable transfer_ended_;
  DeviceContext* device_ = nullptr;
  std::size_t limit_ = 0;
  Blocks blocks_;
  std::atomic<std::size_t> bytes_locked_ = 0, retired_ = 0;
  std::atomic<int> forks_under_way_ = 0;
};

class PageLocks::Transfer {
 public:
  // It may wait for the stream, as a copy of pageable memory may. Only the GPU back end's streams count.
  Transfer(PageLocks& locks, const OpenStream& stream, const void* data, std::size_t bytes);
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  ~Transfer();

  bool is_locked() const { return is_locked_; }

 private:
  PageLocks& locks_;
  Block* block_ = nullptr;
  bool is_locked_ = false;
};

}  // namespace weft::impl
