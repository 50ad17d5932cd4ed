// parallel_scan over a range.
#include <cstdint>

#include "Inputs.hpp"

namespace bench {

template <class T>
void prefix_sums(Run& run) {
  const int n = run.size();
  const View<T*> x = inputs<T>(n), y("y", n);
  const auto body = KOKKOS_LAMBDA(int i, T& partial, bool is_final) {
    if (is_final) y(i) = partial;
    partial += x(i);
  };
  run.time(fenced([&] { parallel_scan("scan", n, body); }));
  expect_elements(run, y, sum_of_inputs);
}

void compact(Run& run) {
  const int n = run.size();
  const View<int*> x = inputs<int>(n), kept("kept", (n + 6) / 7);
  const auto body = KOKKOS_LAMBDA(int i, int& count, bool is_final) {
    if (x(i) != 0) return;
    if (is_final) kept(count) = i;
    ++count;
  };
  int count = 0;
  run.time(fenced([&] { parallel_scan("compact", n, body, count); }));
  run.expect(count == (n + 6) / 7);
  expect_elements(run, kept, [](int i) { return 7 * i; });
}

const Cases scans([] {
  add("scan/double", prefix_sums<double>, all_sizes);
  add("scan/float", prefix_sums<float>, {1'000'003});
  add("scan/int32", prefix_sums<std::int32_t>, {1'000'003});
  add("scan/int64", prefix_sums<std::int64_t>, {1'000'003});
  add("scan/compact", compact, {1'000'003});
});

}  // namespace bench
