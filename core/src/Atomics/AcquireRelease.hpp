// A store and a load that order other memory: who loads what was stored sees all that was written before. They cost
// less than memory_fence(), and nothing on x86.
#pragma once

#include <weft/Atomics/Atomic.hpp>

namespace weft::impl {

WEFT_FORCEINLINE_FUNCTION unsigned load_acquire(const unsigned* word) {
#if defined(__CUDA_ARCH__)
  unsigned value;
  asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(value) : "l"(word) : "memory");
  return value;
#elif defined(WEFT_IMPL_AMD_PASS)
  return __hip_atomic_load(word, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT);
#else
  let_others_contend();
  return __atomic_load_n(word, __ATOMIC_ACQUIRE);
#endif
}

WEFT_FORCEINLINE_FUNCTION void store_release(unsigned* word, unsigned value) {
#if defined(__CUDA_ARCH__)
  asm volatile("st.release.gpu.u32 [%0], %1;" : : "l"(word), "r"(value) : "memory");
#elif defined(WEFT_IMPL_AMD_PASS)
  __hip_atomic_store(word, value, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
#else
  let_others_contend();
  __atomic_store_n(word, value, __ATOMIC_RELEASE);
#endif
}

}  // namespace weft::impl
