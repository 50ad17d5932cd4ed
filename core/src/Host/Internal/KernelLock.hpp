#pragma once

#include <atomic>
#include <cstdint>

namespace weft::impl {

// What a host instance's kernel holds while it runs. Unlike a std::timed_mutex it costs a launch no call, and tells a
// fence whether it is held.
class KernelLock {
 public:
  bool is_held() const { return state_.load(std::memory_order_acquire) != free; }

  bool try_lock() {
    std::uint32_t seen = free;
    return state_.compare_exchange_strong(seen, held, std::memory_order_acquire);
  }

  // Warns, once in a process, if it takes very long.
  void lock() {
    if (!try_lock()) [[unlikely]]
      lock_after_holder();
  }

  void unlock() noexcept {
    if (state_.exchange(free, std::memory_order_release) == awaited) [[unlikely]]
      wake_one();
  }

  // For the child of a fork, which lacks the holder.
  void reset() noexcept { state_ = free; }

 private:
  static constexpr std::uint32_t free = 0, held = 1, awaited = 2;

  [[gnu::cold]] void lock_after_holder();
  [[gnu::cold]] void wake_one() noexcept;

  std::atomic<std::uint32_t> state_ = free;
};

}  // namespace weft::impl
