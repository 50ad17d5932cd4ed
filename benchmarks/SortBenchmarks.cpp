// Sorts of random keys at two sizes ten times apart, with the temporary memory that each takes. All are checked.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <weft/Algorithms/Sort.hpp>

extern bool any_was_wrong;

namespace sorting {

using weft::View;

// The most that was allocated at once while this was attached.
struct PeakMemory : weft::Tool {
  std::size_t now = 0, peak = 0;
  void allocated(const weft::MemoryInfo& memory) noexcept override { peak = std::max(peak, now += memory.bytes); }
  void deallocated(const weft::MemoryInfo& memory) noexcept override { now -= memory.bytes; }
};

WEFT_INLINE_FUNCTION std::uint32_t key_of(std::uint32_t index) {
  const std::uint64_t mixed = index * 0x9E3779B97F4A7C15;
  return static_cast<std::uint32_t>((mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9 >> 32);
}

struct Less {
  WEFT_FUNCTION bool operator()(std::uint32_t a, std::uint32_t b) const { return a < b; }
};

enum Method : std::uint8_t { keys_alone, by_key, by_comparator };

void measure(benchmark::State& state, Method method) {
  const auto n = static_cast<int>(state.range());
  const View<std::uint32_t*> keys("keys", n), values("values", n);
  const auto refill = WEFT_LAMBDA(int i) {
    keys(i) = key_of(i);
    values(i) = i;
  };

  PeakMemory memory;
  weft::Tool* const outer = weft::set_tool(&memory);
  for ([[maybe_unused]] auto iteration : state) {
    weft::parallel_for(n, refill);
    weft::fence();
    const weft::Timer timer;
    if (method == keys_alone) weft::sort(keys);
    else if (method == by_key) weft::sort_by_key(keys, values);
    else weft::sort(keys, Less());
    state.SetIterationTime(timer.seconds());
  }
  weft::set_tool(outer);
  state.SetItemsProcessed(n * state.iterations());
  state.counters["temporary_bytes_per_key"] = static_cast<double>(memory.peak) / n;

  int wrong = 0;
  std::int64_t gained = 0;
  const auto check = WEFT_LAMBDA(int i, int& count, std::int64_t& sum) {
    count += (i > 0 && keys(i) < keys(i - 1)) || (method == by_key && keys(i) != key_of(values(i))) ? 1 : 0;
    sum += std::int64_t{keys(i)} - key_of(i);
  };
  weft::parallel_reduce(n, check, wrong, gained);
  if (wrong == 0 && gained == 0) return;
  state.SkipWithError("wrong result");
  any_was_wrong = true;
}

void at_two_sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(1'000'000)->Arg(10'000'000)->UseManualTime()->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(measure, , keys_alone)->Name("sort/weft")->Apply(at_two_sizes);
BENCHMARK_CAPTURE(measure, , by_key)->Name("sort_by_key/weft")->Apply(at_two_sizes);
BENCHMARK_CAPTURE(measure, , by_comparator)->Name("sort_by_comparator/weft")->Apply(at_two_sizes);

}  // namespace sorting
