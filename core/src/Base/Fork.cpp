#include <pthread.h>

#include <atomic>
#include <new>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>

namespace weft::impl {

constinit int forks_since_start = 0;

void watch_for_forks() {
  [[maybe_unused]] static const bool is_watching = call_around_forks(nullptr, nullptr, [] { ++forks_since_start; });
}

void abandon(const void* inherited) noexcept {
  struct Entry {
    const void* object;
    Entry* older;
  };
  static constinit std::atomic<Entry*> newest = nullptr;
  if (auto* const entry = new (std::nothrow) Entry{inherited, nullptr}) entry->older = newest.exchange(entry);
}

void throw_forked(const char* what) {
  fail(what, " cannot be used in a process that was forked after weft::initialize. Use HostSpace and a host execution ",
       "space there, or fork first");
}

bool call_around_forks(void (*before)(), void (*in_parent)(), void (*in_child)()) {
  if (pthread_atfork(before, in_parent, in_child) != 0) throw std::bad_alloc();
  return true;
}

}  // namespace weft::impl
