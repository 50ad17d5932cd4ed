#include <thread>
#include <weft/Base/LockArray.hpp>

namespace weft::impl {

constinit thread_local AtomicHook before_atomic = nullptr;

unsigned host_locks[lock_count];

void wait_for_lock_holder() noexcept {
  if (before_atomic == nullptr) std::this_thread::yield();
}

}  // namespace weft::impl
