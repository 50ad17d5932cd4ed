#include <atomic>
#include <chrono>
#include <thread>
#include <weft/DeviceRuntime.hpp>
#include <weft/Gpu/Internal/GpuBackend.hpp>

#include "FaultyDriver.hpp"
#include "Support.hpp"

namespace weft::test {

// Two of these give another result in the other order. `Kind` makes different kernels.
template <int Kind>
struct Stir {
  unsigned* values;
  std::uint64_t amount;  // leaves no padding, whose bytes could differ between launches

  WEFT_FUNCTION static unsigned of(unsigned value, unsigned added) { return value * (3 + 2 * Kind) + added; }
  WEFT_FUNCTION void operator()(int i) const { values[i] = of(values[i], static_cast<unsigned>(amount)); }
};

// Launches kernels, and does the same on the host.
struct Stirred {
  static constexpr int size = 200;

  DefaultExecutionSpace space;
  View<unsigned*> values{"values", size};
  std::vector<unsigned> expected = std::vector<unsigned>(size);

  explicit Stirred(DefaultExecutionSpace on = {}) : space(std::move(on)) { fence(); }

  template <int Kind>
  void stir(unsigned amount, int count = size) {
    parallel_for("stir", RangePolicy(space, 0, count), Stir<Kind>{values.data(), amount});
    for (int i = 0; i < count; ++i) expected[i] = Stir<Kind>::of(expected[i], amount);
  }

  // The first goes at once, and the others are held.
  void stir_five_times(unsigned last_amount, int last_count = size) {
    stir<0>(1);
    stir<1>(2);
    stir<0>(3);
    stir<1>(4);
    stir<0>(last_amount, last_count);
  }

  bool is_right() const {
    space.fence();
    return to_vector(values) == expected;
  }
};

// An instance that batches on a driver that counts. Nothing starts its launches but the test's calls.
struct CountedBatches {
  FaultyDriver driver{impl::gpu_driver()};
  std::shared_ptr<impl::StreamSet> streams = [this] {
    auto made = std::make_shared<impl::StreamSet>(driver);
    made->batcher = std::make_unique<impl::LaunchBatcher>(driver, std::chrono::hours(1));
    return made;
  }();
  impl::DeviceContext device{driver, device_id(), {}, streams};
  Stirred data{DefaultExecutionSpace(impl::SharedHandle(new impl::GpuInternal(device)))};
};

#define SKIP_WITHOUT_CHAINS() \
  if (!impl::gpu_driver().has_chains()) GTEST_SKIP() << "this driver batches no launches"

WEFT_GPU_TEST(Batching, ReplaysARepeatingRunAndChangesOnlyWhatDiffers) {
  SKIP_WITHOUT_CHAINS();
  CountedBatches counted;
  const FaultyDriver& driver = counted.driver;
  for (int round = 0; round < 10; ++round) {
    counted.data.stir_five_times(5);
    EXPECT_TRUE(counted.data.is_right());
  }
  EXPECT_EQ(driver.chains, 1);
  EXPECT_EQ(driver.graph_launches, 7);
  EXPECT_EQ(driver.launches, 3 * 5 + 7);
  EXPECT_EQ(driver.changes, 0);

  for (int round = 1; round <= 10; ++round) {
    counted.data.stir_five_times(5 + round, Stirred::size / round);
    EXPECT_TRUE(counted.data.is_right());
  }
  EXPECT_EQ(driver.chains, 1);
  EXPECT_EQ(driver.changes, 10);
}

WEFT_GPU_TEST(Batching, ChangesAChainThatIsStillQueued) {
  SKIP_WITHOUT_CHAINS();
  CountedBatches counted;
  for (unsigned launch = 0; launch <= 20 * impl::LaunchBatcher::most_held; ++launch) counted.data.stir<0>(launch);
  EXPECT_EQ(counted.driver.graph_launches, 17);
  EXPECT_TRUE(counted.data.is_right());
}

WEFT_GPU_TEST(Batching, KeepsABoundedNumberOfChains) {
  SKIP_WITHOUT_CHAINS();
  CountedBatches counted;
  for (unsigned kinds = 0; kinds < impl::ChainCache::most_chains + 10; ++kinds) {
    for (int round = 0; round < impl::ChainCache::sightings_for_a_chain; ++round) {
      counted.data.stir<0>(0, 1);
      for (int bit = 0; bit < 8; ++bit)
        (kinds >> bit) % 2 == 0 ? counted.data.stir<0>(1, 1) : counted.data.stir<1>(1, 1);
      counted.data.space.fence();
    }
  }
  EXPECT_EQ(counted.driver.chains, impl::ChainCache::most_chains);
  EXPECT_TRUE(counted.data.is_right());
}

WEFT_GPU_TEST(Batching, GoesOnWithoutAChainThatFails) {
  SKIP_WITHOUT_CHAINS();
  // The calls of the fourth round are the first launch, making the chain, and launching it; the fifth changes it.
  for (const auto& [failing_round, call, name] :
       {std::tuple(3, 1, "chain"), {3, 2, "launch a graph"}, {4, 1, "change a chain"}}) {
    CountedBatches counted;
    for (int round = 0; round < 8; ++round) {
      if (round == failing_round) counted.driver.calls_until_fault = call;
      counted.data.stir_five_times(round);
      EXPECT_TRUE(counted.data.is_right()) << name;
    }
    EXPECT_EQ(counted.driver.failed_call, name);
  }
}

WEFT_GPU_TEST(Batching, NamesAHeldKernelThatCannotBeLaunched) {
  SKIP_WITHOUT_CHAINS();
  CountedBatches counted;
  const RangePolicy policy(counted.data.space, 0, 1);
  const Stir<0> body{counted.data.values.data(), 1};
  const auto hold_and_spoil = [&](const char* label) {
    parallel_for("first", policy, body);
    parallel_for(label, policy, body);
    counted.driver.calls_until_fault = 0;
  };
  hold_and_spoil("held");
  EXPECT_ERROR(counted.data.space.fence(), "\"held\"", "an injected fault");
  hold_and_spoil("");
  EXPECT_ERROR(counted.data.space.fence(), "Stir<0>");
  hold_and_spoil("before a sum");
  int sum = -1;
  EXPECT_ERROR(parallel_reduce(policy, WEFT_LAMBDA(int, int& partial) { ++partial; }, sum), "an injected fault");
  EXPECT_EQ(sum, -1);
  counted.data.space.fence();
}

WEFT_GPU_TEST(Batching, HoldsNothingOnceTheProgramHasTheStream) {
  SKIP_WITHOUT_CHAINS();
  CountedBatches counted;
  counted.data.stir_five_times(5);
  EXPECT_EQ(counted.driver.launches, 1);
  static_cast<void>(counted.data.space.stream());
  EXPECT_EQ(counted.driver.launches, 5);
  counted.data.stir_five_times(5);
  EXPECT_EQ(counted.driver.launches, 10);
  EXPECT_TRUE(counted.data.is_right());
}

WEFT_PROCESS_TEST(Batching, StartsHeldLaunchesThoughTheHostNeverWaits) {
  const ScopeGuard guard(InitializationSettings().set_batch_launches(true).set_sim_disable_checks("all"));
  const View<int, SharedHostPinnedSpace> flag("flag");
  for (int round = 1; round <= 3; ++round) {
    for (int launch = 0; launch < 3; ++launch)
      parallel_for(
          1, WEFT_LAMBDA(int) {
            if (launch == 2) atomic_store(&flag(), round);
          });
    while (std::atomic_ref(flag()).load() != round) std::this_thread::yield();
    // For the last round, the thread that starts them has gone to sleep.
    if (round == 2) std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
  fence();
  EXPECT_EQ(flag(), 3);
}

WEFT_PROCESS_TEST(Batching, KeepsTheOrderOfEveryOtherCall) {
  const ScopeGuard guard(InitializationSettings().set_batch_launches(true));
  Stirred data;
  const View<unsigned*> values = data.values, copy("copy", Stirred::size);
  const runtime::Stream stream(data.space);
  for (unsigned round = 0; round < 8; ++round) {
    data.stir_five_times(round);
    deep_copy(data.space, copy, values);
    EXPECT_EQ(to_vector(copy), data.expected);

    data.stir_five_times(round);
    unsigned last = 0;
    parallel_reduce(1, WEFT_LAMBDA(int, unsigned& sum) { sum += values(Stirred::size - 1); }, last);
    EXPECT_EQ(last, data.expected.back());

    data.stir_five_times(round);
    const DefaultExecutionSpace other = partition_space(data.space, 1)[0];
    runtime::Stream(other).wait_for(stream.record());
    deep_copy(other, copy, values);
    other.fence();
    EXPECT_EQ(to_vector(copy), data.expected);

    data.stir_five_times(round);
    deep_copy(data.space, values, 0);
    std::ranges::fill(data.expected, 0);
  }
  data.stir_five_times(0);
  EXPECT_TRUE(data.is_right());
}

}  // namespace weft::test
