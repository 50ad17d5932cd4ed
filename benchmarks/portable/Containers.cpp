// ScatterView and UnorderedMap.
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_UnorderedMap.hpp>
#include <vector>

#include "Inputs.hpp"

namespace bench::containers {

// Weights fall in the bins at random. The time includes clearing and joining the copies.
void scatter_into(Run& run, int bins) {
  const int n = run.size();
  const auto bin = run.array<int>("bin", n);
  const auto weight = run.array<double>("weight", n);
  auto sums = run.array<double>("sums", bins);  // Kokkos does not contribute to a const View
  auto* const copies = on_gpu ? nullptr : run.twin_array<double>(Space().concurrency() * bins);
  parallel_for(n, KOKKOS_LAMBDA(int i) { bin(i) = static_cast<int>(problem::mix(i) % bins); });
  Kokkos::deep_copy(weight, 0.5);
  auto contributions = WEFT_SPELLED(run, weft, Kokkos::Experimental, create_scatter_view(sums));
  const auto body = KOKKOS_LAMBDA(int i) { contributions.access()(bin(i)) += weight(i); };
  const auto work = [&] {
    Kokkos::deep_copy(sums, 0.0);
    contributions.reset_except(sums);
    parallel_for("scatter", n, body);
    WEFT_SPELLED(run, weft, Kokkos::Experimental, contribute(sums, contributions));
  };
  run.time(fenced(work), [&] { twin::scatter(n, bin.data(), weight.data(), bins, sums.data(), copies); });
  std::vector<double> expected(bins);
  for (int i = 0; i < n; ++i) expected[problem::mix(i) % bins] += 0.5;
  expect_elements(run, sums, [&](int b) { return expected[b]; });
}

void scatter(Run& run) { scatter_into(run, run.size() / 16); }
void histogram(Run& run) { scatter_into(run, problem::histogram_bins); }

// Clears a map and fills it to its capacity, then finds every key; one of the two is timed. The twin knows that keys
// are nonzero words, and is half empty.
template <bool TimesFinding>
void fill_and_find(Run& run) {
  const int n = run.size();
  const unsigned slots = 2 * n;
  const auto keys = run.array<unsigned>("keys", n);
  const auto found = run.array<int>("found", n);
  parallel_for(n, KOKKOS_LAMBDA(int i) { keys(i) = problem::mix(i + 1); });
  auto map = WEFT_SPELLED(run, weft, Kokkos, UnorderedMap<unsigned, int>(run.is(by_hand) ? 1 : n));
  auto* const table = run.twin_array<twin::Slot>(slots);

  const auto fill = [&] {
    if (run.is(by_hand)) return twin::fill_table(n, keys.data(), table, slots);
    map.clear();
    parallel_for("insert", n, KOKKOS_LAMBDA(int i) { map.insert(keys(i), i); });
    Kokkos::fence();
  };
  const auto find = [&] {
    if (run.is(by_hand)) return twin::look_up_all(n, keys.data(), table, slots, found.data());
    parallel_for(
        "find", n, KOKKOS_LAMBDA(int i) {
          const auto at = map.find(keys(i));
          found(i) = map.valid_at(at) ? map.value_at(at) : -1;
        });
    Kokkos::fence();
  };
  Kokkos::fence();
  if (TimesFinding) {
    fill();
    run.time(find);
  } else {
    run.time(fill);
    find();
  }
  run.expect_all(n, KOKKOS_LAMBDA(int i) { return found(i) == i; });
}

const Cases cases([] {
  constexpr unsigned versions = both_spellings | by_hand;
  add("containers/scatter", scatter, library_sizes, versions, "`ScatterView`, 16 weights a bin");
  add("containers/histogram", histogram, {problem::large.keys}, versions, "`ScatterView`, 4,096 bins");
  add("containers/map_insert", fill_and_find<false>, library_sizes, versions, "`UnorderedMap::insert`, to capacity");
  add("containers/map_find", fill_and_find<true>, library_sizes, versions, "`UnorderedMap::find`");
});

}  // namespace bench::containers
