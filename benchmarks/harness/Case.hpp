// What every benchmark shares: registering a case, timing one of its versions, and checking the result.
#pragma once

#include <benchmark/benchmark.h>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <vector>

#include "../twins/Twins.hpp"

// The call, in Weft's namespace or in Kokkos', as the run's version asks.
#ifdef WEFT_BENCHMARK_HAS_OWN_NAMES
#define WEFT_SPELLED(run, own, kokkos, ...) ((run).is(bench::weft_names) ? own::__VA_ARGS__ : kokkos::__VA_ARGS__)
#else
#define WEFT_SPELLED(run, own, kokkos, ...) kokkos::__VA_ARGS__
#endif

namespace bench {

using Kokkos::parallel_for, Kokkos::parallel_reduce, Kokkos::parallel_scan, Kokkos::View;
using Space = Kokkos::DefaultExecutionSpace;

inline constexpr bool on_gpu = !std::is_same_v<Space, Kokkos::DefaultHostExecutionSpace>;

// The ways to do a case's work. Each is a benchmark, with the same inputs and the same check.
enum Version : std::uint8_t {
  kokkos_names = 1,  // builds against Kokkos too
  weft_names = 2,
  by_hand = 4,  // OpenMP, CUDA, HIP or a vendor's library
  plain = 8,    // Weft without the feature that the case measures
};
inline constexpr unsigned both_spellings = kokkos_names | weft_names;

template <class Predicate>
struct CountFailures {
  Predicate holds;
  KOKKOS_FUNCTION void operator()(int i, int& count) const { count += holds(i) ? 0 : 1; }
};

// One version of a case at one size.
class Run {
 public:
  Run(benchmark::State& state, Version version, int size) : state_(state), version_(version), size_(size) {}

  bool is(Version version) const { return version_ == version; }
  int size() const { return size_; }

  // Zeros. A twin gets memory of its own, so that the library's allocator neither helps nor hinders it.
  template <class AnyView, class... Extents>
  AnyView view(const std::string& label, Extents... extents) {
    if (!is(by_hand)) return AnyView(label, extents...);
    constexpr bool is_on_host = std::is_same_v<typename AnyView::memory_space, Kokkos::HostSpace>;
    blocks_.push_back(twin::allocate(AnyView::required_allocation_size(extents...), is_on_host));
    return AnyView(static_cast<typename AnyView::value_type*>(blocks_.back().get()), extents...);
  }

  template <class T>
  View<T*> array(const std::string& label, int n) {
    return view<View<T*>>(label, n);
  }

  // A work array that only the twin has; null in the other versions.
  template <class T>
  T* twin_array(int n) {
    return is(by_hand) ? array<T>("work", n).data() : nullptr;
  }

  // Says that a call of the work does so many steps, and that the time to report is one step's.
  void count_steps(int steps) { steps_ = steps; }

  // `work()` must be complete on return. It is called once more than is timed, to warm up.
  template <class Work>
  void time(const Work& work) {
    Kokkos::fence();
    work();
    while (state_.KeepRunningBatch(steps_)) work();
  }

  template <class Work, class Twin>
  void time(const Work& work, const Twin& hand_written) {
    if (is(by_hand)) time(hand_written);
    else time(work);
  }

  // `work`, with `prepare` called before it off the clock. For work of 100 microseconds or more.
  template <class Prepare, class Work>
  void time_after(const Prepare& prepare, const Work& work) {
    prepare();
    Kokkos::fence();
    work();
    while (state_.KeepRunningBatch(steps_)) {
      state_.PauseTiming();
      prepare();
      Kokkos::fence();
      state_.ResumeTiming();
      work();
    }
  }

  // Once it has been timed: how many steps the work has done, with the warm-up's.
  int steps_done() const { return static_cast<int>(state_.iterations()) + steps_; }

  // A figure to show beside the time.
  void note(const std::string& name, double value) { state_.counters[name] = value; }

  // Fails the case, and the program, unless it holds.
  void expect(bool is_right);

  // `holds(i)` runs on the device, for each i below n.
  template <class Predicate>
  void expect_all(int n, const Predicate& holds) {
    int failures = 0;
    parallel_reduce("check", n, CountFailures<Predicate>{holds}, failures);
    expect(failures == 0);
  }

 private:
  benchmark::State& state_;
  Version version_;
  int size_, steps_ = 1;
  std::vector<twin::Block> blocks_;
};

// `work`, and then a fence.
template <class Work>
auto fenced(const Work& work) {
  return [work] {
    work();
    Kokkos::fence();
  };
}

// Registers NAME/SIZE/VERSION for each size, and each of the versions that this build has. Tables show the title, if
// there is one, in place of the name.
void add(const std::string& name, void (*body)(Run&), std::initializer_list<int> sizes = {},
         unsigned versions = kokkos_names, const std::string& title = "");

// A file's calls of `add`, which are made as the program starts.
struct Cases {
  explicit Cases(void (*add_all)()) { add_all(); }
};

}  // namespace bench
