// Dispatch from several host threads, from inside other parallel code, and with unusual thread counts.
#include <sched.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "Support.hpp"

#ifdef WEFT_ENABLE_OPENMP
#include <omp.h>
#endif

namespace weft::test {

// Whether the sum of `values` comes out of teams of several threads that use scratch at both levels.
template <class Space>
bool teams_sum_to(const View<long*, Space>& values, long expected) {
  constexpr int league = 7;
  const int size = std::min(Space::impl_is_gpu ? 40 : 2, Space().concurrency());
  long sum = 0;
  parallel_reduce(
      TeamPolicy<Space>(league, size).set_scratch_size(0, PerTeam(8)).set_scratch_size(1, PerTeam(values.size() * 8)),
      WEFT_LAMBDA(const typename TeamPolicy<Space>::member_type& team, long& partial) {
        const View<long, Space> of_team(team.team_scratch(0));
        const View<long*, Space> reversed(team.team_scratch(1), values.size());
        const int count = (values.extent_int(0) + league - 1 - team.league_rank()) / league;
        parallel_for(TeamThreadRange(team, count),
                     [&](int i) { reversed(count - 1 - i) = values(i * league + team.league_rank()); });
        team.team_barrier();
        parallel_reduce(TeamThreadRange(team, count), [&](int i, long& mine) { mine += reversed(i); }, of_team);
        single(PerTeam(team), [&] { partial += of_team(); });
      },
      sum);
  return sum == expected;
}

// Whether a for, a reduction, a scan and a team kernel all give the right answer.
template <class Space>
bool dispatches_rightly(int size) {
  const RangePolicy<Space> policy(0, size);
  const View<long*, Space> values(view_alloc(Space(), "values"), size);
  parallel_for(policy, WEFT_LAMBDA(int i) { values(i) += 3; });
  long total = 0;
  parallel_scan(
      policy,
      WEFT_LAMBDA(int i, long& sum, bool is_final) {
        sum += values(i);
        if (is_final) values(i) = sum;
      },
      total);
  long sum = 0;
  parallel_reduce(policy, WEFT_LAMBDA(int i, long& partial) { partial += values(i); }, sum);
  return total == 3L * size && sum == 3L * size * (size + 1) / 2 && teams_sum_to(values, sum);
}

WEFT_TEST(HostThreads, ShareOneInstance) {
  std::vector<int> right(8);
  {
    std::vector<std::jthread> threads;
    threads.reserve(8);
    for (int t = 0; t < 8; ++t)
      threads.emplace_back([&right, t] {
        for (int round = 0; round < 10; ++round) right[t] += int{dispatches_rightly<Space>(100 + 977 * t + round)};
      });
  }
  EXPECT_EQ(right, std::vector<int>(8, 10));
}

WEFT_TEST(HostThreads, KernelsOnOneInstanceDoNotOverlap) {
  const View<int*, Space> counts("counts", 500);
  const auto increment = WEFT_LAMBDA(int i) { counts(i) += 1; };
  {
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (int t = 0; t < 4; ++t)
      threads.emplace_back([&] {
        for (int round = 0; round < 100; ++round) parallel_for(RangePolicy<Space>(0, 500), increment);
      });
  }
  EXPECT_EQ(to_vector(counts), std::vector<int>(500, 400));
}

WEFT_HOST_TEST(HostThreads, MayDispatchFromInsideAKernel) {
  int right = 0;
  parallel_reduce(
      RangePolicy<Space>(0, 6),
      [](int i, int& count) {
        count += int{dispatches_rightly<Space>(40000 + i) && dispatches_rightly<Serial>(50)};
        Space().fence();
      },
      right);
  EXPECT_EQ(right, 6);
}

WEFT_HOST_TEST(HostThreads, MayFenceFromAFunctorsDestructorAndFinal) {
  struct Body {
    View<int, Space> total;
    ~Body() { fence(); }
    void operator()(int /*i*/, int& count) const { ++count; }
    void final(int& count) const { deep_copy(total, count); }
  };
  const Body body{View<int, Space>("total")};
  parallel_reduce(RangePolicy<Space>(0, 90), body);
  EXPECT_EQ(body.total(), 90);
}

WEFT_HOST_TEST(HostThreads, CarryAnExceptionOutOfAKernel) {
  const RangePolicy<Space> policy(0, 200000);
  EXPECT_ERROR(parallel_for(policy,
                            [](int i) {
                              if (i % 70000 == 5) throw Error("from the body");
                            }),
               "from the body");
  EXPECT_ERROR(parallel_scan(policy,
                             [](int i, int&, bool) {
                               if (i == 20000) throw Error("from the scan");
                             }),
               "from the scan");
  EXPECT_TRUE(dispatches_rightly<Space>(1000));
}

// It points into itself, so a copy of its bits would not do.
struct CountedBody {
  static inline std::atomic<int> live = 0;
  int terms[2] = {3, 4};
  const int* last = terms + 1;
  int throws_at;

  explicit CountedBody(int index) : throws_at(index) { ++live; }
  CountedBody(const CountedBody& other) noexcept
      : last(terms + (other.last - other.terms)), throws_at(other.throws_at) {
    ++live;
  }
  CountedBody& operator=(const CountedBody&) = delete;
  ~CountedBody() { --live; }

  void operator()(int i, int& sum) const {
    if (i == throws_at) throw Error("from the body");
    sum += *last;
  }
};

WEFT_HOST_TEST(HostThreads, DestroyEveryCopyOfAFunctorAndStartAfresh) {
  const RangePolicy<Space, Schedule<Dynamic>> policy(0, 5000);
  for (int round = 0; round < 2; ++round) {
    int sum = 0;
    EXPECT_ERROR(parallel_reduce(policy, CountedBody(2600), sum), "from the body");
    EXPECT_EQ(CountedBody::live, 0);
    parallel_reduce(policy, CountedBody(-1), sum);
    EXPECT_EQ(sum, 4 * 5000);
    EXPECT_EQ(CountedBody::live, 0);
  }
}

#ifdef WEFT_ENABLE_OPENMP
int right_answers_in_a_region() {
  int right = 0;
#pragma omp parallel for num_threads(3) reduction(+ : right)
  for (int k = 0; k < 6; ++k) right += int{dispatches_rightly<OpenMP>(50000 + k)};
  return right;
}

WEFT_DEFAULT_TEST(HostThreads, MayDispatchFromTheProgramsOwnRegion) { EXPECT_EQ(right_answers_in_a_region(), 6); }

WEFT_HOST_TEST(HostThreads, KernelsFromTheProgramsOwnRegionDoNotOverlap) {
  int running = 0, overlaps = 0;
#pragma omp parallel num_threads(3)
  for (int round = 0; round < 20; ++round)
    parallel_for(RangePolicy<Space>(0, 1), [&](int) {
      if (atomic_fetch_inc(&running) != 0) atomic_inc(&overlaps);
      std::this_thread::sleep_for(std::chrono::microseconds(200));
      atomic_dec(&running);
    });
  EXPECT_EQ(overlaps, 0);
}

// Each thread then waits for one that has no core, and so they sleep.
WEFT_PROCESS_TEST(HostThreads, TakeTurnsOnACoreThatIsBusy) {
  cpu_set_t one_core;
  CPU_ZERO(&one_core);
  CPU_SET(sched_getcpu(), &one_core);
  ASSERT_EQ(sched_setaffinity(0, sizeof one_core, &one_core), 0);
  const ScopeGuard guard(InitializationSettings().set_num_threads(3));
  const std::jthread busy([](const std::stop_token& stop) {
    while (!stop.stop_requested()) continue;
  });
  EXPECT_TRUE(dispatches_rightly<OpenMP>(1000000));
  EXPECT_ERROR(parallel_scan(RangePolicy<OpenMP>(0, 1000000),
                             [](int i, int&, bool) {
                               if (i == 900000) throw Error("from the scan");
                             }),
               "from the scan");
}

WEFT_PROCESS_TEST(HostThreads, MayDispatchFromARegionAfterStartingWithOneThread) {
  const ScopeGuard guard(InitializationSettings().set_num_threads(1));
  EXPECT_EQ(right_answers_in_a_region(), 6);
}

float rounded_sum() {
  float sum = 0;
  parallel_reduce(
      RangePolicy<OpenMP>(0, 100000), [](int i, float& partial) { partial += static_cast<float>(scramble(i)); }, sum);
  return sum;
}

WEFT_PROCESS_TEST(HostThreads, DoAllTheWorkWhenFewerAreGranted) {
  const ScopeGuard guard(InitializationSettings().set_num_threads(5));
  const float with_all = rounded_sum();
  omp_set_num_threads(2);
  EXPECT_EQ(OpenMP().concurrency(), 5);
  EXPECT_TRUE(dispatches_rightly<OpenMP>(200000));
  omp_set_max_active_levels(0);
  EXPECT_TRUE(dispatches_rightly<OpenMP>(200000));
  EXPECT_EQ(rounded_sum(), with_all);
}
#endif

}  // namespace weft::test
