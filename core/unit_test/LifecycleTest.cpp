#include <cstdlib>
#include <sstream>

#include "Support.hpp"

namespace weft::test {

struct Nothing {
  WEFT_FUNCTION void operator()(int /*i*/) const {}
  WEFT_FUNCTION void operator()(int /*i*/, int& /*sum*/) const {}
  WEFT_FUNCTION void operator()(int /*i*/, int& /*sum*/, bool /*is_final*/) const {}
};

void expect_every_use_fails(const std::string& when) {
  int result = 0;
  EXPECT_ERROR(View<int*>("view", 1), "\"view\"", when);
  EXPECT_ERROR(allocate<HostSpace>("raw", 1), "\"raw\"", when);
  EXPECT_ERROR(parallel_for("for", 0, Nothing()), "\"for\"", when);
  EXPECT_ERROR(parallel_reduce("reduce", 1, Nothing(), result), "\"reduce\"", when);
  EXPECT_ERROR(parallel_scan("scan", 1, Nothing()), "\"scan\"", when);
  EXPECT_ERROR(deep_copy(View<int, HostSpace>(&result), 1), when);
  EXPECT_ERROR(Serial().concurrency(), when);
  EXPECT_ERROR(finalize(), when);
}

WEFT_PROCESS_TEST(Lifecycle, UseOutsideItIsAnError) {
  expect_every_use_fails("before weft::initialize");
  EXPECT_FALSE(is_initialized() || is_finalized());
  initialize();
  EXPECT_TRUE(is_initialized() && !is_finalized());
  EXPECT_ERROR(initialize(), "second time");
  finalize();
  EXPECT_TRUE(!is_initialized() && is_finalized());
  expect_every_use_fails("after weft::finalize");
  EXPECT_ERROR(initialize(), "after finalize");
}

WEFT_PROCESS_TEST(Lifecycle, TakesItsFlagsOnlyIfItStarts) {
  std::string words[] = {"app", "--weft-num-threads=2", "in.txt", "--kokkos-disable-warnings=perhaps"};
  char* argv[] = {words[0].data(), words[1].data(), words[2].data(), words[3].data(), nullptr};
  int argc = 4;
  EXPECT_ERROR(initialize(argc, argv), "perhaps");
  EXPECT_EQ(argc, 4);
  EXPECT_STREQ(argv[1], "--weft-num-threads=2");

  words[3][words[3].find('=')] = '\0';
  const ScopeGuard guard(argc, argv);
  ASSERT_EQ(argc, 2);
  EXPECT_STREQ(argv[1], "in.txt");
  EXPECT_EQ(argv[2], nullptr);
  EXPECT_EQ(num_threads(), (std::is_same_v<DefaultHostExecutionSpace, Serial> ? 1 : 2));
}

WEFT_PROCESS_TEST(Lifecycle, RunsItsHooksLatestFirstWhileStillUsable) {
  std::string order;
  initialize();
  push_finalize_hook([&] { order += View<int>("first").label(); });
  push_finalize_hook([&] { order += "second "; });
  finalize();
  EXPECT_EQ(order, "second first");
}

struct OwnsSomething {
  View<int*> inner;
};

WEFT_PROCESS_TEST(Lifecycle, FinishesPendingWorkAndLetsViewsOutliveIt) {
  initialize();
  const View<int*, SharedHostPinnedSpace> flags("flags", 3000);
  const View<OwnsSomething*> objects("objects", 10);
  void* const raw = allocate(100);
  const DefaultExecutionSpace instance = partition_space(DefaultExecutionSpace(), 1)[0];
  parallel_for(RangePolicy(instance, 0, 3000), WEFT_LAMBDA(int i) { flags(i) = 1; });
  finalize();
  EXPECT_EQ(std::count(flags.data(), flags.data() + 3000, 1), 3000);
  deallocate(raw);
  instance.fence();
}

WEFT_PROCESS_TEST(Lifecycle, MayEndAtExit) {
  static View<int*> outlives_main;
  initialize();
  push_finalize_hook([] {});
  EXPECT_EQ(std::atexit(finalize), 0);
  outlives_main = View<int*>("static", 10);
}

WEFT_DEFAULT_TEST(Lifecycle, PrintsEveryBackEnd) {
  std::ostringstream text;
  print_configuration(text);
  EXPECT_NE(text.str().find("Serial: 1 thread"), std::string::npos);
  EXPECT_NE(text.str().find(std::string("Default execution space: ") + Space::name()), std::string::npos);
  EXPECT_EQ(device_id() >= 0, Space::impl_is_gpu);
}

#ifdef WEFT_ENABLE_OPENMP
TEST(Lifecycle, CountsNoMoreThreadsThanOpenMPAllows) {
  if (num_devices() == 0) GTEST_SKIP() << "there is no device";
  setenv("OMP_THREAD_LIMIT", "2", 1);  // OpenMP reads it as the process starts
  in_fresh_process([] {
    const ScopeGuard guard(InitializationSettings().set_num_threads(5));
    EXPECT_EQ(OpenMP().concurrency(), 2);
    EXPECT_EQ(OpenMP(7).concurrency(), 2);
    int members = 0;
    const TeamPolicy<OpenMP> policy(1, 2);
    parallel_reduce(policy, [](const TeamPolicy<OpenMP>::member_type&, int& count) { ++count; }, members);
    EXPECT_EQ(members, 2);
  });
  unsetenv("OMP_THREAD_LIMIT");
}

TEST(Lifecycle, RefusesAnAbsurdNumberOfOpenMPThreads) {
  if (num_devices() == 0) GTEST_SKIP() << "there is no device";
  setenv("OMP_NUM_THREADS", "30000", 1);
  in_fresh_process([] {
    EXPECT_ERROR(initialize(), "30000 threads", "OMP_NUM_THREADS");
    const ScopeGuard guard(InitializationSettings().set_num_threads(2));
    EXPECT_ERROR(OpenMP(30000), "30000 threads");
  });
  unsetenv("OMP_NUM_THREADS");
}
#endif

#ifdef WEFT_IMPL_GPU_HEADER
WEFT_PROCESS_TEST(Lifecycle, RejectsADeviceOutOfRangeAndCanStartAgain) {
  EXPECT_ERROR(initialize(InitializationSettings().set_device_id(99)), "device_id is 99",
               std::to_string(num_devices()) + " device");
  const ScopeGuard guard(InitializationSettings().set_device_id(0));
  EXPECT_EQ(to_vector(View<int*>("works", 2)), std::vector<int>(2));
}

// Hides the devices from every vendor, so it also runs where there is none.
TEST(Lifecycle, SaysWhenThereIsNoDevice) {
  in_fresh_process([] {
    setenv("CUDA_VISIBLE_DEVICES", "-1", 1);
    setenv("HIP_VISIBLE_DEVICES", "-1", 1);
    setenv("WEFT_SIM_DEVICES", "0", 1);
    EXPECT_EQ(num_devices(), 0);
    EXPECT_ERROR(initialize(), std::string("there is no ") + DefaultExecutionSpace::name() + " device: ");
    EXPECT_FALSE(is_initialized());
  });
}
#endif

}  // namespace weft::test
