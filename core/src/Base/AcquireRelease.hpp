// A store and a load that order other memory: who loads what was stored sees all that was written before. They cost
// less than memory_fence(), and nothing on x86.
#pragma once

#include <weft/Base/Atomic.hpp>

namespace weft::impl {

WEFT_FORCEINLINE_FUNCTION unsigned load_acquire(const unsigned* word) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
  unsigned value;
  asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(value) : "l"(word) : "memory");
  return value;
#elif defined(__CUDA_ARCH__)
  const unsigned value = load_word(word);
  memory_fence();
  return value;
#elif defined(__HIP_DEVICE_COMPILE__)
  return __hip_atomic_load(word, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT);
#else
  let_others_contend();
  return __atomic_load_n(word, __ATOMIC_ACQUIRE);
#endif
}

WEFT_FORCEINLINE_FUNCTION void store_release(unsigned* word, unsigned value) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
  asm volatile("st.release.gpu.u32 [%0], %1;" : : "l"(word), "r"(value) : "memory");
#elif defined(__CUDA_ARCH__)
  memory_fence();
  store_word(word, value);
#elif defined(__HIP_DEVICE_COMPILE__)
  __hip_atomic_store(word, value, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
#else
  let_others_contend();
  __atomic_store_n(word, value, __ATOMIC_RELEASE);
#endif
}

}  // namespace weft::impl
