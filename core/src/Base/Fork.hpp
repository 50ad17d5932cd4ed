// What a process may do after `fork`. It has none of its parent's threads, so it leaves all that it inherited as it is,
// and works on the host with the one thread that it has.
#pragma once

namespace weft::impl {

// How many forks lie between this process and the one that started Weft.
extern int forks_since_start;

inline bool is_forked() { return forks_since_start != 0; }

// Starts that count.
void watch_for_forks();

// In place of deleting something inherited. It stays reachable, so leak checkers leave it out.
void abandon(const void* inherited) noexcept;

[[noreturn]] void throw_forked(const char* what);

// `what` is a noun phrase.
inline void refuse_if_forked(const char* what) {
  if (is_forked()) [[unlikely]]
    throw_forked(what);
}

// As pthread_atfork; any may be null. Returns true, to initialise a variable with.
bool call_around_forks(void (*before)(), void (*in_parent)(), void (*in_child)());

// Keeps other threads out of a mutex during a fork, so that the child finds what it guards whole. Its holders must wait
// for nothing else.
template <auto GetMutex>
bool hold_across_forks() {
  const auto unlock = [] { GetMutex().unlock(); };
  return call_around_forks([] { GetMutex().lock(); }, unlock, unlock);
}

}  // namespace weft::impl
