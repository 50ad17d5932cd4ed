// A histogram and a hash table, written by hand for OpenMP and for GPUs. Each call is complete on return.
#pragma once

#include <algorithm>
#include <cstdint>

#include "Measure.hpp"

namespace twin {

// Open addressing; key 0 marks a free slot.
struct Slot {
  unsigned key;
  int value;
};

WEFT_INLINE_FUNCTION unsigned first_slot(unsigned key, unsigned slots) {
  return static_cast<unsigned>((key * std::uint64_t{0x9E3779B97F4A7C15} >> 32) * slots >> 32);
}

WEFT_INLINE_FUNCTION unsigned next_slot(unsigned slot, unsigned slots) { return slot + 1 < slots ? slot + 1 : 0; }

WEFT_INLINE_FUNCTION int look_up(unsigned key, const Slot* table, unsigned slots) {
  for (unsigned s = first_slot(key, slots); table[s].key != 0; s = next_slot(s, slots))
    if (table[s].key == key) return table[s].value;
  return -1;
}

#ifdef TWIN_RUNTIME

static __global__ void histogram_kernel(int n, const int* bin, const double* weight, double* sums) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&sums[bin[i]], weight[i]);
}

class Histogram {
 public:
  explicit Histogram(int bins) : bins_(bins) {}

  void fill(int n, const int* bin, const double* weight, double* sums) {
    check(TWIN_RUNTIME(MemsetAsync)(sums, 0, bins_ * sizeof(double)));
    histogram_kernel<<<(n + 255) / 256, 256>>>(n, bin, weight, sums);
    finish();
  }

 private:
  int bins_;
};

static __global__ void table_kernel(int n, const unsigned* keys, Slot* table, unsigned slots) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  for (unsigned s = first_slot(keys[i], slots);; s = next_slot(s, slots)) {
    const unsigned seen = atomicCAS(&table[s].key, 0U, keys[i]);
    if (seen == 0) table[s].value = i;
    if (seen == 0 || seen == keys[i]) return;
  }
}

inline void fill_table(int n, const unsigned* keys, Slot* table, unsigned slots) {
  check(TWIN_RUNTIME(MemsetAsync)(table, 0, slots * sizeof(Slot)));
  table_kernel<<<(n + 255) / 256, 256>>>(n, keys, table, slots);
  finish();
}

#else

// Each thread has a copy of the bins.
class Histogram {
 public:
  explicit Histogram(int bins) : bins_(bins), threads_(omp_get_max_threads()), copies_("copies", threads_ * bins_) {}

  void fill(int n, const int* bin, const double* weight, double* sums) {
    double* const copies = copies_.data();
    const long bins = bins_, threads = threads_;
    TWIN_OMP(omp parallel)
    {
      TWIN_OMP(omp for)
      for (long t = 0; t < threads; ++t) {
        double* const mine = copies + t * bins;
        std::fill_n(mine, bins, 0.0);
        for (long i = n * t / threads, last = n * (t + 1) / threads; i < last; ++i) mine[bin[i]] += weight[i];
      }
      TWIN_OMP(omp for nowait)
      for (long b = 0; b < bins; ++b) {
        double sum = 0;
        for (long t = 0; t < threads; ++t) sum += copies[t * bins + b];
        sums[b] = sum;
      }
    }
  }

 private:
  long bins_, threads_;
  View<double*> copies_;  // so that it has the same kind of pages
};

inline void fill_table(int n, const unsigned* keys, Slot* table, unsigned slots) {
  TWIN_OMP(omp parallel for)
  for (unsigned s = 0; s < slots; ++s) table[s] = {};
  TWIN_OMP(omp parallel for)
  for (int i = 0; i < n; ++i) {
    for (unsigned s = first_slot(keys[i], slots);; s = next_slot(s, slots)) {
      const unsigned seen = __sync_val_compare_and_swap(&table[s].key, 0U, keys[i]);
      if (seen == 0) table[s].value = i;
      if (seen == 0 || seen == keys[i]) break;
    }
  }
}

#endif

}  // namespace twin
