// The cases' work, written by hand: in OpenMP, or for CUDA and HIP with the vendor's library where it has the
// algorithm. Each call is complete on return. One that is given no size takes it from Problems.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "Problems.hpp"

namespace twin {

#ifdef WEFT_TWINS_ON_GPU
inline constexpr bool on_gpu = true;
#else
inline constexpr bool on_gpu = false;
#endif

// Zeros. The host's are on huge pages, or pinned if there is a GPU.
using Block = std::shared_ptr<void>;
Block allocate(std::size_t bytes, bool is_on_host);

// Between any two blocks.
void copy(void* to, const void* from, std::size_t bytes);

// Adds 1 to each element in each of so many launches.
void increment(int launches, int* a);
void churn(std::uint32_t* a);
void triad(double* a, const double* b, const double* c);
void triad(float* a, const float* b, const float* c);
double dot(int n, const double* a, const double* b);
double box_sum(const double* u);
int index_of_least(int n, const float* a);
void exclusive_scan(int n, int* out, const int* in);
void transpose(double* to, const double* from);
// Of points with three coordinates, in the default layout.
void squared_norms(double* norm, const double* points);
// Clears `work`, adds 1 to it, and adds it to `kept`.
void accumulate(int n, double* kept, double* work);
void stencil(double* v, const double* u);
void sparse_product(double* y, const int* start, const int* columns, const double* values, const double* x);
void histogram(double* weight);
// Returns the array that has the result.
std::uint32_t* sort(int n, std::uint32_t* keys, std::uint32_t* spare);
void fill_random(double* a);

void chain(int n, unsigned* values);
// `p` has a zero before its n elements, and one after them.
void solve(int n, const double* b, double* x, double* r, double* p, double* q);

// Returns how many it copied.
int copy_odd(int n, int* out, const int* in);
// Sets each sum to the weights of its bin. On the host `copies` has room for each thread's bins.
void scatter(int n, const int* bin, const double* weight, int bins, double* sums, double* copies);

// A hash table with open addressing, in which key 0 marks a free slot.
struct Slot {
  unsigned key;
  int value;
};

KOKKOS_INLINE_FUNCTION unsigned first_slot(unsigned key, unsigned slots) {
  return static_cast<unsigned>((key * std::uint64_t{0x9E3779B97F4A7C15} >> 32) * slots >> 32);
}

KOKKOS_INLINE_FUNCTION unsigned next_slot(unsigned slot, unsigned slots) { return slot + 1 < slots ? slot + 1 : 0; }

KOKKOS_INLINE_FUNCTION int look_up(unsigned key, const Slot* table, unsigned slots) {
  for (unsigned s = first_slot(key, slots); table[s].key != 0; s = next_slot(s, slots))
    if (table[s].key == key) return table[s].value;
  return -1;
}

// Clears the table, and maps each key to its index.
void fill_table(int n, const unsigned* keys, Slot* table, unsigned slots);
void look_up_all(int n, const unsigned* keys, const Slot* table, unsigned slots, int* values);

}  // namespace twin
