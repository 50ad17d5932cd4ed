#include <pthread.h>

#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>

namespace weft::impl {

constinit int forks_since_start = 0;

void watch_for_forks() {
  [[maybe_unused]] static const bool is_watching = call_around_forks(nullptr, nullptr, [] { ++forks_since_start; });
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
