#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>
#include <weft/Base/Message.hpp>
#include <weft/Host/Internal/KernelLock.hpp>

namespace weft::impl {

void KernelLock::lock_after_holder() {
  using Clock = std::chrono::steady_clock;
  constexpr timespec longest_sleep{1, 0};
  static constinit std::atomic<bool> has_warned = false;
  const Clock::time_point end_of_patience = Clock::now() + std::chrono::seconds(30);
  // Having waited, it cannot know whether others still do.
  while (state_.exchange(awaited, std::memory_order_acquire) != free) {
    syscall(SYS_futex, &state_, FUTEX_WAIT_PRIVATE, awaited, &longest_sleep);
    // Nothing tells a thread that it works for the kernel which it would wait for.
    if (is_held() && Clock::now() >= end_of_patience && !has_warned.exchange(true))
      warn(
          "a thread has waited 30 s for a host kernel. If that kernel started the thread, as by an OpenMP region in "
          "its body, the wait never ends: there, use another instance, and fence only that");
  }
}

void KernelLock::wake_one() noexcept { syscall(SYS_futex, &state_, FUTEX_WAKE_PRIVATE, 1); }

}  // namespace weft::impl
