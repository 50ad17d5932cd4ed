#include <mutex>
#include <thread>
#include <weft/Base/LockArray.hpp>

namespace weft::impl {
namespace {
constinit std::mutex list_mutex;
constinit LockPointer* newest_pointer = nullptr;
}  // namespace

constinit thread_local AtomicHook before_atomic = nullptr;

unsigned host_locks[lock_count];

void wait_for_lock_holder() noexcept {
  if (before_atomic == nullptr) std::this_thread::yield();
}

constinit std::uint64_t LockPointer::registered_ = 0;

LockPointer::LockPointer(unsigned** device_symbol) : symbol_(device_symbol) {
  const std::lock_guard lock(list_mutex);
  older_ = newest_pointer;
  newest_pointer = this;
  number_ = __atomic_add_fetch(&registered_, 1, __ATOMIC_RELAXED);
}

// A shared library may be unloaded while the program goes on.
LockPointer::~LockPointer() {
  const std::lock_guard lock(list_mutex);
  LockPointer** link = &newest_pointer;
  while (*link != this) link = &(*link)->older_;
  *link = older_;
}

std::uint64_t LockPointer::set_after(std::uint64_t already_set, void (*set)(unsigned** symbol, void* context),
                                     void* context) {
  const std::lock_guard lock(list_mutex);
  for (const LockPointer* each = newest_pointer; each != nullptr && each->number_ > already_set; each = each->older_)
    set(each->symbol_, context);
  return registered_;
}

}  // namespace weft::impl
