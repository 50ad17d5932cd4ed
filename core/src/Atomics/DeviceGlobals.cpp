#include <mutex>
#include <weft/Atomics/DeviceGlobals.hpp>
#include <weft/Base/Fork.hpp>

namespace weft::impl {

// These have external linkage. Where two shared libraries each hold a copy of this code, its own files register through
// that copy, and both copies must keep one list.
constinit std::mutex globals_list_mutex;
constinit RegisteredGlobals* newest_globals = nullptr;

constinit std::uint64_t RegisteredGlobals::count_ = 0;

RegisteredGlobals::RegisteredGlobals(DeviceSymbol symbol) : symbol_(symbol) {
  const std::lock_guard lock(globals_list_mutex);
  older_ = newest_globals;
  newest_globals = this;
  number_ = __atomic_add_fetch(&count_, 1, __ATOMIC_RELAXED);
}

// A shared library may be unloaded while the program goes on.
RegisteredGlobals::~RegisteredGlobals() {
  if (is_forked()) return;
  const std::lock_guard lock(globals_list_mutex);
  RegisteredGlobals** link = &newest_globals;
  while (*link != this) link = &(*link)->older_;
  *link = older_;
}

std::uint64_t RegisteredGlobals::set_after(std::uint64_t already_set, void (*set)(DeviceSymbol symbol, void* context),
                                           void* context) {
  const std::lock_guard lock(globals_list_mutex);
  for (const auto* each = newest_globals; each != nullptr && each->number_ > already_set; each = each->older_)
    set(each->symbol_, context);
  return count_;
}

}  // namespace weft::impl
