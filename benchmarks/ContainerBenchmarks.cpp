// ScatterView and UnorderedMap, each at two sizes ten times apart.
#include <weft/Containers/ScatterView.hpp>
#include <weft/Containers/UnorderedMap.hpp>

#include "ContainerTwins.hpp"
#include "Measure.hpp"

// Different for each i, and never 0.
WEFT_INLINE_FUNCTION unsigned scrambled(unsigned i) {
  const unsigned mixed = (i + 1) * 0x9E3779B1;
  return (mixed ^ mixed >> 15) * 0x85EBCA6B;
}

// Sixteen weights fall in each bin, in no order. The time includes clearing and joining the copies.
void scatter(benchmark::State& state, Version version) {
  const auto bins = static_cast<int>(state.range());
  const int n = 16 * bins;
  const View<int*> bin("bin", n);
  weft::parallel_for(n, WEFT_LAMBDA(int i) { bin(i) = static_cast<int>(i * 2654435761LL % bins); });
  const auto weight = filled(n, 0.5), sums = filled(bins, 0.0);
  const auto contributions = weft::create_scatter_view(sums);
  const auto body = WEFT_LAMBDA(int i) { contributions.access()(bin(i)) += weight(i); };
  const auto portable = [&] {
    weft::deep_copy(sums, 0.0);
    contributions.reset_except(sums);
    weft::parallel_for(n, body);
    weft::contribute(sums, contributions);
  };
  twin::Histogram histogram(bins);
  measure(
      state, version, 12.0 * n, portable, [&] { histogram.fill(n, bin.data(), weight.data(), sums.data()); }, bins,
      WEFT_LAMBDA(int i) { return sums(i) == 8; });
}

// Clears a map, and fills it to its capacity. The twin knows that keys are nonzero words, and is half empty.
void map_insert(benchmark::State& state, Version version) {
  const auto n = static_cast<int>(state.range());
  const View<unsigned*> keys("keys", n);
  weft::parallel_for(n, WEFT_LAMBDA(int i) { keys(i) = scrambled(i); });
  const weft::UnorderedMap<unsigned, int> map(n);
  const auto body = WEFT_LAMBDA(int i) { map.insert(keys(i), i); };
  const auto portable = [&] {
    map.clear();
    weft::parallel_for(n, body);
  };
  const unsigned slots = 2 * n;
  const View<twin::Slot*> table("table", slots);
  measure(
      state, version, 8.0 * n, portable, [&] { twin::fill_table(n, keys.data(), table.data(), slots); }, n,
      WEFT_LAMBDA(int i) {
        if (version == by_hand) return twin::look_up(keys(i), table.data(), slots) == i;
        return map.exists(keys(i)) && map.value_at(map.find(keys(i))) == i;
      });
}

[[maybe_unused]] const bool containers_are_added = [] {
  add("scatter", scatter, {100'000, 1'000'000});
  add("map_insert", map_insert, {1'000'000, 10'000'000});
  return true;
}();
