// Compare-and-swap on 16 bytes, for the processors that have it.
#pragma once

#include <type_traits>
#include <weft/Atomics/AtomicWord.hpp>

namespace weft::impl {

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
#define WEFT_IMPL_CUDA_DOUBLE_WORD
#elif !defined(WEFT_IMPL_DEVICE_PASS) && defined(__x86_64__)
#define WEFT_IMPL_X86_DOUBLE_WORD
#endif

#if defined(WEFT_IMPL_CUDA_DOUBLE_WORD) || defined(WEFT_IMPL_X86_DOUBLE_WORD)
template <class T>
inline constexpr bool is_double_word = sizeof(T) == 16 && alignof(T) == 16 && std::is_trivially_copyable_v<T>;
#else
template <class T>
inline constexpr bool is_double_word = false;
#endif

struct alignas(16) DoubleWord {
  unsigned long long low, high;
};

// The result may be torn.
WEFT_FORCEINLINE_FUNCTION DoubleWord guess_double_word(const DoubleWord* words) {
#ifdef WEFT_IMPL_X86_DOUBLE_WORD
  // In one piece: gathering two words into a vector register through the stack stalls for as long as the swap takes.
  using Vector [[gnu::vector_size(16), gnu::may_alias]] = unsigned long long;
  return __builtin_bit_cast(DoubleWord, Vector(*reinterpret_cast<const volatile Vector*>(words)));
#else
  return {load_word(&words->low), load_word(&words->high)};
#endif
}

// Returns the old contents. Only for a processor on which some type is a double word.
WEFT_FORCEINLINE_FUNCTION DoubleWord compare_exchange_double_word([[maybe_unused]] DoubleWord* words,
                                                                  DoubleWord expected,
                                                                  [[maybe_unused]] DoubleWord desired) {
#if defined(WEFT_IMPL_CUDA_DOUBLE_WORD)
  expected = atomicCAS(words, expected, desired);
#elif defined(WEFT_IMPL_X86_DOUBLE_WORD)
  // The built-in would need -mcx16, or a call into libatomic.
  let_others_contend();
  asm volatile("lock cmpxchg16b %0"
               : "+m"(*words), "+a"(expected.low), "+d"(expected.high)
               : "b"(desired.low), "c"(desired.high)
               : "cc", "memory");
#endif
  return expected;
}

// Replaces the object with `change(old)`, and returns the old value.
template <class T, class Change>
WEFT_FORCEINLINE_FUNCTION T fetch_and_change_double_word(T* address, const Change& change) {
  auto* const words = reinterpret_cast<DoubleWord*>(address);
  for (DoubleWord expected = guess_double_word(words);;) {
    T old;
    __builtin_memcpy(static_cast<void*>(&old), &expected, sizeof old);
    const T changed = change(old);
    DoubleWord desired;
    __builtin_memcpy(&desired, static_cast<const void*>(&changed), sizeof desired);
    const DoubleWord seen = compare_exchange_double_word(words, expected, desired);
    if (seen.low == expected.low && seen.high == expected.high) return old;
    expected = seen;
  }
}

}  // namespace weft::impl
