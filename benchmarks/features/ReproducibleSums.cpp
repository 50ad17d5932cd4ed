// A reproducible sum beside Weft's plain one, with the same body and array.
#include <limits>

#include "../harness/Case.hpp"

namespace bench::reproducible_sums {

// Pairs that cancel, of sizes over 2^20, round a 1.
template <class T>
View<T*> cancelling(int n) {
  const View<T*> x("x", n);
  weft::parallel_for(
      n, WEFT_LAMBDA(int i) {
        const int k = weft::min(i, n - 1 - i);
        const T size = (T(1) + T(k % 1000) / 1000) * T(1 << k % 21);
        x(i) = 2 * i + 1 == n ? T(1) : i == k ? size : -size;
      });
  return x;
}

template <class T>
void array_sum(Run& run) {
  const int n = run.size() + 1;
  const View<const T*> x = cancelling<T>(n);
  const auto body = WEFT_LAMBDA(int i, T& partial) { partial += x(i); };
  T sum = std::numeric_limits<T>::max();
  if (run.is(plain)) run.time([&] { weft::parallel_reduce(n, body, weft::Sum<T>(sum)); });
  else run.time([&] { weft::parallel_reduce(n, body, weft::ReproducibleSum<T>(sum)); });
  // A plain sum loses the 1 to rounding, and stays far below the sum of the sizes.
  run.expect(run.is(plain) ? weft::abs(sum) < T(1e4) * n : sum == 1);
}

const Cases cases([] {
  const auto sizes = {1 << 16, 1 << 26};
  add("features/sum_double", array_sum<double>, sizes, weft_names | plain, "`ReproducibleSum<double>`, or `Sum`");
  add("features/sum_float", array_sum<float>, sizes, weft_names | plain, "`ReproducibleSum<float>`, or `Sum`");
});

}  // namespace bench::reproducible_sums
