// Fails each driver call and each allocation of each step in turn. KIND.STEPOnSPACE is one such sweep.
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdio>
#include <cstdlib>
#include <future>
#include <map>
#include <string>
#include <weft/DeviceRuntime.hpp>

#include "Faults.hpp"
#include "FaultyHeap.hpp"
#include "Steps.hpp"

namespace weft::test::faults {
namespace {

struct Tally {
  int surfaced = 0, absorbed = 0;

  void print(const std::string& of) const {
    std::printf("%s: %d faults injected, %d surfaced, %d absorbed\n", of.c_str(), surfaced + absorbed, surfaced,
                absorbed);
  }
};

class Totals final : public testing::Environment {
 public:
  static inline std::map<std::string, Tally> by_kind;

  static void count(const Kind& kind, Outcome outcome) {
    ++(outcome == Outcome::surfaced ? by_kind[kind.name].surfaced : by_kind[kind.name].absorbed);
  }

 private:
  void TearDown() override {
    Tally all;
    for (const auto& [kind, tally] : by_kind) {
      if (by_kind.size() > 1) tally.print(kind);
      all = {all.surfaced + tally.surfaced, all.absorbed + tally.absorbed};
    }
    all.print("In all");
  }
};

// Empties every cache and workspace, so that the next run makes all its calls again. It throws if a block or a stream
// is still in use.
void reset_devices() {
  for (const runtime::Platform& platform : runtime::Platform::all())
    for (int id = 0; id < platform.device_count(); ++id) platform.device(id).reset();
}

struct Held {
  int of_driver;
  long of_heap;
  std::size_t host_space_bytes;
};

struct Trial {
  Outcome outcome;
  Held held;
};

Trial run_trial(const Kind& kind, int number, const Step& step) {
  faulty_heap().is_watched = true;
  const Outcome outcome = run_with_fault(kind, number, step.has_profiler, step.run);
  if (outcome == Outcome::absorbed) step.run();
  reset_devices();
  const auto host = runtime::Platform::named("Host").device(0).allocator().statistics();
  faulty_heap().is_watched = false;
  return {outcome, {faulty_driver().resources_held, watched_blocks(), host.bytes_in_use}};
}

void sweep_step(const Kind& kind, const Step& step) {
  if (!is_initialized()) initialize(InitializationSettings().set_sim_devices(2));
  // The first run also makes what lasts as long as the process.
  const Held before = run_trial(kind, -1, step).held;
  ASSERT_STREQ(take_problem(), nullptr);
  for (int number = 0;; ++number) {
    const auto [outcome, held] = run_trial(kind, number, step);
    SCOPED_TRACE("failing number " + std::to_string(number) + ' ' + std::string(faulty_driver().failed_call));
    ASSERT_STREQ(take_problem(), nullptr);
    ASSERT_EQ(held.of_driver, before.of_driver);
    ASSERT_EQ(held.of_heap, before.of_heap);
    ASSERT_EQ(held.host_space_bytes, before.host_space_bytes);
    if (outcome == Outcome::not_reached) {
      EXPECT_GT(number, 0) << "the step has nothing to fail";
      return;
    }
    Totals::count(kind, outcome);
  }
}

// Whether a stream is still busy when a block is freed is a matter of timing, so what a sweep counts must not show it.
TEST(Reset, KeepsNothingOfAStreamThatWasBusyAtAFree) {
  if (!heap_is_replaced()) GTEST_SKIP() << "a sanitizer has the heap";
  if (!is_initialized()) initialize(InitializationSettings().set_sim_devices(2));
  const auto blocks_after_a_free = [](bool is_busy) {
    faulty_heap().is_watched = true;
    {
      const runtime::Stream stream(runtime::Platform::named("Host").device(0));
      std::promise<void> gate;
      if (is_busy) stream.call_back([opened = gate.get_future().share()] { opened.wait(); });
      static_cast<void>(runtime::Buffer(stream.device(), 1));
      gate.set_value();
    }
    reset_devices();
    faulty_heap().is_watched = false;
    return watched_blocks();
  };
  const long after_idle = blocks_after_a_free(false);
  EXPECT_EQ(blocks_after_a_free(true), after_idle);
}

// Above the statuses that sanitizers and GoogleTest exit with.
constexpr int first_outcome_status = 100;

[[noreturn]] void live_and_exit(const Kind& kind, int number) {
  const std::function<void()> life = whole_life;
  faulty_heap().is_watched = true;
  const Outcome outcome = run_with_fault(kind, number, true, life);
  check(faulty_driver().resources_held == 0, "something of the driver's is held after finalize");
  const char* const problem = take_problem();
  if (problem != nullptr) std::fprintf(stderr, "%s\n", problem);
  std::exit(problem != nullptr ? EXIT_FAILURE : first_outcome_status + static_cast<int>(outcome));
}

// The library starts once in a process, so each fault gets a new one.
void sweep_life(const Kind& kind) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  Outcome outcome = Outcome::surfaced;
  const auto read_outcome = [&](int status) {
    if (!WIFEXITED(status) || WEXITSTATUS(status) < first_outcome_status) return false;
    outcome = static_cast<Outcome>(WEXITSTATUS(status) - first_outcome_status);
    if (outcome != Outcome::not_reached) Totals::count(kind, outcome);
    return true;
  };
  for (int number = 0; outcome != Outcome::not_reached; ++number)
    ASSERT_EXIT(live_and_exit(kind, number), read_outcome, "") << "failing number " << number;
}

class Sweep final : public testing::Test {
 public:
  explicit Sweep(std::function<void()> body) : body_(std::move(body)) {}

 private:
  void TestBody() override { body_(); }

  std::function<void()> body_;
};

void add_sweep(const Kind& kind, const std::string& name, const std::function<void()>& body) {
  testing::RegisterTest(kind.name, name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                        [body]() -> testing::Test* { return new Sweep(body); });
}

[[maybe_unused]] const bool are_added = [] {
  faulty_driver();
  testing::AddGlobalTestEnvironment(new Totals);
  for (const Kind& kind : kinds_of_fault()) {
    if (kind.is_on_heap() && !heap_is_replaced()) continue;
    add_sweep(kind, "WholeLife", [&kind] { sweep_life(kind); });
    for (const auto& steps : {core_steps(), library_steps(), device_steps()})
      for (const Step& step : steps)
        if (kind.is_on_heap() || step.space == std::string(Sim::name()))
          add_sweep(kind, step.name + std::string("On") + step.space, [&kind, step] { sweep_step(kind, step); });
  }
  return true;
}();

}  // namespace
}  // namespace weft::test::faults
