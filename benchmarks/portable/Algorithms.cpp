// The standard algorithms: one of each kind that copies, scans, reduces or searches.
#include <Kokkos_StdAlgorithms.hpp>

#include "Inputs.hpp"

#define WEFT_ALGORITHM(run, ...) WEFT_SPELLED(run, weft::algorithms, Kokkos::Experimental, __VA_ARGS__)

namespace bench::algorithms {

using Kokkos::Experimental::begin;

// One of each pair is kept, and a branch predictor cannot tell which.
void select_half(Run& run) {
  const int n = run.size();
  const auto in = run.array<int>("in", n), out = run.array<int>("out", n);
  parallel_for(n, KOKKOS_LAMBDA(int i) { in(i) = i ^ static_cast<int>(problem::mix(i / 2) >> 31); });
  long count = 0;
  run.time([&] { count = WEFT_ALGORITHM(run, copy_if(Space(), in, out, problem::IsOdd())) - begin(out); },
           [&] { count = twin::copy_odd(n, out.data(), in.data()); });
  run.expect(count == n / 2);
  run.expect_all(n, KOKKOS_LAMBDA(int i) { return out(i) == (i < n / 2 ? 2 * i + 1 : 0); });
}

void drop_repeats(Run& run) {
  const int n = run.size();
  const View<int*> in("in", n), out("out", n);
  parallel_for(n, KOKKOS_LAMBDA(int i) { in(i) = i / 4; });
  long count = 0;
  run.time([&] { count = WEFT_ALGORITHM(run, unique_copy(Space(), in, out)) - begin(out); });
  run.expect(count == n / 4);
  run.expect_all(n / 4, KOKKOS_LAMBDA(int i) { return out(i) == i; });
}

void running_sums(Run& run) {
  const int n = run.size();
  const auto in = run.array<int>("in", n), out = run.array<int>("out", n);
  parallel_for(n, KOKKOS_LAMBDA(int i) { in(i) = input(i); });
  run.time(fenced([&] { WEFT_ALGORITHM(run, exclusive_scan(Space(), in, out, 0)); }),
           [&] { twin::exclusive_scan(n, out.data(), in.data()); });
  run.expect_all(n, KOKKOS_LAMBDA(int i) { return out(i) == sum_of_inputs(i); });
}

// Two thirds of the way along is a -1, which is the least.
View<float*> haystack(Run& run) {
  const int n = run.size();
  const auto a = run.array<float>("haystack", n);
  parallel_for(n, KOKKOS_LAMBDA(int i) { a(i) = i == n / 3 * 2 ? -1.0F : static_cast<float>(problem::mix(i) % 1000); });
  return a;
}

void least(Run& run) {
  const auto a = haystack(run);
  long where = 0;
  run.time([&] { where = WEFT_ALGORITHM(run, min_element(Space(), a)) - begin(a); },
           [&] { where = twin::index_of_least(run.size(), a.data()); });
  run.expect(where == run.size() / 3 * 2);
}

void search(Run& run) {
  const auto a = haystack(run);
  long where = 0;
  run.time([&] { where = WEFT_ALGORITHM(run, find(Space(), a, -1.0F)) - begin(a); });
  run.expect(where == run.size() / 3 * 2);
}

const Cases cases([] {
  add("algorithms/copy_if", select_half, library_sizes, both_spellings | by_hand, "`copy_if`, keeping half");
  add("algorithms/unique_copy", drop_repeats, library_sizes, both_spellings, "`unique_copy`, keeping a quarter");
  add("algorithms/exclusive_scan", running_sums, library_sizes, both_spellings | by_hand, "`exclusive_scan`");
  add("algorithms/min_element", least, library_sizes, both_spellings | by_hand, "`min_element`");
  add("algorithms/find", search, library_sizes, both_spellings, "`find`, two thirds along");
});

}  // namespace bench::algorithms
