// parallel_reduce over a range: scalars, structs, reducers, several results and arrays.
#include <cstdint>

#include "Inputs.hpp"

namespace bench {

template <class T>
void sum(Run& run) {
  const int n = run.size();
  const View<T*> x = inputs<T>(n);
  const auto body = KOKKOS_LAMBDA(int i, T& partial) { partial += x(i); };
  T total{};
  run.time(fenced([&] { parallel_reduce("sum", n, body, Kokkos::Sum<T>(total)); }));
  run.expect(total == T(sum_of_inputs(n)));
}

void maximum(Run& run) {
  const int n = run.size();
  const View<double*> x = inputs<double>(n);
  const auto body = KOKKOS_LAMBDA(int i, double& most) {
    if (x(i) > most) most = x(i);
  };
  double most = 0;
  run.time(fenced([&] { parallel_reduce("max", n, body, Kokkos::Max<double>(most)); }));
  run.expect(most == 6);
}

void location_of_minimum(Run& run) {
  using Reducer = Kokkos::MinLoc<double, int>;
  const int n = run.size();
  const View<double*> x = inputs<double>(n);
  Kokkos::deep_copy(Kokkos::subview(x, n / 3), -1.0);
  const auto body = KOKKOS_LAMBDA(int i, Reducer::value_type& least) {
    if (x(i) >= least.val) return;
    least.val = x(i);
    least.loc = i;
  };
  Reducer::value_type least;
  run.time(fenced([&] { parallel_reduce("minloc", n, body, Reducer(least)); }));
  run.expect(least.loc == n / 3);
}

void three_results(Run& run) {
  const int n = run.size();
  const View<double*> x = inputs<double>(n);
  const auto body = KOKKOS_LAMBDA(int i, double& total, double& squares, double& most) {
    total += x(i);
    squares += x(i) * x(i);
    if (x(i) > most) most = x(i);
  };
  double total = 0, squares = 0, most = 0, expected_squares = 0;
  run.time(fenced([&] { parallel_reduce("moments", n, body, total, squares, Kokkos::Max<double>(most)); }));
  for (int i = 0; i < n; ++i) expected_squares += input(i) * input(i);
  run.expect(total == sum_of_inputs(n) && squares == expected_squares && most == 6);
}

struct ColumnSums {
  using value_type = double[];
  unsigned value_count;
  View<double**> x;

  KOKKOS_FUNCTION void operator()(int i, double* sums) const {
    for (unsigned k = 0; k < value_count; ++k) sums[k] += x(i, k);
  }
  KOKKOS_FUNCTION void init(double* sums) const {
    for (unsigned k = 0; k < value_count; ++k) sums[k] = 0;
  }
  KOKKOS_FUNCTION void join(double* into, const double* from) const {
    for (unsigned k = 0; k < value_count; ++k) into[k] += from[k];
  }
};

template <unsigned Columns>
void column_sums(Run& run) {
  const int n = run.size();
  const ColumnSums body{Columns, View<double**>("x", n, Columns)};
  Kokkos::deep_copy(body.x, 2);
  const View<double*, Kokkos::HostSpace> sums("sums", Columns);
  run.time(fenced([&] { parallel_reduce("columns", n, body, sums); }));
  expect_elements(run, sums, [n](int) { return 2 * n; });
}

const Cases reductions([] {
  add("reduce/double", sum<double>, all_sizes);
  add("reduce/uint8", sum<std::uint8_t>, cached_size);
  add("reduce/int64", sum<std::int64_t>, cached_size);
  add("reduce/float", sum<float>, cached_size);
  add("reduce/complex", sum<Kokkos::complex<double>>, cached_size);
  add("reduce/32_bytes", sum<Quad>, cached_size);
  add("reduce/max", maximum, cached_size);
  add("reduce/minloc", location_of_minimum, cached_size);
  add("reduce/three_results", three_results, {100, 65'537});
  add("reduce/array_of_3", column_sums<3>, {100, 65'537});
  add("reduce/array_of_200", column_sums<200>, {1'001});
});

}  // namespace bench
