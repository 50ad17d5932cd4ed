// The advice that the profiler draws from times. A slow program spends nearly all of its run on the one thing.
#include <chrono>
#include <thread>
#include <weft/Tools/Advice/TimeAdvisor.hpp>

#include "Advised.hpp"

namespace weft::test::timed {

struct Nothing {
  WEFT_FUNCTION void operator()(int /*i*/) const {}
  WEFT_FUNCTION void operator()(int /*i*/, int& /*partial*/) const {}
};

ADVICE(FencesWithNothingToWaitFor, R"(fence "twice".*nothing to wait for.*200 of its 200 calls.*remove it)",
       "nothing to wait for") {
  for (int step = 0; step < 200; ++step) {
    parallel_for(1, Nothing());
    fence("once");
    if (is_slow) fence("twice");
  }
}

ADVICE(AFenceAfterAReduction, R"(fence\(\).*nothing to wait for)", "nothing to wait for") {
  for (int step = 0, sum = 0; step < 200; ++step) {
    parallel_reduce(1, Nothing(), sum);
    if (is_slow) fence();
  }
}

NO_ADVICE(AFenceAfterAnotherThreads) {
  for (int step = 0; step < 200; ++step) {
    parallel_for(RangePolicy<DefaultHostExecutionSpace>(0, 1), Nothing());
    std::thread([] { fence("other"); }).join();
    fence("own");
  }
}

// Sim's times are not used.
#ifdef WEFT_ENABLE_SIM
using Timed = DefaultHostExecutionSpace;
#else
using Timed = DefaultExecutionSpace;
#endif

ADVICE(CopiesInALoop, R"(the copy "to <- from".*time goes on (copying|transfers).*200 copies of 4.00 MiB)",
       "time goes on") {
  const View<char*, HostSpace> from("from", 4 << 20);
  const View<char*, Timed> to("to", from.size());
  for (int step = 0; step < (is_slow ? 200 : 1); ++step) deep_copy(to, from);
}

ADVICE(AllocationsInALoop, R"(allocation of "work".*500 allocations.*outside the loop)", "time goes on") {
  View<char*, Timed> work;
  for (int step = 0; step < (is_slow ? 500 : 1); ++step) work = View<char*, Timed>("work", 8 << 20);
}

#ifdef WEFT_ENABLE_OPENMP
struct SleepAtTheStart {
  void operator()(int i) const { std::this_thread::sleep_for(std::chrono::milliseconds(i < 20 ? 2 : 0)); }
};

ADVICE(UnevenThreads, R"(kernel "front".*threads have uneven work.*part 1 of 2 .*Schedule<Dynamic>)") {
  for (int step = 0; step < 5; ++step)
    if (is_slow) parallel_for("front", RangePolicy<OpenMP>(0, 100), SleepAtTheStart());
    else parallel_for("front", RangePolicy<OpenMP, Schedule<Dynamic>>(0, 100), SleepAtTheStart());
}

NO_ADVICE(AnUnevenScan) {
  for (int step = 0; step < 5; ++step)
    parallel_scan("front", RangePolicy<OpenMP>(0, 100), [](int i, int&, bool) { SleepAtTheStart()(i); });
}

ADVICE(TinyKernelsOnThreads, R"(kernel "tiny".*launch-bound.*(RangePolicy<Serial>|OMP_WAIT_POLICY))") {
  for (int step = 0; step < 3000; ++step)
    if (is_slow) parallel_for("tiny", RangePolicy<OpenMP>(0, 2), Nothing());
    else parallel_for("tiny", RangePolicy<Serial>(0, 2), Nothing());
}
#endif

#if defined(WEFT_ENABLE_CUDA) || defined(WEFT_ENABLE_HIP)
ADVICE(TinyKernelsOnAGpu, R"(kernel "tiny".*launch-bound.*graph)", "launch-bound") {
  for (int step = 0; step < (is_slow ? 20000 : 10); ++step) parallel_for("tiny", 1, Nothing());
}
#endif

// These are what a GPU or more threads would give.
std::string advice_on(const char* space, int kernels, impl::Nanoseconds each, const impl::ThreadLoad& load = {}) {
  impl::TimeAdvisor advisor;
  impl::Span span;
  span.kind = impl::SpanKind::parallel_for;
  span.where = span.instance.space = space;
  span.iterations = 2;
  span.load = load;
  for (int k = 0; k < kernels; ++k) {
    span.label = k % 3 == 0 ? "rare" : "usual";
    span.start = std::exchange(span.end, span.end + each);
    advisor.add(span);
  }
  return impl::RankedAdvice(advisor.advice(span.end)).text();
}

TEST(Advice, IsGivenOnStretchesOfShortSpansOfAGpu) {
  EXPECT_EQ(
      advice_on("Cuda", 1015, 4000),
      "worst first\n\n1. the kernel \"usual\", with 1 other\n   Problem:  it is launch-bound\n"
      "   Evidence: 1,000 launches in stretches of small kernels took 4.00 ms, 98.5% of the run, or 4.00 us each\n"
      "   Change:   set WEFT_BATCH_LAUNCHES=on, or record the stretch once as a graph and submit that\n");
  EXPECT_NE(advice_on("HIP", 1000, 4000).find("Change:   record the stretch"), std::string::npos);
  EXPECT_EQ(advice_on("Cuda", 1000, 40000), "nothing to change\n");
  EXPECT_EQ(advice_on("Sim", 1000, 4000), "nothing to change\n");
}

TEST(Advice, IsGivenOnFewerIterationsThanThreads) {
  const std::string text = advice_on("OpenMP", 3, 1'000'000, {8, false, 2'000'000, 1'000'000, 0, 2});
  EXPECT_NE(text.find("2 iterations for 8 threads"), std::string::npos) << text;
  EXPECT_EQ(advice_on("OpenMP", 3, 1'000'000, {2, false, 2'000'000, 1'000'000, 0, 2}), "nothing to change\n");
}

#ifdef WEFT_ENABLE_OPENMP
struct ThrowInAScan {
  void operator()(int i, int& partial, bool /*is_final*/) const {
    if (i == 0) throw Error("from the body");
    ++partial;
  }
};

// The other thread waits for the part that throws.
WEFT_PROCESS_TEST(Advice, LetsATimedKernelThrow) {
  const ScopeGuard guard(InitializationSettings().set_profile("advice").set_num_threads(2));
  EXPECT_ERROR(parallel_scan(RangePolicy<OpenMP>(0, 1000), ThrowInAScan()), "from the body");
}
#endif

}  // namespace weft::test::timed
