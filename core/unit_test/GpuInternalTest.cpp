#include <cstdlib>
#include <weft/Cuda/CudaTuning.hpp>
#include <weft/Gpu/Internal/GpuBackend.hpp>
#include <weft/HIP/HipTuning.hpp>

#include "FaultyDriver.hpp"
#include "Support.hpp"

namespace weft::test {

TEST(GpuInternal, SelectsADeviceByIdOrByLocalRank) {
  setenv("OMPI_COMM_WORLD_LOCAL_RANK", "6", 1);
  EXPECT_EQ(impl::select_device({}, 4), 2);
  EXPECT_EQ(impl::select_device(InitializationSettings().set_device_id(3), 4), 3);
  EXPECT_LT(impl::select_device(InitializationSettings().set_map_device_id_by("random"), 4), 4);
  EXPECT_ERROR(impl::select_device(InitializationSettings().set_device_id(4), 4), "device_id is 4", "4 devices");
  unsetenv("OMPI_COMM_WORLD_LOCAL_RANK");
}

TEST(GpuInternal, TakesTheTuningOfTheOldestArchitecture) {
  EXPECT_EQ(impl::choose_tuning(impl::cuda_tunings, {90}).architecture, 90);
  EXPECT_EQ(impl::choose_tuning(impl::cuda_tunings, {100, 89, 120}).architecture, 86);
  EXPECT_EQ(impl::choose_tuning(impl::cuda_tunings, {60}).architecture, 75);
  EXPECT_EQ(impl::choose_tuning(impl::hip_tunings, {0x1030, 0x90a}).architecture, 0x900);
  EXPECT_EQ(impl::choose_tuning(impl::hip_tunings, {0x1100}).architecture, 0x1010);
}

// Too large to be a kernel argument anywhere.
struct LargeBody {
  int table[9000];
  WEFT_FUNCTION void operator()(int i, long& sum) const { sum += table[i]; }
  WEFT_FUNCTION void operator()(int i, long& sum, bool /*is_final*/) const { sum += table[i]; }
  WEFT_FUNCTION void operator()(const TeamPolicy<>::member_type& team, long& sum) const {
    sum += table[team.league_rank()];
  }
};

// Uses every buffer of the Internal. A result is either right or untouched.
template <class Space>
void exercise(const Space& space) {
  LargeBody body{};
  std::ranges::fill(body.table, 2);
  for (const int size : {1000, 9000}) {
    long sum = -1;
    long total = -1;
    long of_teams = -1;
    try {
      parallel_reduce("faulty", TeamPolicy(space, 3, 1).set_scratch_size(1, PerTeam(size)), body, of_teams);
      EXPECT_EQ(of_teams, 6);
      parallel_reduce("faulty", RangePolicy<Space>(space, 0, size), body, sum);
      parallel_scan("faulty", RangePolicy<Space>(space, 0, size), body, total);
    } catch (const Error& error) {
      EXPECT_NE(std::string(error.what()).find("\"faulty\""), std::string::npos) << error.what();
      EXPECT_TRUE((sum == -1 || sum == 2 * size) && total == -1);
      throw;
    }
    EXPECT_EQ(sum, 2 * size);
    EXPECT_EQ(total, 2 * size);
  }
}

WEFT_GPU_TEST(GpuInternal, MakesSmallCopiesOfItsOwnMemoryByKernels) {
  FaultyDriver driver(impl::gpu_driver());
  driver.has_slow_copies = true;
  impl::DeviceContext device(driver, device_id(), {}, std::make_shared<impl::StreamSet>(driver));
  const Space space{impl::SharedHandle(new impl::GpuInternal(device))};
  const auto launches_of = [&](const auto& to, const auto& from) {
    const int before = driver.launches;
    deep_copy(space, to, from);
    space.fence();
    return driver.launches - before;
  };

  const int half = space.concurrency() + 99;
  auto twin = tabulate(2 * half, [](int i) { return static_cast<char>(i % 100 + 1); });
  const View<char*, Space> own(view_alloc("own", space), 2 * half), foreign = to_view<Space>(twin);
  EXPECT_EQ(launches_of(own, foreign), 0);
  for (const auto& [first, bytes] : {std::pair{0, 64}, {67, 5}, {74, 6}, {80, 8}, {97, half - 97}}) {
    const int launches = bytes < space.concurrency() ? 1 : 0;
    const auto part = subview(own, make_pair(first, first + bytes));
    EXPECT_EQ(launches_of(subview(own, make_pair(half + 1 + first / 2, half + 1 + first / 2 + bytes)), part), launches);
    std::copy_n(twin.begin() + first, bytes, twin.begin() + half + 1 + first / 2);
    EXPECT_EQ(launches_of(part, char{0}), launches);
    std::fill_n(twin.begin() + first, bytes, 0);
  }
  EXPECT_EQ(to_vector(own), twin);
  const Space second{impl::SharedHandle(new impl::GpuInternal(device))};
  EXPECT_EQ(launches_of(subview(own, make_pair(0, 8)), char{0}), 0);
}

WEFT_GPU_TEST(GpuInternal, SurvivesTheFailureOfEachDriverCall) {
  int errors = 0;
  for (int call = 0;; ++call) {
    FaultyDriver driver(impl::gpu_driver());
    driver.calls_until_fault = call;
    try {
      impl::DeviceContext device(driver, device_id(), {}, std::make_shared<impl::StreamSet>(driver));
      const Space space{impl::SharedHandle(new impl::GpuInternal(device))};
      try {
        exercise(space);
      } catch (const Error&) {
        ++errors;
        exercise(space);
      }
    } catch (const Error& error) {
      ASSERT_LT(call, 2) << "only the set-up may fail for good: " << error.what();
    }
    ASSERT_EQ(driver.resources_held, 0) << "after failing call " << call;
    if (driver.calls_until_fault >= 0) break;
  }
  EXPECT_GE(errors, 20);
}

WEFT_GPU_TEST(GpuInternal, RetiresItsStreamWhoeverOwnsIt) {
  FaultyDriver driver(impl::gpu_driver());
  impl::DeviceContext device(driver, device_id(), {}, std::make_shared<impl::StreamSet>(driver));
  {
    const impl::GpuInternal owner(device);
    {
      const impl::GpuInternal borrower(device, owner.stream(), false, impl::Priority::normal);
    }
    EXPECT_EQ(driver.retirements, 1);
  }
  EXPECT_EQ(driver.retirements, 2);
}

WEFT_GPU_TEST(GpuInternal, ClearsItsScanFlagsBeforeAnEpochCouldRepeat) {
  FaultyDriver driver(impl::gpu_driver());
  impl::DeviceContext device(driver, device_id(), {}, std::make_shared<impl::StreamSet>(driver));
  impl::GpuInternal internal(device);
  impl::Workspace workspace(internal, 3);
  for (int scan = 0; scan < 7; ++scan) workspace.scan_flags(100);
  EXPECT_EQ(driver.zeroings, 3);
  workspace.scan_flags(10000);
  EXPECT_EQ(driver.zeroings, 4);
}

}  // namespace weft::test
