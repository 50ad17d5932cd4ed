// One-sided operations made by a host thread, on either heap. Any number of threads may call these.
#pragma once

#include <cstddef>
#include <cstring>
#include <weft/Distributed/OneSided/Tables.hpp>
#include <weft/Process/Shape.hpp>

namespace weft::impl::dist {

void count_on_host(Operation operation, std::size_t bytes);
ContextId new_host_context();
const int* host_node_pes();

void move_on_host(const Target& target, const Move& move, Share share);
// Returns the old value, or if `fetches` is false anything.
Word64 update_on_host(const Target& target, void* word, const Update& update, bool fetches);
// Reads a word of this PE's own heap, for a loop that waits on it and has been round `polls` times.
Word64 poll_on_host(const void* word, std::size_t bytes, unsigned polls);
void* mapped_on_host(const void* symmetric, int pe);
// Does what the proxy has to do, or else yields.
void serve_on_host();
void fence_on_host(ContextId context);
void quiet_on_host(ContextId context);

// One word may be a flag that is being set meanwhile, so it is read in one load too.
template <class Word>
bool try_copy_word(void* to, const void* from, std::size_t bytes) {
  if (bytes != sizeof(Word) || reinterpret_cast<std::uintptr_t>(from) % sizeof(Word) != 0) return false;
  const Word word = __atomic_load_n(static_cast<const Word*>(from), host_memory_order);
  if (!try_put_word(to, &word, sizeof word)) std::memcpy(to, &word, sizeof word);
  return true;
}

inline void copy_on_host(void* to, const void* from, std::size_t bytes) {
  if (try_copy_word<Word64>(to, from, bytes) || try_copy_word<Word32>(to, from, bytes)) return;
  if (!try_put_word(to, from, bytes)) std::memmove(to, from, bytes);
}

[[noreturn]] void throw_bad_pe(const char* call, int pe, int n_pes);
[[noreturn]] void throw_outside_heap(const void* address, std::size_t bytes, bool in_kernel);
[[noreturn]] void throw_misaligned(const void* word, std::size_t bytes);
[[noreturn]] void throw_unequal_extents(const Shape& symmetric, const Shape& local);

}  // namespace weft::impl::dist
