// parallel_for over a range: sizes of range, of value and of functor, and costly bodies.
#include <cstdint>

#include "Inputs.hpp"

namespace bench {

template <class T>
void add_arrays(Run& run) {
  const int n = run.size();
  const View<T*> x = inputs<T>(n), y = inputs<T>(n), z("z", n);
  const auto body = KOKKOS_LAMBDA(int i) { z(i) = x(i) + y(i); };
  run.time(fenced([&] { parallel_for("add", n, body); }));
  expect_elements(run, z, [](int i) { return 2 * input(i); });
}

// The coefficients alternate, so that every step is exact.
KOKKOS_INLINE_FUNCTION double polynomial_at(double x) {
  double value = 0;
  for (int k = 0; k < 64; ++k) value = value * x + (k % 2 == 0 ? 1 : -1);
  return value;
}

void polynomial(Run& run) {
  const int n = run.size();
  const View<double*> x = inputs<double>(n), y("y", n);
  const auto body = KOKKOS_LAMBDA(int i) { y(i) = polynomial_at(x(i) > 3 ? 1 : -1); };
  run.time(fenced([&] { parallel_for("polynomial", n, body); }));
  expect_elements(run, y, [](int i) { return input(i) > 3 ? 0 : -64; });
}

// The trace of a 6 x 6 matrix's cube, which keeps 72 numbers alive.
KOKKOS_INLINE_FUNCTION double trace_of_cube(double seed) {
  constexpr int side = 6;
  double matrix[side][side], square[side][side] = {}, trace = 0;
  for (int i = 0; i < side; ++i)
    for (int j = 0; j < side; ++j) matrix[i][j] = seed * (i + 1) + i * i * j;
  for (int i = 0; i < side; ++i)
    for (int k = 0; k < side; ++k)
      for (int j = 0; j < side; ++j) square[i][j] += matrix[i][k] * matrix[k][j];
  for (int i = 0; i < side; ++i)
    for (int k = 0; k < side; ++k) trace += square[i][k] * matrix[k][i];
  return trace;
}

void many_registers(Run& run) {
  const int n = run.size();
  const View<double*> x = inputs<double>(n), y("y", n);
  const auto body = KOKKOS_LAMBDA(int i) { y(i) = trace_of_cube(x(i)); };
  run.time(fenced([&] { parallel_for("registers", n, body); }));
  expect_elements(run, y, [](int i) { return trace_of_cube(input(i)); });
}

template <int Bytes>
struct LookUp {
  static constexpr int entries = (Bytes - sizeof(int*)) / sizeof(int);
  int* out;
  int table[entries];

  KOKKOS_FUNCTION void operator()(int i) const { out[i] = table[i * 31 % entries]; }
};

template <int Bytes>
void large_functor(Run& run) {
  const int n = run.size();
  const View<int*> y("y", n);
  LookUp<Bytes> body{y.data(), {}};
  for (int k = 0; k < body.entries; ++k) body.table[k] = input(k);
  run.time(fenced([&] { parallel_for("look up", n, body); }));
  expect_elements(run, y, [](int i) { return input(i * 31 % LookUp<Bytes>::entries); });
}

// As a class whose members are all its arrays passes itself.
struct ManyViews {
  View<double*> fields[32];

  KOKKOS_FUNCTION void operator()(int i) const { fields[31](i) = fields[0](i) + 1; }
};

void many_views(Run& run) {
  const int n = run.size();
  ManyViews body;
  for (View<double*>& field : body.fields) field = inputs<double>(n);
  run.time(fenced([&] { parallel_for("many views", n, body); }));
  expect_elements(run, body.fields[31], [](int i) { return input(i) + 1; });
}

void rank_8_indexing(Run& run) {
  const int n = run.size();
  const View<double********> x("x", n, 2, 3, 2, 3, 2, 3, 2);
  const View<double*> y("y", n);
  Kokkos::deep_copy(x, 1);
  const auto body = KOKKOS_LAMBDA(int i) {
    double sum = 0;
    for (int a = 0; a < 2; ++a)
      for (int b = 0; b < 3; ++b)
        for (int c = 0; c < 2; ++c)
          for (int d = 0; d < 3; ++d) sum += x(i, a, b, c, d, a, b, c) * x(i, c, d, a, b, c, d, a);
    y(i) = sum;
  };
  run.time(fenced([&] { parallel_for("rank 8", n, body); }));
  expect_elements(run, y, [](int) { return 36; });
}

void gather(Run& run) {
  const int n = run.size();
  const View<double*> x = inputs<double>(n), y("y", n);
  const View<int*> from("from", n);
  parallel_for(n, KOKKOS_LAMBDA(int i) { from(i) = static_cast<int>(i * 7919L % n); });
  const auto body = KOKKOS_LAMBDA(int i) { y(i) = x(from(i)); };
  run.time(fenced([&] { parallel_for("gather", n, body); }));
  expect_elements(run, y, [n](int i) { return input(i * 7919L % n); });
}

void copy(Run& run) {
  const View<double*> x = inputs<double>(run.size()), y("y", run.size());
  run.time(fenced([&] { Kokkos::deep_copy(y, x); }));
  expect_elements(run, y, input);
}

void fill(Run& run) {
  const View<double*> y("y", run.size());
  run.time(fenced([&] { Kokkos::deep_copy(y, 2.5); }));
  expect_elements(run, y, [](int) { return 2.5; });
}

const Cases loops([] {
  add("for/double", add_arrays<double>, all_sizes);
  add("for/uint8", add_arrays<std::uint8_t>, cached_size);
  add("for/uint16", add_arrays<std::uint16_t>, cached_size);
  add("for/float", add_arrays<float>, cached_size);
  add("for/complex", add_arrays<Kokkos::complex<double>>, cached_size);
  add("for/32_bytes", add_arrays<Quad>, cached_size);
  add("for/polynomial", polynomial, cached_size);
  add("for/many_registers", many_registers, cached_size);
  add("for/functor_16_B", large_functor<16>, {1'001});
  add("for/functor_2_KB", large_functor<2048>, {1'001});
  add("for/functor_64_KB", large_functor<65536>, {1'001});
  add("for/32_views", many_views, {1'001});
  add("for/rank_8", rank_8_indexing, {1'001});
  add("for/gather", gather, {1'000'003});
  add("deep_copy/copy", copy, {100, 65'537, 16'777'213});
  add("deep_copy/fill", fill, {100, 65'537, 16'777'213});
});

}  // namespace bench
