// The simulator itself.
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <string>
#include <thread>

#include "Support.hpp"

namespace weft::test {

using Vendor = impl::SimVendor;

WEFT_GPU_TEST(Sim, HasTheLanesThatWereAskedFor) {
  const char* const asked = std::getenv("WEFT_SIM_LANES");
  int lanes = 0;
  parallel_reduce(1, [](int, int& count) { count += Vendor::lanes(); }, lanes);
  EXPECT_EQ(lanes, asked != nullptr ? std::stoi(asked) : 32);
}

WEFT_GPU_TEST(Sim, RunsOnAnotherThreadWithoutBeingWaitedFor) {
  const View<int, SharedHostPinnedSpace> flag("flag");
  const auto host = std::this_thread::get_id();
  parallel_for(1,
               [=](int) { __atomic_store_n(&flag(), std::this_thread::get_id() == host ? 1 : 2, __ATOMIC_RELEASE); });
  while (__atomic_load_n(&flag(), __ATOMIC_ACQUIRE) == 0) std::this_thread::yield();
  EXPECT_EQ(flag(), 2);
}

WEFT_GPU_TEST(Sim, RunsThreadsOutOfOrder) {
  const View<int*> order("order", 2000);
  const View<int> next("next");
  parallel_for(2000, [=](int i) { order(atomic_fetch_inc(&next())) = i; });
  auto visited = to_vector(order);
  EXPECT_FALSE(std::ranges::is_sorted(visited));
  std::ranges::sort(visited);
  EXPECT_EQ(visited, tabulate(2000, [](int i) { return i; }));
}

// It ends only if a later block, and a kernel on another stream, both run while the first block waits.
WEFT_GPU_TEST(Sim, InterleavesBlocksAndStreams) {
  const View<std::uint64_t> arrivals("arrivals");
  parallel_for(256, [=](int i) {
    if (i == 255) Vendor::atomic_add(&arrivals(), 1);
    while (i == 0 && Vendor::load(&arrivals()) < 2) Vendor::pause();
  });
  const Space other = Space::on_device(0);
  parallel_for(RangePolicy(other, 0, 1), [=](int) { Vendor::atomic_add(&arrivals(), 1); });
  EXPECT_EQ(on_host(arrivals)(), 2U);
}

WEFT_PROCESS_TEST(Sim, PoisonsFreshMemoryAndRunsOutOfIt) {
  setenv("SLURM_LOCALID", "4", 1);
  const ScopeGuard guard(
      InitializationSettings().set_sim_memory(1 << 20).set_sim_devices(3).set_allocation_cache_limit(1 << 20));
  EXPECT_EQ(num_devices(), 3);
  EXPECT_EQ(device_id(), 1);
  EXPECT_EQ(on_host(View<unsigned*>(view_alloc("raw", WithoutInitializing), 150000))(9), 0xCDCDCDCD);
  const View<char*> most("most", 700000);
  EXPECT_ERROR(View<char*>("more", 200000), "out of Sim memory", "\"more\"");
}

WEFT_PROCESS_TEST(Sim, FaultsAtABarrierThatNotAllReachIfThatIsNotChecked) {
  initialize(InitializationSettings().set_sim_disable_checks("barrier"));
  const View<int*> outlives("outlives", 4);
  parallel_for(100, [](int) { Vendor::barrier(); });
  EXPECT_ERROR(fence("after"), "a kernel faulted", "100 of 128 threads wait at a barrier", "\"after\"");
  EXPECT_ERROR(parallel_for("next", 1, [](int) {}), "cannot be used again", "\"next\"");
  EXPECT_ERROR(finalize(), "a kernel faulted");
  EXPECT_TRUE(is_finalized());
}

// All at once they would need 80,000 stacks.
WEFT_GPU_TEST(Sim, HoldsBackKernelsOnManyStreams) {
  constexpr int streams = 40, threads = 2048;
  const View<int> under_way("under way"), most("most"), ended("ended");
  for (const Space& space : partition_space(Space(), std::vector<int>(streams, 1)))
    parallel_for(RangePolicy<Space>(space, 0, threads), [=](int) {
      atomic_max(&most(), atomic_fetch_add(&under_way(), 1) + 1);
      for (int turn = 0; turn < 8; ++turn) memory_fence();
      atomic_dec(&under_way());
      atomic_inc(&ended());
    });
  fence();
  EXPECT_EQ(on_host(ended)(), streams * threads);
  EXPECT_LE(on_host(most)(), 8192);
}

WEFT_PROCESS_TEST(Sim, StartsAKernelThatFullDevicesWaitFor) {
  using Space = Sim;
  const ScopeGuard guard;
  const View<int> flag("flag"), ended("ended");
  const auto spaces = partition_space(Space(), std::vector<int>(6, 1));
  for (int k = 0; k < 5; ++k)
    parallel_for(RangePolicy<Space>(spaces[k], 0, 2048), [=](int) {
      while (atomic_load(&flag()) == 0) continue;
      atomic_inc(&ended());
    });
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  parallel_for(RangePolicy<Space>(spaces[5], 0, 1), [=](int) { atomic_store(&flag(), 1); });
  EXPECT_EQ(on_host(ended)(), 5 * 2048);
}

TEST(Sim, NamesTheKernelsThatMakeNoProgress) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto run = [] {
    initialize();
    const View<int, SharedHostPinnedSpace> flag("flag");
    parallel_for("waiter", 1, [=](int) {
      while (atomic_load(&flag()) == 0) usleep(1000);
    });
    parallel_for("setter", 1, [=](int) { atomic_store(&flag(), 1); });
    alarm(16);
    fence();
  };
  EXPECT_EXIT(run(), testing::KilledBySignal(SIGALRM),
              "no thread has ended.*waiter\" is first.*setter\" is queued behind");
}

WEFT_PROCESS_TEST(Sim, FaultsAtAnythingThatAKernelThrows) {
  initialize();
  parallel_for("thrower", 1000, [](int i) {
    if (i == 900) throw 1;
  });
  EXPECT_ERROR(fence(), "a kernel faulted", "not a std::exception");
}

WEFT_PROCESS_TEST(Sim, AFaultDoesNotHangAReduction) {
  initialize();
  int sum = 7;
  EXPECT_ERROR(parallel_reduce(
                   "sum", 5000,
                   [](int i, int&) {
                     if (i == 4000) throw Error("trap");
                   },
                   sum),
               "trap", "\"sum\"");
  EXPECT_EQ(sum, 7);
}

}  // namespace weft::test
