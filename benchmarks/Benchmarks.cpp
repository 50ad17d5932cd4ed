// Each kernel as an application writes it, beside a hand-written twin on the same arrays. Both are checked.
#include <cstdio>

#include "Measure.hpp"

void triad(benchmark::State& state, Version version) {
  const auto n = static_cast<int>(state.range());
  const auto a = filled(n, 0.0), b = filled(n, 1.0), c = filled(n, 2.0);
  const auto body = WEFT_LAMBDA(int i) { a(i) = b(i) + 3 * c(i); };
  measure(
      state, version, 24.0 * n, [&] { weft::parallel_for(n, body); },
      [&] { twin::triad(n, a.data(), b.data(), c.data()); }, n, WEFT_LAMBDA(int i) { return a(i) == 7; });
}

void dot(benchmark::State& state, Version version) {
  const auto n = static_cast<int>(state.range());
  const auto a = filled(n, 2.0), b = filled(n, 3.0);
  const View<double, weft::SharedHostPinnedSpace> sum("sum");
  const auto body = WEFT_LAMBDA(int i, double& partial) { partial += a(i) * b(i); };
  measure(
      state, version, 16.0 * n, [&] { weft::parallel_reduce(n, body, sum()); },
      [&] { sum() = twin::dot(n, a.data(), b.data()); }, 1, WEFT_LAMBDA(int) { return sum() == 6.0 * n; });
}

void scan(benchmark::State& state, Version version) {
  const auto n = static_cast<int>(state.range());
  const auto in = filled(n, 2), out = filled(n, -1);
  const auto body = WEFT_LAMBDA(int i, int& partial, bool is_final) {
    const int x = in(i);
    if (is_final) out(i) = partial;
    partial += x;
  };
  measure(
      state, version, 8.0 * n, [&] { weft::parallel_scan(n, body); },
      [&] { twin::exclusive_scan(n, out.data(), in.data()); }, n, WEFT_LAMBDA(int i) { return out(i) == 2 * i; });
}

void transpose(benchmark::State& state, Version version) {
  const auto n = static_cast<int>(state.range());
  const View<double**, weft::LayoutRight> from("from", n, n);
  const View<double**, weft::LayoutLeft> to("to", n, n);
  weft::parallel_for(n * n, WEFT_LAMBDA(int i) { from.data()[i] = i; });
  measure(
      state, version, 16.0 * n * n, [&] { weft::deep_copy(to, from); },
      [&] { twin::transpose(n, to.data(), from.data()); }, n * n, WEFT_LAMBDA(int i) { return to(i / n, i % n) == i; });
}

void triad_with_temporary(const View<double*>& result, const View<double*>& b) {
  const View<double*> work("work", b.size());
  weft::parallel_for(b.size(), WEFT_LAMBDA(int i) { result(i) = b(i) + 3 * work(i); });
}

// The twin keeps its work array, and only clears it.
void temporary(benchmark::State& state, Version version) {
  const auto n = static_cast<int>(state.range());
  const auto kept = filled(n, 9.0), result = filled(n, 0.0), b = filled(n, 1.0);
  const auto portable = [&] { triad_with_temporary(result, b); };
  const auto hand_written = [&] {
    twin::clear(n, kept.data());
    twin::triad(n, result.data(), b.data(), kept.data());
  };
  measure(state, version, 32.0 * n, portable, hand_written, n, WEFT_LAMBDA(int i) { return result(i) == 1; });
}

int main(int argc, char** argv) try {
  const weft::ScopeGuard guard(argc, argv);
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("back_end", weft::DefaultExecutionSpace::name());

  constexpr bool on_gpu = !weft::SpaceAccessibility<weft::DefaultExecutionSpace, weft::HostSpace>::accessible;
  const auto lengths = {1000, 1 << 17, on_gpu ? 1 << 27 : 1 << 24};
  add("triad", triad, lengths);
  add("dot", dot, lengths);
  add("scan", scan, lengths);
  add("temporary", temporary, {1000, 1 << 17});
  add("transpose", transpose, {300, on_gpu ? 8192 : 3000});
  benchmark::RunSpecifiedBenchmarks();
  return any_was_wrong ? 1 : 0;
} catch (const weft::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
