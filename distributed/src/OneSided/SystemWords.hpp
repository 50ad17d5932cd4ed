// SystemWords: relaxed atomics on words of 4 and 8 bytes, and a fence, that hold between processes, devices and the
// host. The core's reach only as far as one device.
#pragma once

#include <weft/Atomics/AtomicWord.hpp>

#if defined(__CUDA_ARCH__)
#include <weft/Distributed/Cuda/CudaWords.hpp>
#elif defined(WEFT_IMPL_AMD_PASS)
#include <weft/Distributed/HIP/HipWords.hpp>
#else

namespace weft::impl::dist {

// On a processor, and so on Sim, the core's do reach that far.
struct SystemWords {
  template <class Word>
  WEFT_FUNCTION static Word load(const Word* word) {
    return load_word(word);
  }
  template <class Word>
  WEFT_FUNCTION static void store(Word* word, Word value) {
    store_word(word, value);
  }
  template <class Word>
  WEFT_FUNCTION static Word swap(Word* word, Word value) {
    return exchange_word(word, value);
  }
  template <class Word>
  WEFT_FUNCTION static Word compare_swap(Word* word, Word expected, Word desired) {
    return compare_exchange_word(word, expected, desired);
  }
  template <class Word>
  WEFT_FUNCTION static Word add(Word* word, Word operand) {
    return fetch_by_instruction<AtomicOp::add>(word, operand);
  }
  template <class Word>
  WEFT_FUNCTION static Word bit_and(Word* word, Word operand) {
    return fetch_by_instruction<AtomicOp::bit_and>(word, operand);
  }
  template <class Word>
  WEFT_FUNCTION static Word bit_or(Word* word, Word operand) {
    return fetch_by_instruction<AtomicOp::bit_or>(word, operand);
  }
  template <class Word>
  WEFT_FUNCTION static Word bit_xor(Word* word, Word operand) {
    return fetch_by_instruction<AtomicOp::bit_xor>(word, operand);
  }
  WEFT_FUNCTION static void fence() {
    memory_fence();
#ifdef WEFT_IMPL_THREAD_SANITIZER
    // It cannot see an order that passes through another process, so this word stands for all of them.
    static unsigned other_processes = 0;
    if constexpr (host_memory_order != __ATOMIC_RELAXED) __atomic_fetch_add(&other_processes, 1, host_memory_order);
#endif
  }
};

}  // namespace weft::impl::dist

#endif
