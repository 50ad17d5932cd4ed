// The benchmarks' kernels, written by hand for OpenMP. Each is complete on return.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#ifdef _OPENMP
#include <omp.h>
#define TWIN_OMP(clauses) _Pragma(#clauses)
#else
#define TWIN_OMP(clauses)
inline int omp_get_max_threads() { return 1; }
#endif

namespace twin {

inline void triad(int n, double* a, const double* b, const double* c) {
  TWIN_OMP(omp parallel for simd)
  for (int i = 0; i < n; ++i) a[i] = b[i] + 3 * c[i];
}

inline double dot(int n, const double* a, const double* b) {
  double sum = 0;
  TWIN_OMP(omp parallel for simd reduction(+ : sum))
  for (int i = 0; i < n; ++i) sum += a[i] * b[i];
  return sum;
}

inline void exclusive_scan(int n, int* out, const int* in) {
  const int parts = omp_get_max_threads();
  const auto edge = [=](int part) { return static_cast<int>(static_cast<long>(n) * part / parts); };
  static std::vector<int> totals(parts);
  TWIN_OMP(omp parallel)
  {
    TWIN_OMP(omp for)
    for (int part = 0; part < parts; ++part) {
      int sum = 0;
      for (int i = edge(part), last = edge(part + 1); i < last; ++i) sum += in[i];
      totals[part] = sum;
    }
    TWIN_OMP(omp for nowait)
    for (int part = 0; part < parts; ++part) {
      int sum = 0;
      for (int earlier = 0; earlier < part; ++earlier) sum += totals[earlier];
      for (int i = edge(part), last = edge(part + 1); i < last; ++i) {
        const int x = in[i];
        out[i] = sum;
        sum += x;
      }
    }
  }
}

inline void transpose(int n, double* to, const double* from) {
  constexpr int tile = 64;
  TWIN_OMP(omp parallel for collapse(2))
  for (int j0 = 0; j0 < n; j0 += tile)
    for (int i0 = 0; i0 < n; i0 += tile)
      for (int j = j0; j < std::min(j0 + tile, n); ++j)
        for (int i = i0; i < std::min(i0 + tile, n); ++i) to[j * n + i] = from[i * n + j];
}

inline void clear(int n, double* a) {
  TWIN_OMP(omp parallel for simd)
  for (int i = 0; i < n; ++i) a[i] = 0;
}

}  // namespace twin
