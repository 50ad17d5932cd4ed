#include <mutex>
#include <thread>
#include <weft/Base/LockArray.hpp>

namespace weft::impl {
namespace {
constinit std::mutex list_mutex;
}

constinit thread_local AtomicHook before_atomic = nullptr;

unsigned host_locks[lock_count];

void wait_for_lock_holder() {
  if (before_atomic == nullptr) std::this_thread::yield();
}

constinit LockPointer* LockPointer::unset_ = nullptr;

LockPointer::LockPointer(unsigned** device_symbol) : symbol_(device_symbol) {
  const std::lock_guard lock(list_mutex);
  next_ = unset_;
  __atomic_store_n(&unset_, this, __ATOMIC_RELEASE);
}

// A shared library may be unloaded before any kernel is launched.
LockPointer::~LockPointer() {
  const std::lock_guard lock(list_mutex);
  LockPointer** link = &unset_;
  while (*link != nullptr && *link != this) link = &(*link)->next_;
  if (*link == this) __atomic_store_n(link, next_, __ATOMIC_RELEASE);
}

void LockPointer::set_all(void (*set)(unsigned** symbol, void* context), void* context) {
  const std::lock_guard lock(list_mutex);
  while (unset_ != nullptr) {
    set(unset_->symbol_, context);
    __atomic_store_n(&unset_, unset_->next_, __ATOMIC_RELEASE);
  }
}

}  // namespace weft::impl
