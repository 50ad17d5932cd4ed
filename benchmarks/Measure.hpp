// What the benchmark files share: timing a kernel or its hand-written twin, and checking the result.
#pragma once

#include <benchmark/benchmark.h>

#include <string>
#include <weft/Core.hpp>

#if defined(WEFT_ENABLE_CUDA) || defined(WEFT_ENABLE_HIP)
#include "GpuTwins.hpp"
#else
#include "HostTwins.hpp"
#endif

using weft::View;

enum Version : bool { with_weft, by_hand };

inline bool any_was_wrong = false;

template <class Check>
struct CountWrong {
  Check is_right;
  WEFT_FUNCTION void operator()(int i, int& count) const { count += is_right(i) ? 0 : 1; }
};

// `is_right(i)` must hold for each i below `checks`.
template <class Portable, class Twin, class Check>
void measure(benchmark::State& state, Version version, double bytes, const Portable& portable, const Twin& twin,
             int checks, const Check& is_right) {
  weft::fence();
  for ([[maybe_unused]] auto iteration : state) {
    if (version == by_hand) {
      twin();
    } else {
      portable();
      weft::fence();
    }
  }
  state.SetBytesProcessed(static_cast<std::int64_t>(bytes) * state.iterations());

  int wrong = 0;
  weft::parallel_reduce(checks, CountWrong<Check>{is_right}, wrong);
  if (wrong > 0) state.SkipWithError("wrong result");
  any_was_wrong = any_was_wrong || wrong > 0;
}

template <class T>
View<T*> filled(int n, T value) {
  const View<T*> view("filled", n);
  weft::deep_copy(view, value);
  return view;
}

inline void add(const std::string& name, void (*kernel)(benchmark::State&, Version), std::initializer_list<int> sizes) {
  for (const int size : sizes)
    for (const Version version : {with_weft, by_hand})
      benchmark::RegisterBenchmark((name + (version == by_hand ? "/by_hand" : "/weft")).c_str(), kernel, version)
          ->Arg(size)
          ->UseRealTime()
          ->Unit(benchmark::kMicrosecond);
}
