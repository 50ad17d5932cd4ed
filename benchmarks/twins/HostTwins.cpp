// The twins in OpenMP.
#include "Launch.hpp"
#include "Twins.hpp"

#ifndef WEFT_TWINS_ON_GPU
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <numeric>
#include <vector>

namespace twin {
namespace {

using problem::large;

// The calling thread's share of n elements.
struct Share {
  explicit Share(long n) : first(static_cast<int>(n * me / all)), last(static_cast<int>(n * (me + 1) / all)) {}
  int me = omp_get_thread_num(), all = omp_get_num_threads(), first, last;
};

template <class T>
void triad_of(T* a, const T* b, const T* c) {
  TWIN_OMP(omp parallel for simd)
  for (int i = 0; i < large.stream; ++i) a[i] = b[i] + T(3) * c[i];
}

}  // namespace

// Blocks start at different offsets in a page, so that they do not collide in the caches.
Block allocate(std::size_t bytes, bool /*is_on_host*/) {
  constexpr std::size_t page = 2 << 20;
  static std::size_t blocks = 0;
  const std::size_t offset = blocks++ % 7 * 4672, rounded = (offset + bytes) / page * page + page;
  Block pages(std::aligned_alloc(page, rounded), std::free);
  if (!pages) throw std::bad_alloc();
  madvise(pages.get(), rounded, MADV_HUGEPAGE);
  clear(static_cast<int>(rounded / sizeof(long)), static_cast<long*>(pages.get()));  // the first touch is parallel
  return {pages, static_cast<char*>(pages.get()) + offset};
}

void copy(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }

void triad(double* a, const double* b, const double* c) { triad_of(a, b, c); }
void triad(float* a, const float* b, const float* c) { triad_of(a, b, c); }

double dot(int n, const double* a, const double* b) {
  double sum = 0;
  TWIN_OMP(omp parallel for simd reduction(+ : sum))
  for (int i = 0; i < n; ++i) sum += a[i] * b[i];
  return sum;
}

double box_sum(const double* u) {
  double sum = 0;
  TWIN_OMP(omp parallel for simd reduction(+ : sum))
  for (int c = 0; c < large.cube * large.cube * large.cube; ++c) sum += u[c];
  return sum;
}

int index_of_least(int n, const float* a) {
  int where = 0;
  TWIN_OMP(omp parallel firstprivate(a))
  {
    int mine = 0;
    float least = a[0];
    TWIN_OMP(omp for nowait)
    for (int i = 0; i < n; ++i) {
      if (a[i] < least) [[unlikely]] {
        least = a[i];
        mine = i;
      }
    }
    TWIN_OMP(omp critical)
    if (least < a[where]) where = mine;
  }
  return where;
}

void exclusive_scan(int n, int* out, const int* in) {
  static std::vector<int> totals(omp_get_max_threads());
  TWIN_OMP(omp parallel)
  {
    const Share share(n);
    const int* __restrict const from = in;
    int* __restrict const to = out;
    totals[share.me] = std::accumulate(from + share.first, from + share.last, 0);
    TWIN_OMP(omp barrier)
    int sum = std::accumulate(totals.begin(), totals.begin() + share.me, 0);
    for (int i = share.first; i < share.last; ++i) {
      to[i] = sum;
      sum += from[i];
    }
  }
}

void transpose(double* to, const double* from) {
  constexpr int n = large.square, tile = 40;
  static_assert(n % tile == 0);
  TWIN_OMP(omp parallel for collapse(2))
  for (int j0 = 0; j0 < n; j0 += tile)
    for (int i0 = 0; i0 < n; i0 += tile)
      for (int j = j0; j < j0 + tile; ++j)
        for (int i = i0; i < i0 + tile; ++i) to[j * n + i] = from[i * n + j];
}

void squared_norms(double* norm, const double* points) {
  TWIN_OMP(omp parallel for simd)
  for (long i = 0; i < large.stream / 4; ++i) {
    const double* const p = points + 3 * i;
    norm[i] = p[0] * p[0] + p[1] * p[1] + p[2] * p[2];
  }
}

void stencil(double* v, const double* u) {
  constexpr int n = large.cube;
  TWIN_OMP(omp parallel for collapse(2))
  for (int i = 1; i < n - 1; ++i) {
    for (int j = 1; j < n - 1; ++j) {
      const double* const in = u + (i * n + j) * n;
      double* const out = v + (i * n + j) * n;
      TWIN_OMP(omp simd)
      for (int k = 1; k < n - 1; ++k)
        out[k] = in[k - n * n] + in[k + n * n] + in[k - n] + in[k + n] + in[k - 1] + in[k + 1] - 6 * in[k];
    }
  }
}

// Weft has g++ align loops to 64 bytes. Running through that padding in every row would cost this one a quarter more.
#ifndef __clang__
[[gnu::optimize("align-loops=16")]]
#endif
void sparse_product(double* y, const int* start, const int* columns, const double* values, const double* x) {
  TWIN_OMP(omp parallel for)
  for (int r = 0; r < large.rows; ++r) {
    double sum = 0;
    for (int e = start[r]; e < start[r + 1]; ++e) sum += values[e] * x[columns[e]];
    y[r] = sum;
  }
}

void histogram(double* weight) {
  TWIN_OMP(omp parallel for)
  for (int i = 0; i < large.keys; ++i) {
    TWIN_OMP(omp atomic)
    weight[problem::mix(i) % problem::histogram_bins] += 1.0;
  }
}

// A radix sort, one byte a pass.
std::uint32_t* sort(int n, std::uint32_t* keys, std::uint32_t* spare) {
  static std::vector<int> counts(256 * omp_get_max_threads());
  TWIN_OMP(omp parallel)
  {
    const Share share(n);
    std::uint32_t *from = keys, *to = spare;
    for (int shift = 0; shift < 32; shift += 8, std::swap(from, to)) {
      int next[256] = {};
      for (int i = share.first; i < share.last; ++i) ++next[from[i] >> shift & 255];
      std::copy_n(next, 256, &counts[256 * share.me]);
      TWIN_OMP(omp barrier)
      for (int digit = 0, offset = 0; digit < 256; ++digit)
        for (int t = 0; t < share.all; offset += counts[256 * t++ + digit])
          if (t == share.me) next[digit] = offset;
      for (int i = share.first; i < share.last; ++i) to[next[from[i] >> shift & 255]++] = from[i];
      TWIN_OMP(omp barrier)
    }
  }
  return keys;
}

// One xorshift stream a thread.
void fill_random(double* a) {
  TWIN_OMP(omp parallel)
  {
    std::uint64_t state = 0x9e3779b97f4a7c15U * (omp_get_thread_num() + 1);
    TWIN_OMP(omp for)
    for (int i = 0; i < large.stream; ++i) {
      state ^= state << 13;
      state ^= state >> 7;
      state ^= state << 17;
      a[i] = static_cast<double>(static_cast<std::int64_t>(state >> 11)) * 0x1p-53;
    }
  }
}

int copy_odd(int n, int* out, const int* in) {
  static std::vector<int> counts(omp_get_max_threads());
  TWIN_OMP(omp parallel)
  {
    const Share share(n);
    counts[share.me] = std::count_if(in + share.first, in + share.last, problem::IsOdd());
    TWIN_OMP(omp barrier)
    const int before = std::accumulate(counts.begin(), counts.begin() + share.me, 0);
    std::copy_if(in + share.first, in + share.last, out + before, problem::IsOdd());
  }
  return std::accumulate(counts.begin(), counts.end(), 0);
}

void scatter(int n, const int* bin, const double* weight, int bins, double* sums, double* copies) {
  TWIN_OMP(omp parallel)
  {
    const Share share(n);
    double* const mine = copies + static_cast<long>(share.me) * bins;
    std::fill_n(mine, bins, 0.0);
    for (int i = share.first; i < share.last; ++i) mine[bin[i]] += weight[i];
    TWIN_OMP(omp barrier)
    TWIN_OMP(omp for nowait)
    for (int b = 0; b < bins; ++b) {
      double sum = 0;
      for (long t = 0; t < share.all; ++t) sum += copies[t * bins + b];
      sums[b] = sum;
    }
  }
}

}  // namespace twin
#endif
