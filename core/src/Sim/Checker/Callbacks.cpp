// The functions that a compiler calls under -fsanitize=thread. Weft supplies them in place of the sanitizer's library,
// and so sees each load, store and atomic of the program.
#include <cstdint>
#include <cstring>
#include <weft/Sim/Checker/Accesses.hpp>
#include <weft/Sim/Checker/Reachable.hpp>

namespace weft::impl::sim {
namespace {

void note_order(int order) {
  // g++ may add flags above the low bits.
  if (watching.thread != nullptr && (order & 7) >= __ATOMIC_RELEASE) watching.thread->fence();
}

__extension__ using Word128 = unsigned __int128;

// The other built-ins would need libatomic for a Word128.
template <class Word>
Word swap_if_equal(volatile Word* word, Word expected, Word desired) {
  return __sync_val_compare_and_swap(word, expected, desired);
}

template <class Word>
Word load_atomically(const volatile Word* word) {
  if constexpr (sizeof(Word) <= 8) return __atomic_load_n(word, __ATOMIC_SEQ_CST);
  else return swap_if_equal(const_cast<volatile Word*>(word), Word{0}, Word{0});
}

template <class Word, class Change>
Word change_atomically(volatile Word* word, const Change& change) {
  for (Word seen = load_atomically(word);;) {
    const Word old = seen;
    seen = swap_if_equal(word, old, static_cast<Word>(change(old)));
    if (seen == old) return old;
  }
}

void* allocated_by(void* (*allocate)(std::size_t), std::size_t bytes) {
  void* const data = allocate(bytes);
  if (watching.thread != nullptr && data != nullptr) add_reachable(data, bytes);
  return data;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the compilers and the linker chose these names
#define WEFT_IMPL_CHECK(address, bytes, action) \
  check_access(address_of(address), bytes, Action::action, __builtin_return_address(0))

#define WEFT_IMPL_ACCESS(name, bytes, action) \
  void __tsan_##name##bytes(void* address) { WEFT_IMPL_CHECK(address, bytes, action); }

#define WEFT_IMPL_ACCESSES(bytes)                                 \
  WEFT_IMPL_ACCESS(read, bytes, read)                             \
  WEFT_IMPL_ACCESS(write, bytes, write)                           \
  WEFT_IMPL_ACCESS(unaligned_read, bytes, read)                   \
  WEFT_IMPL_ACCESS(unaligned_write, bytes, write)                 \
  WEFT_IMPL_ACCESS(volatile_read, bytes, volatile_read)           \
  WEFT_IMPL_ACCESS(volatile_write, bytes, atomic_write)           \
  WEFT_IMPL_ACCESS(unaligned_volatile_read, bytes, volatile_read) \
  WEFT_IMPL_ACCESS(unaligned_volatile_write, bytes, atomic_write)

#define WEFT_IMPL_UPDATE(bits, Word, name, action, result)                             \
  Word __tsan_atomic##bits##_##name(volatile Word* word, Word operand, int order) {    \
    note_order(order);                                                                 \
    WEFT_IMPL_CHECK(word, sizeof(Word), action);                                       \
    return change_atomically(word, [&]([[maybe_unused]] Word old) { return result; }); \
  }

#define WEFT_IMPL_COMPARE_EXCHANGE(bits, Word, strength)                                                              \
  int __tsan_atomic##bits##_compare_exchange_##strength(volatile Word* word, Word* expected, Word desired, int order, \
                                                        int /*on_failure*/) {                                         \
    note_order(order);                                                                                                \
    WEFT_IMPL_CHECK(word, sizeof(Word), atomic_update);                                                               \
    const Word wanted = *expected;                                                                                    \
    const Word seen = swap_if_equal(word, wanted, desired);                                                           \
    if (seen != wanted) *expected = seen;                                                                             \
    return seen == wanted;                                                                                            \
  }

#define WEFT_IMPL_ATOMICS(bits, Word)                                                                          \
  Word __tsan_atomic##bits##_load(const volatile Word* word, int /*order*/) {                                  \
    WEFT_IMPL_CHECK(word, sizeof(Word), atomic_read);                                                          \
    return load_atomically(word);                                                                              \
  }                                                                                                            \
  void __tsan_atomic##bits##_store(volatile Word* word, Word value, int order) {                               \
    note_order(order);                                                                                         \
    WEFT_IMPL_CHECK(word, sizeof(Word), atomic_write);                                                         \
    change_atomically(word, [&](Word) { return value; });                                                      \
  }                                                                                                            \
  Word __tsan_atomic##bits##_compare_exchange_val(volatile Word* word, Word expected, Word desired, int order, \
                                                  int /*on_failure*/) {                                        \
    note_order(order);                                                                                         \
    WEFT_IMPL_CHECK(word, sizeof(Word), atomic_update);                                                        \
    return swap_if_equal(word, expected, desired);                                                             \
  }                                                                                                            \
  WEFT_IMPL_COMPARE_EXCHANGE(bits, Word, strong)                                                               \
  WEFT_IMPL_COMPARE_EXCHANGE(bits, Word, weak)                                                                 \
  WEFT_IMPL_UPDATE(bits, Word, exchange, atomic_write, operand)                                                \
  WEFT_IMPL_UPDATE(bits, Word, fetch_add, atomic_update, old + operand)                                        \
  WEFT_IMPL_UPDATE(bits, Word, fetch_sub, atomic_update, old - operand)                                        \
  WEFT_IMPL_UPDATE(bits, Word, fetch_and, atomic_update, (old & operand))                                      \
  WEFT_IMPL_UPDATE(bits, Word, fetch_or, atomic_update, old | operand)                                         \
  WEFT_IMPL_UPDATE(bits, Word, fetch_xor, atomic_update, old ^ operand)                                        \
  WEFT_IMPL_UPDATE(bits, Word, fetch_nand, atomic_update, ~(old & operand))

// A kernel may allocate, and then use what it got. The linker's --wrap sends the calls here; the declarations are weak
// for a program that is linked without it, or that has wrappers of its own.
#define WEFT_IMPL_WRAP_ALLOCATOR(symbol)            \
  [[gnu::weak]] void* __real_##symbol(std::size_t); \
  [[gnu::weak]] void* __wrap_##symbol(std::size_t bytes) { return allocated_by(__real_##symbol, bytes); }

extern "C" {

WEFT_IMPL_ACCESSES(1)
WEFT_IMPL_ACCESSES(2)
WEFT_IMPL_ACCESSES(4)
WEFT_IMPL_ACCESSES(8)
WEFT_IMPL_ACCESSES(16)

WEFT_IMPL_ATOMICS(8, std::uint8_t)
WEFT_IMPL_ATOMICS(16, std::uint16_t)
WEFT_IMPL_ATOMICS(32, std::uint32_t)
WEFT_IMPL_ATOMICS(64, std::uint64_t)
WEFT_IMPL_ATOMICS(128, Word128)

WEFT_IMPL_WRAP_ALLOCATOR(malloc)
WEFT_IMPL_WRAP_ALLOCATOR(_Znwm)
WEFT_IMPL_WRAP_ALLOCATOR(_Znam)
WEFT_IMPL_WRAP_ALLOCATOR(__cxa_allocate_exception)

void __tsan_atomic_thread_fence(int /*order*/) {
  note_order(__ATOMIC_SEQ_CST);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

void __tsan_read_range(void* address, std::size_t bytes) {
  if (bytes > 0) WEFT_IMPL_CHECK(address, bytes, read);
}
void __tsan_write_range(void* address, std::size_t bytes) {
  if (bytes > 0) WEFT_IMPL_CHECK(address, bytes, write);
}
void __tsan_vptr_read(void* address) { WEFT_IMPL_CHECK(address, sizeof(void*), read); }
void __tsan_vptr_update(void* address, void* /*value*/) { WEFT_IMPL_CHECK(address, sizeof(void*), write); }

void* __tsan_memmove(void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return to;
  WEFT_IMPL_CHECK(from, bytes, read);
  WEFT_IMPL_CHECK(to, bytes, write);
  return std::memmove(to, from, bytes);
}
[[gnu::alias("__tsan_memmove")]] void* __tsan_memcpy(void* to, const void* from, std::size_t bytes);

void* __tsan_memset(void* to, int value, std::size_t bytes) {
  if (bytes == 0) return to;
  WEFT_IMPL_CHECK(to, bytes, write);
  return std::memset(to, value, bytes);
}

// Compilers and standard libraries call these too. None tells the checker anything.
#define WEFT_IMPL_IGNORE(name) \
  void __tsan_##name() {}
WEFT_IMPL_IGNORE(init)
WEFT_IMPL_IGNORE(func_entry)
WEFT_IMPL_IGNORE(func_exit)
WEFT_IMPL_IGNORE(atomic_signal_fence)
WEFT_IMPL_IGNORE(ignore_thread_begin)
WEFT_IMPL_IGNORE(ignore_thread_end)
WEFT_IMPL_IGNORE(acquire)
WEFT_IMPL_IGNORE(release)
WEFT_IMPL_IGNORE(mutex_create)
WEFT_IMPL_IGNORE(mutex_destroy)
WEFT_IMPL_IGNORE(mutex_pre_lock)
WEFT_IMPL_IGNORE(mutex_post_lock)
WEFT_IMPL_IGNORE(mutex_pre_unlock)
WEFT_IMPL_IGNORE(mutex_post_unlock)
WEFT_IMPL_IGNORE(mutex_pre_signal)
WEFT_IMPL_IGNORE(mutex_post_signal)

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace weft::impl::sim
