#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <Kokkos_Profiling_ProfileSection.hpp>
#include <cstdlib>

#include "Support.hpp"

namespace tools_test {

using namespace weft;

namespace Hooks = Kokkos::Tools::Experimental;
using Lines = std::vector<std::string>;

// What the copies of LoggingTool.cpp have written since the last call.
std::string take_log() {
  const char* const text = std::getenv("TOOL_LOG");
  std::string log = text != nullptr ? text : "";
  unsetenv("TOOL_LOG");
  return log;
}

struct Tagged {};

struct Flag {
  int* flag = nullptr;
  KOKKOS_FUNCTION void operator()(int /*i*/) const {
    if (flag != nullptr) *flag = 1;
  }
  KOKKOS_FUNCTION void operator()(Tagged /*tag*/, int /*i*/) const {}
};

WEFT_PROCESS_TEST(ToolLibrary, IsToldOfEverything) {
  setenv("KOKKOS_PROFILE_LIBRARY", WEFT_LOGGING_TOOL_A, 1);
  std::string words[] = {"app", "--kokkos-tools-args= -c  in.txt"};
  char* argv[] = {words[0].data(), words[1].data(), nullptr};
  int argc = 2;
  EXPECT_FALSE(Kokkos::Tools::profileLibraryLoaded());
  Kokkos::initialize(argc, argv);
  EXPECT_TRUE(Kokkos::Profiling::profileLibraryLoaded());
  EXPECT_EQ(take_log(), "0 init 20240906\n0 args app|-c|in.txt|\n");
  {
    const Kokkos::Profiling::ScopedRegion region(std::string_view("step, and more", 4));
    const Kokkos::View<int*, Kokkos::HostSpace> view("view", 10);
    Kokkos::deep_copy(view, 1);
  }
  EXPECT_EQ(take_log(),
            "0 push step\n0 new Host view 40\n0 for Kokkos::View::initialization [view]\n0 end 70\n"
            "0 copy Host view Host Scalar 40\n0 delete Host view 40\n0 pop\n");

  // The library declines fences, and asks for one at an event.
  const Kokkos::View<int, Kokkos::SharedHostPinnedSpace> flag("flag");
  Kokkos::parallel_for(1, Flag{flag.data()});
  Kokkos::Profiling::markEvent("event");
  EXPECT_EQ(flag(), 1);
  take_log();
  Kokkos::finalize();
  EXPECT_EQ(take_log(), "0 finalize\n");
  EXPECT_FALSE(Kokkos::Tools::profileLibraryLoaded());
}

WEFT_PROCESS_TEST(ToolLibrary, SeveralEachGetTheirOwnTokens) {
  initialize(InitializationSettings().set_tools_libs(WEFT_LOGGING_TOOL_A "; " WEFT_LOGGING_TOOL_B ";"));
  take_log();
  Kokkos::parallel_for("kernel", 1, Flag());
  Kokkos::Profiling::ProfilingSection("part").start();
  finalize();
  EXPECT_EQ(take_log(),
            "0 for kernel\n1 for kernel\n1 end 71\n0 end 70\n0 section part\n1 section part\n0 start 40\n1 start 41\n"
            "1 destroy 41\n0 destroy 40\n1 finalize\n0 finalize\n");
}

WEFT_PROCESS_TEST(ToolLibrary, OneThatAnotherLoadsIsLeftToIt) {
  setenv("TOOL_LOADS_NEXT", "1", 1);
  setenv("WEFT_TOOLS_LIBS", WEFT_LOGGING_TOOL_A ";" WEFT_LOGGING_TOOL_B, 1);
  initialize();
  finalize();
  EXPECT_EQ(take_log(), "0 init 20240906\n0 args program|\n0 finalize\n");
}

WEFT_PROCESS_TEST(ToolLibrary, OneThatDoesNotLoadIsAnError) {
  EXPECT_ERROR(initialize(InitializationSettings().set_tools_libs("libm.so.6")), "\"libm.so.6\" is not a tool");
  EXPECT_ERROR(initialize(InitializationSettings().set_tools_libs(WEFT_LOGGING_TOOL_A ";./missing.so")),
               "\"./missing.so\" did not load", "No such file");
  EXPECT_EQ(take_log(), "0 init 20240906\n0 args program|\n0 finalize\n");
  const ScopeGuard guard;
  EXPECT_FALSE(has_tool());
}

WEFT_PROCESS_TEST(ToolLibrary, HelpEndsTheProgram) {
  EXPECT_EQ(std::atexit([] { std::_Exit(take_log().ends_with("0 help program\n0 finalize\n") ? 0 : 1); }), 0);
  initialize(InitializationSettings().set_tools_libs(WEFT_LOGGING_TOOL_A).set_tools_help(true));
  std::_Exit(1);
}

// What the callbacks below have seen.
Lines seen;
std::uint32_t seen_device = 0;

void note_kernel(const char* label, std::uint32_t device, std::uint64_t* token) {
  seen.emplace_back(label);
  seen_device = device;
  *token = 5;
}

struct CallbacksReset {
  CallbacksReset() { seen.clear(); }
  CallbacksReset(const CallbacksReset&) = delete;
  CallbacksReset& operator=(const CallbacksReset&) = delete;
  ~CallbacksReset() { Hooks::set_callbacks({}); }
};

WEFT_TEST(ToolCallbacks, GetLabelsAndDeviceIds) {
  const CallbacksReset reset;
  const Space other = partition_space(Space(), 1)[0];
  Hooks::set_begin_parallel_for_callback(note_kernel);
  Hooks::set_begin_fence_callback(note_kernel);
  Kokkos::parallel_for(Kokkos::RangePolicy<Space, Tagged>(other, 0, 1), Flag());
  EXPECT_EQ(seen_device, Hooks::device_id(other));
  Space().fence("wait");
  EXPECT_EQ(seen_device, Hooks::device_id(Space()));
  EXPECT_NE(seen_device, Hooks::device_id(other));
  EXPECT_EQ(seen_device >> 24 << 24, Hooks::device_id_root<Space>());
  const Lines types = {"Serial", "OpenMP", "Cuda", "HIP", "Sim"};
  EXPECT_EQ(types.at(static_cast<std::size_t>(Hooks::identifier_from_devid(seen_device).type)), Space::name());
  Kokkos::fence();
  EXPECT_EQ(seen_device, Hooks::device_id_root<Kokkos::DefaultExecutionSpace>());
  EXPECT_EQ(seen, (Lines{"tools_test::Flag/tools_test::Tagged", "wait", "Kokkos::fence"}));
}

WEFT_DEFAULT_TEST(ToolCallbacks, SeeAKernelCompleteAtItsEnd) {
  const CallbacksReset reset;
  const Kokkos::View<int, Kokkos::SharedHostPinnedSpace> flag("flag");
  static const int* watched;
  watched = flag.data();
  Hooks::set_end_parallel_for_callback([](std::uint64_t) { seen.push_back(std::to_string(*watched)); });
  Kokkos::parallel_for(1, Flag{flag.data()});
  EXPECT_EQ(seen, Lines{"1"});
}

WEFT_DEFAULT_TEST(ToolCallbacks, CanBePausedAndToldOfAProgramsOwnWork) {
  const CallbacksReset reset;
  Hooks::set_begin_parallel_scan_callback(note_kernel);
  Hooks::set_declare_metadata_callback(
      [](const char* key, const char* value) { seen.push_back(std::string(key) + value); });
  Hooks::set_allocate_data_callback([](Kokkos::Profiling::SpaceHandle space, const char*, const void*, std::uint64_t) {
    seen.emplace_back(space.name);
  });
  EXPECT_EQ(Kokkos::Profiling::Experimental::get_callbacks().begin_parallel_scan, note_kernel);
  Hooks::pause_tools();
  Kokkos::Tools::declareMetadata("not", "seen");
  Hooks::resume_tools();
  Kokkos::Tools::declareMetadata("key", "value");
  std::uint64_t token = 0;
  Kokkos::Profiling::beginParallelScan("own", 0x07060005, &token);
  Kokkos::Profiling::endParallelScan(token);
  EXPECT_EQ(token, 5U);
  EXPECT_EQ(seen_device, 0x07060005U);
  Kokkos::Tools::allocateData(Kokkos::Tools::make_space_handle(std::string(99, 'x')), "own", &token, 8);
  EXPECT_EQ(seen, (Lines{"keyvalue", "own", std::string(63, 'x')}));
  Hooks::set_callbacks({});
  EXPECT_FALSE(has_tool());
}

WEFT_DEFAULT_TEST(ToolCallbacks, ThatAreSetDuringAPauseAreCalledUntilItEnds) {
  const CallbacksReset reset;
  Hooks::set_profile_event_callback([](const char* label) { seen.push_back(std::string("old ") + label); });
  Hooks::pause_tools();
  Hooks::pause_tools();
  Kokkos::Tools::markEvent("unheard");
  Hooks::set_profile_event_callback([](const char* label) { seen.push_back(std::string("new ") + label); });
  Kokkos::Tools::markEvent("during");
  Hooks::resume_tools();
  Hooks::resume_tools();
  Kokkos::Tools::markEvent("after");
  EXPECT_EQ(seen, (Lines{"new during", "old after"}));
}

WEFT_GPU_TEST(ToolCallbacks, FollowADualView) {
  const CallbacksReset reset;
  Kokkos::DualView<int*> dual("dual", 4);
  Hooks::set_dual_view_modify_callback(
      [](const char*, const void*, bool device) { seen.emplace_back(device ? "modify device" : "modify host"); });
  Hooks::set_dual_view_sync_callback([](const char* label, const void*, bool device) {
    seen.push_back((device ? "up " : "down ") + std::string(label));
  });
  dual.modify_host();
  dual.sync_device();
  dual.sync_device();
  EXPECT_EQ(seen, (weft::test::has_separate_memory<Space> ? Lines{"modify host", "up dual"} : Lines{}));
}

}  // namespace tools_test
