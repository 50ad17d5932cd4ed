// copy_if, at two sizes ten times apart.
#include <weft/Algorithms/StdAlgorithms.hpp>

#include "AlgorithmTwins.hpp"
#include "Measure.hpp"

struct IsOdd {
  WEFT_FUNCTION bool operator()(int x) const { return (x & 1) != 0; }
};

// One of each pair is kept, and a branch predictor cannot tell which.
void select_half(benchmark::State& state, Version version) {
  const auto n = static_cast<int>(state.range());
  const auto in = filled(n, 0), out = filled(n, -1);
  weft::parallel_for(
      n, WEFT_LAMBDA(int i) {
        const unsigned mixed = i / 2 * 0x9E3779B1;
        in(i) = i ^ static_cast<int>((mixed ^ mixed >> 15) * 0x85EBCA6B >> 31);
      });
  const View<int, weft::SharedHostPinnedSpace> count("count");
  const auto portable = [&] {
    const auto last = weft::algorithms::copy_if(weft::DefaultExecutionSpace(), in, out, IsOdd());
    count() = static_cast<int>(last - weft::algorithms::begin(out));
  };
  measure(
      state, version, 6.0 * n, portable, [&] { count() = twin::copy_if(n, out.data(), in.data(), IsOdd()); }, n,
      WEFT_LAMBDA(int i) { return count() == n / 2 && out(i) == (i < n / 2 ? 2 * i + 1 : -1); });
}

[[maybe_unused]] const bool algorithms_are_added = [] {
  add("copy_if", select_half, {2'000'000, 20'000'000});
  return true;
}();
