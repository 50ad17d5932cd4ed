#include <algorithm>
#include <thread>
#include <utility>
#include <weft/Atomics/LockArray.hpp>
#include <weft/Base/Fork.hpp>

namespace weft::impl {

constinit thread_local AtomicHook before_atomic = nullptr;

#ifdef WEFT_ENABLE_SIM
AtomicHook OneTurn::begin() {
  before_atomic();
  return std::exchange(before_atomic, +[] {});
}

void OneTurn::end(AtomicHook hook) noexcept { before_atomic = hook; }
#endif

unsigned host_locks[lock_count];

namespace {
// Their holders are not in the child.
[[maybe_unused]] const bool locks_are_freed_by_forks =
    call_around_forks(nullptr, nullptr, [] { std::ranges::fill(host_locks, 0); });
}  // namespace

void wait_for_lock_holder() noexcept {
  if (before_atomic == nullptr) std::this_thread::yield();
}

}  // namespace weft::impl
