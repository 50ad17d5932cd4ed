#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <weft/Base/Integer.hpp>
#include <weft/Device/Allocator/HostMemory.hpp>
#include <weft/Device/Allocator/PageLocks.hpp>
#include <weft/Device/OpenStream.hpp>

namespace weft::impl {
namespace {

// Costs and gains are in bytes of a copy. On an H100, locking and unlocking take about as long as locked pages save on
// 2 MiB and most of the block. So a block of 16 MiB is locked for its first copy, and one of 1 MiB for its third.
constexpr std::size_t least_bytes_that_gain = std::size_t{16} << 10, gain_of_any_copy = std::size_t{128} << 10;
std::size_t cost_of_locking(std::size_t bytes) { return (std::size_t{2} << 20) + bytes / 8 * 7; }

std::span<char> pages_of(char* data, std::size_t bytes) {
  const std::size_t before = reinterpret_cast<std::uintptr_t>(data) % page_bytes();
  return {data - before, round_up(before + bytes, page_bytes())};
}

}  // namespace

void* PageLocks::acquire(std::size_t bytes) {
  const Lock lock(mutex_);
  free_retired(lock);
  void* const data = source_->acquire(bytes);
  try {
    if (data != nullptr && bytes >= least_bytes && device_ != nullptr)
      blocks_.emplace(static_cast<char*>(data), Block{bytes});
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it stays pageable
  }
  return data;
}

void PageLocks::release(void* block, std::size_t bytes) noexcept {
  const Lock lock(mutex_);
  const auto known = bytes >= least_bytes ? blocks_.find(static_cast<char*>(block)) : blocks_.end();
  if (known != blocks_.end() && known->second.locked_on >= 0) {
    known->second.is_retired = true;
    ++retired_;
    return free_retired(lock);
  }
  if (known != blocks_.end()) blocks_.erase(known);
  source_->release(block, bytes);
}

void PageLocks::start(DeviceContext& device, const InitializationSettings& settings) {
  const Lock lock(mutex_);
  // Modest, because a node may run a process for each of its GPUs.
  const std::size_t by_default = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) / 16 * page_bytes();
  limit_ = settings.has_page_lock_limit() ? settings.get_page_lock_limit() : by_default;
  device_ = &device;
}

void PageLocks::stop() noexcept {
  unlock_all();
  const Lock lock(mutex_);
  device_ = nullptr;
}

PageLocks::Blocks::iterator PageLocks::find(const void* data) {
  const auto after = blocks_.upper_bound(static_cast<const char*>(data));
  if (after == blocks_.begin()) return blocks_.end();
  const auto block = std::prev(after);
  return std::less<const void*>()(data, block->first + block->second.bytes) ? block : blocks_.end();
}

bool PageLocks::is_worth_locking(const Block& block) const {
  return block.locked_on < 0 && !block.is_exempt && block.credit >= cost_of_locking(block.bytes) &&
         block.bytes <= limit_ - bytes_locked_ && block.transfers == 0 && forks_under_way_ == 0;
}

void PageLocks::lock_pages(Blocks::iterator block, int device) {
  const std::span<char> pages = pages_of(block->first, block->second.bytes);
  // The system has no more, or the program has locked the block itself. To ask again would cost each copy.
  block->second.is_exempt = !device_->driver().lock_pages(device, pages.data(), pages.size());
  if (block->second.is_exempt) return;
  block->second.locked_on = device;
  bytes_locked_ += block->second.bytes;
}

PageLocks::Blocks::iterator PageLocks::unlock_pages(Blocks::iterator block) noexcept {
  auto& [data, state] = *block;
  if (state.locked_on < 0 || !device_->driver().unlock_pages(state.locked_on, pages_of(data, state.bytes).data()))
    return std::next(block);
  state.locked_on = -1;
  state.credit = 0;
  bytes_locked_ -= state.bytes;
  if (!state.is_retired) return std::next(block);
  --retired_;
  source_->release(data, state.bytes);
  return blocks_.erase(block);
}

void PageLocks::free_retired() noexcept {
  if (retired_ > 0) free_retired(Lock(mutex_));
}

void PageLocks::free_retired(const Lock& /*held*/) noexcept {
  if (retired_ == 0 || device_ == nullptr) return;
  device_->streams().try_while_idle([this] {
    for (auto block = blocks_.begin(); block != blocks_.end();)
      block = block->second.is_retired ? unlock_pages(block) : std::next(block);
  });
}

void PageLocks::unlock_all() noexcept {
  Lock lock(mutex_);
  if (device_ == nullptr || bytes_locked_ == 0) return;
  transfer_ended_.wait(lock, [this] {
    return std::ranges::none_of(
        blocks_, [](const auto& each) { return each.second.locked_on >= 0 && each.second.transfers > 0; });
  });
  for (auto block = blocks_.begin(); block != blocks_.end();) block = unlock_pages(block);
}

void PageLocks::exempt(const void* data) noexcept {
  Lock lock(mutex_);
  const auto block = find(data);
  if (block == blocks_.end() || device_ == nullptr) return;
  Block& state = block->second;
  state.is_exempt = true;
  transfer_ended_.wait(lock, [&] { return state.locked_on < 0 || state.transfers == 0; });
  unlock_pages(block);
}

void PageLocks::before_fork() noexcept {
  ++forks_under_way_;
  unlock_all();
}

PageLocks::Transfer::Transfer(PageLocks& locks, const OpenStream& stream, const void* data, std::size_t bytes)
    : locks_(locks) {
  if (!stream.driver().is_of_backend()) return;
  Lock lock(locks.mutex_);
  const auto block = locks.find(data);
  if (block == locks.blocks_.end()) return;
  if (bytes >= least_bytes_that_gain) block->second.credit += bytes + gain_of_any_copy;
  if (locks.is_worth_locking(block->second)) {
    lock.unlock();
    stream.finish();
    lock.lock();
    const auto lock_it = [&] { locks.lock_pages(block, stream.device().id()); };
    if (locks.is_worth_locking(block->second)) locks.device_->streams().try_while_idle(std::cref(lock_it));
  }
  block_ = &block->second;
  ++block_->transfers;
  is_locked_ = block_->locked_on >= 0;
}

PageLocks::Transfer::~Transfer() {
  if (block_ == nullptr) return;
  const Lock lock(locks_.mutex_);
  if (--block_->transfers == 0) locks_.transfer_ended_.notify_all();
  locks_.free_retired(lock);
}

}  // namespace weft::impl
