// The twins that are the same flat loops on the host and on a GPU.
#include "Launch.hpp"
#include "Twins.hpp"

namespace twin {

void increment(int launches, int* a) {
  for (int k = 0; k < launches; ++k) each_simd(problem::small, TWIN_LAMBDA(int i) { a[i] += 1; });
  finish();
}

void churn(std::uint32_t* a) {
  each(problem::small, TWIN_LAMBDA(int i) { a[i] = problem::churn(i); });
  finish();
}

// It waits for the clearing, as a View's constructor does.
void accumulate(int n, double* kept, double* work) {
  clear(n, work);
  finish();
  each_simd(
      n, TWIN_LAMBDA(int i) {
        work[i] += 1;
        kept[i] += work[i];
      });
  finish();
}

void chain(int n, unsigned* values) {
  for (int link = 0; link < problem::chain_length; ++link)
    each_simd(n, TWIN_LAMBDA(int i) { values[i] = problem::advanced(values[i], link); });
  finish();
}

void solve(int n, const double* b, double* x, double* r, double* p, double* q) {
  each_simd(
      n, TWIN_LAMBDA(int i) {
        x[i] = 0;
        r[i] = p[i + 1] = b[i];
      });
  double residual = dot(n, r, r);
  for (int iteration = 0; iteration < problem::solver_iterations; ++iteration) {
    each_simd(n, TWIN_LAMBDA(int i) { q[i] = problem::tridiagonal(p[i], p[i + 1], p[i + 2]); });
    const double alpha = residual / dot(n, p + 1, q);
    each_simd(
        n, TWIN_LAMBDA(int i) {
          x[i] += alpha * p[i + 1];
          r[i] -= alpha * q[i];
        });
    const double next = dot(n, r, r), beta = next / residual;
    each_simd(n, TWIN_LAMBDA(int i) { p[i + 1] = r[i] + beta * p[i + 1]; });
    residual = next;
  }
  finish();
}

void fill_table(int n, const unsigned* keys, Slot* table, unsigned slots) {
  clear(slots, table);
  each(
      n, TWIN_LAMBDA(int i) {
        for (unsigned s = first_slot(keys[i], slots);; s = next_slot(s, slots)) {
#ifdef WEFT_TWINS_ON_GPU
          const unsigned seen = atomicCAS(&table[s].key, 0U, keys[i]);
#else
          const unsigned seen = __sync_val_compare_and_swap(&table[s].key, 0U, keys[i]);
#endif
          if (seen == 0) table[s].value = i;
          if (seen == 0 || seen == keys[i]) return;
        }
      });
  finish();
}

void look_up_all(int n, const unsigned* keys, const Slot* table, unsigned slots, int* values) {
  each(n, TWIN_LAMBDA(int i) { values[i] = look_up(keys[i], table, slots); });
  finish();
}

}  // namespace twin
