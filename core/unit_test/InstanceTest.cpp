// Further instances, and the tokens that their threads hold.
#include <atomic>
#include <chrono>
#include <cmath>
#include <latch>
#include <thread>

#include "Teams.hpp"

namespace weft::test {

template <class Space>
long sum_on(const Space& instance, int size) {
  long sum = -1;
  parallel_reduce(RangePolicy<Space>(instance, 0, size), WEFT_LAMBDA(int i, long& partial) { partial += i; }, sum);
  return sum;
}

WEFT_TEST(Instances, EveryPartIsUsableEvenWithMorePartsThanThreads) {
  const std::vector<Space> parts = partition_space(Space(), std::vector<float>{1, 0, 2, 1, 1, 0.01F, 1});
  ASSERT_EQ(parts.size(), 7);
  std::vector<long> sums(7);
  {
    std::vector<std::jthread> threads;
    threads.reserve(7);
    for (int k = 0; k < 7; ++k) threads.emplace_back([&, k] { sums[k] = sum_on(parts[k], 5000 + k); });
  }
  EXPECT_EQ(sums, tabulate(7, [](long k) { return (5000 + k) * (4999 + k) / 2; }));
  EXPECT_TRUE(parts[0] == Space(parts[0]) && parts[0] != parts[1] && parts[0] != Space());
  EXPECT_EQ(sum_on(partition_space(parts[2], 1, 1)[1], 10), 45);
}

WEFT_TEST(Instances, RejectWeightsThatMeanNothing) {
  EXPECT_ERROR(partition_space(Space(), 1, -2), "weight -2");
  EXPECT_ERROR(partition_space(Space(), 1, NAN), "weight", "nan");
  EXPECT_GE(partition_space(Space(), 0, 0)[1].concurrency(), 1);
  EXPECT_TRUE(partition_space(Space(), std::vector<int>()).empty());
}

WEFT_HOST_TEST(Instances, RunAtTheSameTimeAndAreAllCoveredByAFence) {
  const std::array parts = partition_space(Space(), 1, 1);
  std::atomic<int> started = 0;
  std::atomic<bool> is_fencing = false;
  int finished[2] = {};
  const auto run = [&](int k) {
    parallel_for(RangePolicy<Space>(parts[k], 0, 1), [&](int) {
      for (++started; !is_fencing;) std::this_thread::yield();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      finished[k] = 1;
    });
  };
  const std::jthread first(run, 0);
  const std::jthread second(run, 1);
  while (started < 2) std::this_thread::yield();
  Space().fence();
  is_fencing = true;
  fence();
  EXPECT_EQ(finished[0] + finished[1], 2);
}

#ifdef WEFT_ENABLE_OPENMP
WEFT_PROCESS_TEST(Instances, ShareOutOpenMPThreadsByWeight) {
  const ScopeGuard guard(InitializationSettings().set_num_threads(6));
  const auto [third, rest] = partition_space(OpenMP(), 0.5, 1);
  EXPECT_EQ(third.concurrency(), 2);
  EXPECT_EQ(rest.concurrency(), 4);
  EXPECT_EQ(OpenMP(9).concurrency(), 9);
  EXPECT_EQ(sum_on(OpenMP(9), 1000), 499500);
  EXPECT_ERROR(OpenMP(0), "0 threads");
}
#endif

WEFT_GPU_TEST(Instances, RunOnTheProgramsStream) {
  const Space owner = Space::on_device(device_id());
  const View<int*, SharedHostPinnedSpace> values("values", 3000);
  {
    const Space guest(owner.stream());
    EXPECT_EQ(guest.stream(), owner.stream());
    EXPECT_NE(guest.stream(), Space().stream());
    EXPECT_EQ(guest.device_id(), device_id());
    parallel_for(RangePolicy(owner, 0, 3000), WEFT_LAMBDA(int i) { values(i) = i; });
    parallel_for(RangePolicy(guest, 0, 3000), WEFT_LAMBDA(int i) { values(i) *= 2; });
    owner.fence();
    EXPECT_EQ(values(2999), 5998);
  }
  EXPECT_EQ(sum_on(owner, 10), 45);
  EXPECT_ERROR(Space::on_device(num_devices()), "device " + std::to_string(num_devices()), "numbered from 0");
}

struct Triple {
  long counts[3];
  WEFT_FUNCTION Triple operator+(const Triple& other) const {
    return {{counts[0] + other.counts[0], counts[1] + other.counts[1], counts[2] + other.counts[2]}};
  }
};

// Uses a device's memory, its lock array and its tokens.
template <class Space>
void count_on_each_device() {
  std::vector<View<Triple, Space>> totals;
  std::vector<Space> instances;
  for (int device = num_devices() - 1; device >= 0; --device) {
    const Space instance = instances.emplace_back(Space::on_device(device));
    const View<Triple, Space> total = totals.emplace_back(view_alloc("total", instance));
    const UniqueToken<Space, UniqueTokenScope::Global> tokens(instance);
    EXPECT_EQ(instance.device_id(), device);
    EXPECT_EQ(partition_space(instance, 1)[0].device_id(), device);
    parallel_for(
        RangePolicy(instance, 0, 200), WEFT_LAMBDA(int i) {
          const AcquireUniqueToken<Space, UniqueTokenScope::Global> token(tokens);
          atomic_add(&total(), Triple{{1, i, 2}});
        });
  }
  for (const auto& total : totals) EXPECT_EQ(on_host(total)().counts[1], 199 * 100);
}

WEFT_GPU_TEST(Instances, RunOnEveryDevice) { count_on_each_device<Space>(); }

#ifdef WEFT_ENABLE_SIM
WEFT_PROCESS_TEST(Instances, KeepTheirDevicesApart) {
  const ScopeGuard guard(InitializationSettings().set_sim_devices(3).set_device_id(1).set_sim_memory(8 << 20));
  count_on_each_device<Sim>();

  const Sim other = Sim::on_device(2);
  const View<char*> here("here", 5 << 20);
  const View<char*> there(view_alloc("there", other), 5 << 20);
  EXPECT_ERROR(View<char*>(view_alloc("too much", other), 5 << 20), "out of", "\"too much\"");
  deep_copy(other, there, 7);
  deep_copy(here, there);
  EXPECT_EQ(to_vector(here).back(), 7);

  // Memory of one device that is freed under a kernel of another is not handed out.
  View<int*, SharedHostPinnedSpace> doomed("doomed", 5000);
  parallel_for(RangePolicy(other, 0, 5000), WEFT_LAMBDA(int i) { doomed(i) = 1; });
  doomed = {};
  const View<int*, SharedHostPinnedSpace> fresh(view_alloc("fresh", WithoutInitializing), 5000);
  std::fill_n(fresh.data(), 5000, 7);
  EXPECT_EQ(to_vector(fresh), std::vector<int>(5000, 7));

  int not_a_stream = 0;
  EXPECT_ERROR(Sim(reinterpret_cast<Sim::stream_type>(&not_a_stream)), "not one that Sim knows");
}
#endif

// Counts uses per token with no atomic, letting others run in the middle.
template <class Tokens, class Space>
void count_uses(const Space& instance, const Tokens& tokens, const View<int*, Space>& uses) {
  parallel_for(
      RangePolicy<Space>(instance, 0, 3000), WEFT_LAMBDA(int) {
        const int token = tokens.acquire();
        const int before = uses(token);
        memory_fence();
        uses(token) = before + 1;
        tokens.release(token);
      });
}

template <class AnyView>
int total_of(const AnyView& view) {
  int total = 0;
  for (const int value : to_vector(view)) total += value;
  return total;
}

WEFT_TEST(UniqueToken, IsHeldByOneThreadAtATime) {
  EXPECT_EQ(UniqueToken<Space>().size(), (Space::impl_is_gpu ? 1 : 2) * Space().concurrency());
  for (const auto& tokens : {UniqueToken<Space>(), UniqueToken<Space>(Space::impl_is_gpu ? 200 : 2)}) {
    const View<int*, Space> uses("uses", tokens.size());
    count_uses(Space(), tokens, uses);
    EXPECT_EQ(total_of(uses), 3000);
  }
  EXPECT_ERROR(UniqueToken<Space>(0), "number of tokens 0");
}

WEFT_TEST(UniqueToken, OfGlobalScopeIsUniqueAmongInstances) {
  using Tokens = UniqueToken<Space, UniqueTokenScope::Global>;
  const View<int*, Space> uses("uses", Tokens().size());
  {
    std::vector<std::jthread> threads;
    for (const Space& part : partition_space(Space(), 1, 1, 1, 1))
      threads.emplace_back([&uses, part] { count_uses(part, Tokens(part), uses); });
  }
  EXPECT_EQ(total_of(uses), 4 * 3000);
}

// Counts the uses of both with no atomic.
template <class Space, class Tokens>
void expect_pairs_differ(const Tokens& outer, const Tokens& inner) {
  const int calls = Space::impl_is_gpu ? 100 : 3000;
  const View<int*, Space> uses("uses", outer.size());
  int different = 0;
  parallel_reduce(
      RangePolicy<Space>(0, calls),
      WEFT_LAMBDA(int, int& count) {
        const int first = outer.acquire();
        const int second = inner.acquire();
        ++uses(first);
        ++uses(second);
        count += int{first != second};
        outer.release(first);
        inner.release(second);
      },
      different);
  EXPECT_EQ(different, calls);
  EXPECT_EQ(total_of(uses), 2 * calls);
}

WEFT_TEST(UniqueToken, TwoThatAreHeldAtOnceDiffer) {
  const UniqueToken<Space> tokens;
  expect_pairs_differ<Space>(tokens, tokens);
  using Global = UniqueToken<Space, UniqueTokenScope::Global>;
  expect_pairs_differ<Space>(Global(), Global());
}

WEFT_HOST_TEST(UniqueToken, ThatAThreadAwaitsFromItselfIsAnError) {
  const UniqueToken<Space> tokens(1);
  const auto takes_two = [&](int) { const AcquireUniqueToken<Space> first(tokens), second(tokens); };
  EXPECT_ERROR(parallel_for(RangePolicy<Space>(0, 1), takes_two), "UniqueToken that can never come", "all 1 ");
  EXPECT_EQ(AcquireUniqueToken<Space>(tokens).value(), 0);
  EXPECT_ERROR(tokens.release(1), "token 1", "size 1");
}

WEFT_HOST_TEST(UniqueToken, ThatThreadsAwaitFromEachOtherIsAnError) {
  const UniqueToken<Space> left(1), right(1);
  std::latch both_hold_one(2);
  std::atomic<int> errors = 0;
  const auto cross = [&](const UniqueToken<Space>& first, const UniqueToken<Space>& second) {
    const AcquireUniqueToken<Space> held(first);
    both_hold_one.arrive_and_wait();
    if (throws([&] { const AcquireUniqueToken<Space> other(second); }, {"can never come"})) ++errors;
  };
  {
    const std::jthread other(cross, right, left);
    cross(left, right);
  }
  EXPECT_EQ(errors, 1);
}

WEFT_HOST_TEST(UniqueToken, IsAwaitedForAsLongAsItsHolderWorks) {
  const UniqueToken<Space> tokens(1);
  const int held = tokens.acquire();
  int got = -1;
  {
    const std::jthread other([&] { got = AcquireUniqueToken<Space>(tokens).value(); });
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    tokens.release(held);
  }
  EXPECT_EQ(got, 0);
}

WEFT_HOST_TEST(UniqueToken, IsGivenBackByAKernelThatThrows) {
  const UniqueToken<Space> tokens(2);
  const int held_outside = tokens.acquire();
  const auto throws_once = [&](int i) {
    const int token = tokens.acquire();
    if (i == 10) throw Error("with a token");
    tokens.release(token);
  };
  EXPECT_ERROR(parallel_for(RangePolicy<Space>(0, 30000), throws_once), "with a token");
  EXPECT_EQ(AcquireUniqueToken<Space>(tokens).value(), 1 - held_outside);
}

WEFT_HOST_TEST(UniqueToken, ThatAKernelNeverReleasedIsAnErrorToAwait) {
  const UniqueToken<Space> tokens(1);
  const RangePolicy<Space> range(0, 3);
  int kept = -1;
  parallel_for(range, [&](int i) {
    if (i == 2) kept = tokens.acquire();
  });
  const auto uses_one = [&](int) { const AcquireUniqueToken<Space> token(tokens); };
  EXPECT_ERROR(parallel_for(range, uses_one), "can never come", "never released");
  tokens.release(kept);
  parallel_for(range, uses_one);
}

WEFT_HOST_TEST(UniqueToken, ThatATeammateHoldsAtABarrierIsAnErrorToAwait) {
  if (Space().concurrency() == 1) return;
  const UniqueToken<Space> tokens(1);
  const auto holds_at_barrier = [&](const Member<Space>& team) {
    const AcquireUniqueToken<Space> token(tokens);
    team.team_barrier();
  };
  EXPECT_ERROR(parallel_for(TeamPolicy<Space>(1, Space().concurrency()), holds_at_barrier), "can never come");
}

WEFT_TEST(UniqueToken, ServesAWholeTeam) {
  const UniqueToken<Space> tokens(3);
  const View<int*, Space> uses("uses", 3);
  const int size = std::min(40, Space().concurrency());
  parallel_for(
      TeamPolicy<Space>(30, size), WEFT_LAMBDA(const Member<Space>& team) {
        const AcquireTeamUniqueToken<TeamPolicy<Space>> token(tokens, team);
        const int before = uses(token.value());
        team.team_barrier();
        if (team.team_rank() == size - 1) uses(token.value()) = before + 1;
      });
  EXPECT_EQ(total_of(uses), 30);
}

}  // namespace weft::test
