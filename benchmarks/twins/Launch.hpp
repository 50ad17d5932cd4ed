// How the twins run a flat loop, and wait for it.
#pragma once

#include <cstddef>
#include <stdexcept>

#include "Problems.hpp"

#ifdef WEFT_TWINS_ON_GPU

#ifdef __HIP__
#include <hip/hip_runtime.h>
#define TWIN_RUNTIME(name) hip##name
#else
#define TWIN_RUNTIME(name) cuda##name
#endif
#define TWIN_LAMBDA [=] __device__

namespace twin {

inline void check(TWIN_RUNTIME(Error_t) status) {
  if (status != TWIN_RUNTIME(Success)) throw std::runtime_error(TWIN_RUNTIME(GetErrorString)(status));
}

inline void finish() {
  check(TWIN_RUNTIME(GetLastError)());
  check(TWIN_RUNTIME(StreamSynchronize)(nullptr));
}

template <class Body>
__global__ void each_kernel(int n, Body body) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) body(i);
}

template <class Body>
void each(int n, Body body) {
  each_kernel<<<(n + 255) / 256, 256>>>(n, body);
}

template <class Body>
void each_simd(int n, Body body) {
  each(n, body);
}

template <class T>
void clear(int n, T* a) {
  check(TWIN_RUNTIME(MemsetAsync)(a, 0, n * sizeof(T), nullptr));
}

}  // namespace twin

#else

#ifdef _OPENMP
#include <omp.h>
#define TWIN_OMP(clauses) _Pragma(#clauses)
#else
#define TWIN_OMP(clauses)
#endif
#define TWIN_LAMBDA [=]

namespace twin {

#ifndef _OPENMP
inline int omp_get_max_threads() { return 1; }
inline int omp_get_num_threads() { return 1; }
inline int omp_get_thread_num() { return 0; }
#endif

inline void finish() {}

template <class Body>
void each(int n, Body body) {
  TWIN_OMP(omp parallel for firstprivate(body))
  for (int i = 0; i < n; ++i) body(i);
}

// For a body that can be vectorised.
template <class Body>
void each_simd(int n, Body body) {
  TWIN_OMP(omp parallel for simd firstprivate(body))
  for (int i = 0; i < n; ++i) body(i);
}

template <class T>
void clear(int n, T* a) {
  each_simd(n, [=](int i) { a[i] = T{}; });
}

}  // namespace twin

#endif
