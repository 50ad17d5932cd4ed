#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <mutex>
#include <optional>
#include <sstream>
#include <thread>
#include <weft/Base/LabelText.hpp>
#include <weft/Tools/Profiler.hpp>

#include "FaultyDriver.hpp"
#include "ProfileFiles.hpp"
#include "Support.hpp"

namespace weft::test {

// The words of the first line that ends with `ending`.
std::vector<std::string> row_ending(const std::string& text, const std::string& ending) {
  const std::size_t end = text.find(ending + '\n');
  if (end == std::string::npos) return {};
  const std::size_t begin = text.rfind('\n', end) + 1;
  std::istringstream line(text.substr(begin, end - begin));
  return {std::istream_iterator<std::string>(line), {}};
}

struct Idle {
  WEFT_FUNCTION void operator()(int /*i*/) const {}
};

WEFT_TEST(Profiler, CountsKernelsCopiesRegionsAndMemory) {
  using Words = std::vector<std::string>;
  impl::Profiler profiler;
  set_tool(&profiler);
  push_region("left open");
  {
    const View<char*, Space> kept("kept", 1000);
    static_cast<void>(View<char*, Space>("early", 300));
    for (int k = 0; k < 2; ++k) static_cast<void>(View<char*, Space>("twice", 500));
    for (int k = 0; k < 200; ++k) parallel_for("two\nlines", RangePolicy<Space>(0, 7), Idle());
    deep_copy(kept, 'x');
  }
  set_tool(nullptr);
  const std::string text = profiler.finish();

  constexpr std::size_t calls = 3, iterations = 10, bytes = 10, kind = 13;
  const Words kernel = row_ending(text, "two\\x0alines");
  ASSERT_EQ(kernel.size(), 15U) << text;
  EXPECT_EQ((Words{kernel[calls], kernel[iterations], kernel[kind], kernel.back()}),
            (Words{"200", "7", "for", Space::name()}));
  const Words fill = row_ending(text, "fill of kept");
  EXPECT_EQ(Words(fill.begin() + bytes, fill.end()), (Words{"1000", "B", Space::memory_space::name()}));
  EXPECT_EQ(row_ending(text, "left open").at(calls), "1");
  EXPECT_EQ(row_ending(text, "high-water mark 1500 bytes").size(), 3U);
  EXPECT_EQ(row_ending(text, "  twice"), (Words{"500", "500", "2"}));
  EXPECT_EQ(row_ending(text, "  early"), (Words{"0", "300", "1"}));
  EXPECT_EQ(occurrences(text, "Not counted"), 0U);
}

WEFT_TEST(Profiler, ShowsRegionsNestedAndCopiesWhereTheyAre) {
  const View<int*, Space> to("to", 10), from("from", 10);
  impl::Profiler profiler;
  set_tool(&profiler);
  for (const char* outer : {"first", "first", "second"}) {
    const ScopedRegion region(outer), inner("inner"), innermost(std::string("in ") + outer);
    deep_copy(to, from);
  }
  set_tool(nullptr);
  const std::string text = profiler.finish();

  const std::size_t first = text.find("region  first\n");
  ASSERT_NE(first, std::string::npos) << text;
  EXPECT_EQ(row_ending(text.substr(first), "region    inner").at(3), "2");
  EXPECT_EQ(occurrences(text.substr(first, text.find("region      in first\n") - first), "\n"), 2U) << text;
  EXPECT_EQ(occurrences(text, "region    inner\n"), 2U);
  const std::string memory = Space::memory_space::name();
  EXPECT_EQ(occurrences(text, memory + " <- " + memory + "  to <- from\n"), 1U) << text;
}

TEST(Profiler, KeepsABoundedNumberOfLabels) {
  constexpr std::size_t most = impl::most_labels;
  impl::ProfileSummary summary;
  impl::Span span;
  span.end = 1;
  for (std::size_t k = 0; k < 3 * most; ++k) {
    span.label = std::to_string(k);
    summary.add(span);
    summary.allocated({"Host", span.label, nullptr, 2});
  }
  const std::string text = summary.text(1);
  EXPECT_EQ(row_ending(text, "(further labels)").at(3), std::to_string(2 * most));
  EXPECT_EQ(row_ending(text.substr(text.find("Memory")), "(further labels)").at(0), std::to_string(4 * most));
}

TEST(Profiler, EscapesAnyBytes) {
  using namespace std::string_literals;
  const std::string label = "\"\\\n\0\x7f \xc3\xa9\xf0\x9f\x99\x82 \xff \xc0\xaf \xed\xa0\x80 \xc2\x9b \xe2\x82"s;
  std::string json, printable;
  impl::append_json(json, label);
  impl::append_printable(printable, label);
  EXPECT_EQ(json, R"("\"\\\u000a\u0000\u007f é🙂 \\xff \\xc0\\xaf \\xed\\xa0\\x80 \u009b \\xe2\\x82")");
  EXPECT_EQ(printable, R"("\\\x0a\x00\x7f é🙂 \xff \xc0\xaf \xed\xa0\x80 \x9b \xe2\x82)");
}

WEFT_PROCESS_TEST(Profiler, TracesEachInstanceAndEachRankApart) {
  const std::string stem = own_file_stem();
  setenv("WEFT_PROFILE", "Trace", 1);
  setenv("OMPI_COMM_WORLD_RANK", "3", 1);
  initialize(InitializationSettings().set_profile_file(stem + ".json"));
  for (const auto& instance : partition_space(DefaultExecutionSpace(), 1, 1))
    for (int k = 0; k < 1000; ++k) parallel_for("a \"kernel\"", RangePolicy(instance, 0, 1), Idle());
  finalize();

  const std::string text = take_file(stem + ".3.json");
  EXPECT_TRUE(text.starts_with("[\n{") && text.ends_with("}\n]\n"));
  EXPECT_EQ(occurrences(text, R"("ph":"X","name":"a \"kernel\"")"), 2000U);
  EXPECT_EQ(occurrences(text, " instance "), 2U);
  EXPECT_EQ(occurrences(text, "\n{"), occurrences(text, "},\n") + 1);
}

TEST(Profiler, LeavesATraceThatIsBeingWrittenAlone) {
  const std::string path = own_file_stem();
  impl::TraceFile first(path, std::nullopt, "first");
  const impl::TraceFile second(path, std::nullopt, "second");
  first.add_instant("event", 0);
  first.finish();
  const std::string text = take_file(path);
  EXPECT_EQ(occurrences(text, "\"first\"") + occurrences(text, "\"event\""), 2U);
  std::string host(256, '\0');
  gethostname(host.data(), host.size() - 1);
  host.erase(host.find('\0'));
  EXPECT_EQ(occurrences(take_file(path + '.' + host + '-' + std::to_string(getpid())), "\"second\""), 1U);
}

WEFT_PROCESS_TEST(Profiler, KeepsAForkedChildOutOfTheTrace) {
  const std::string path = own_file_stem();
  initialize(InitializationSettings().set_profile("trace").set_profile_file(path));
  mark_event("before");
  const pid_t child = fork();
  for (int k = 0; k < 10; ++k) mark_event(child == 0 ? "child's" : "parent's");
  if (child != 0) waitpid(child, nullptr, 0);
  finalize();
  if (child == 0) std::exit(0);
  const std::string text = take_file(path);
  EXPECT_EQ(occurrences(text, "before"), 1U);
  EXPECT_EQ(occurrences(text, "parent's"), 10U);
  EXPECT_EQ(occurrences(text, "child's"), 0U);
}

TEST(Profiler, WritesATraceToAPipe) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  impl::TraceFile trace("/dev/fd/" + std::to_string(ends[1]), std::nullopt, "program");
  impl::Span span;
  span.label = "region";
  span.start = span.end = impl::host_time();
  trace.begin(span);
  trace.add(span);
  trace.finish();
  std::string text(4096, ' ');
  text.resize(read(ends[0], text.data(), text.size()));
  EXPECT_EQ(occurrences(text, R"("ph":"X","name":"region")"), 1U);
  EXPECT_TRUE(text.ends_with("}\n]\n")) << text;
  for (const int end : ends) close(end);
}

struct Spin {
  int* flag;
  WEFT_FUNCTION void operator()(int /*i*/) const {
    while (atomic_load(flag) == 0) memory_fence();
  }
};

TEST(Profiler, LeavesAKilledRunsTraceWhole) {
  in_fresh_process_with_device([] {
    const std::string path = own_file_stem();
    const pid_t child = fork();
    if (child == 0) {
      alarm(120);
      initialize(InitializationSettings().set_profile("trace").set_profile_file(path));
      const View<int> flag("flag");
      push_region("outer");
      for (int k = 0; k < 1000; ++k) parallel_for("step", 10, Idle());
      parallel_for("stuck", 1, Spin{flag.data()});
      fence();
    }
    const auto is_stuck = [&] {
      std::ostringstream text;
      text << std::ifstream(path).rdbuf();
      return occurrences(text.str(), R"("X","name":"step")") == 1000 && occurrences(text.str(), "stuck") == 1;
    };
    while (!is_stuck() && waitpid(child, nullptr, WNOHANG) == 0) usleep(10'000);
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    const std::string text = take_file(path);
    EXPECT_EQ(occurrences(text, R"("ph":"X","name":"step")"), 1000U);
    EXPECT_EQ(occurrences(text, R"("ph":"B","name":"stuck")"), 1U);
    EXPECT_EQ(occurrences(text, R"("ph":"B","name":"outer")"), 1U);
    EXPECT_TRUE(text.ends_with(" ]"));
  });
}

WEFT_PROCESS_TEST(Profiler, RefusesBadSettingsAtTheStart) {
  const std::string missing = own_file_stem() + "/no/trace.json";
  EXPECT_ERROR(initialize(InitializationSettings().set_profile("summary,flame")), "flame", "summary, trace");
  EXPECT_ERROR(initialize(InitializationSettings().set_profile("trace").set_profile_file(missing)), missing,
               "No such file", "WEFT_PROFILE_FILE");
  const ScopeGuard guard(InitializationSettings().set_profile("off"));
  EXPECT_FALSE(has_tool());
}

TEST(Profiler, PrintsAtExitWithoutFinalize) {
  if (num_devices() == 0) GTEST_SKIP() << "there is no device";
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto run = [] {
    initialize(InitializationSettings().set_profile("summary"));
    parallel_for("the kernel", 1, Idle());
    fence();
    std::exit(3);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(3), "Weft profile.*Kernels.*the kernel.*Fences");
}

#ifdef WEFT_IMPL_GPU_HEADER
// The kernel cannot end before the host has gone on, so a wait would hang.
WEFT_GPU_TEST(Profiler, TimesTheDeviceWithoutWaitingForIt) {
  const View<int, SharedHostPinnedSpace> flag("flag");
  auto& instance = static_cast<impl::StreamInternal&>(Space().impl_internal());
  std::vector<impl::Span> spans;
  std::mutex guard;
  const std::lock_guard lock(guard);
  impl::StreamTimes times(instance.driver(), guard, [&](const impl::Span& span) { spans.push_back(span); });
  impl::Span span;
  span.start = impl::host_time();
  const auto begun = times.begin(instance.stream());
  parallel_for(RangePolicy<Space>(0, 1), Spin{flag.data()});
  times.end(instance.stream(), begun, span);
  times.collect();
  EXPECT_EQ(times.unreported(), 1U);
  EXPECT_TRUE(spans.empty());
  atomic_store(flag.data(), 1);
  fence();
  times.collect();
  ASSERT_EQ(spans.size(), 1U);
  EXPECT_GT(spans[0].end, spans[0].start);
  EXPECT_LE(spans[0].end, impl::host_time());
}
// The stream fills behind a kernel that waits for the other thread, which must first get through the hooks.
WEFT_GPU_TEST(Profiler, LetsOtherThreadsOnWhileAStreamIsFull) {
  const View<int, SharedHostPinnedSpace> flag("flag");
  parallel_for(RangePolicy<Space>(0, 1), Idle());  // a vendor may wait for the device to load a kernel
  impl::Profiler profiler;
  set_tool(&profiler);
  parallel_for(RangePolicy<Space>(0, 1), Spin{flag.data()});
  std::thread other([&] {
    usleep(200'000);
    push_region("other");
    pop_region();
    atomic_store(flag.data(), 1);
  });
  for (int k = 0; k < 1500; ++k) parallel_for("behind", RangePolicy<Space>(0, 1), Idle());
  other.join();
  fence();
  set_tool(nullptr);
  EXPECT_EQ(row_ending(profiler.finish(), "behind").at(3), "1500");
}

WEFT_GPU_TEST(Profiler, OutlivesAFaultAtEachCallOfTheDriver) {
  const Space space;
  const auto& instance = static_cast<impl::StreamInternal&>(space.impl_internal());
  for (int call = 0; call < 11; ++call) {
    FaultyDriver driver(instance.driver());
    driver.calls_until_fault = call;
    std::size_t reported = 0;
    {
      std::mutex guard;
      const std::lock_guard lock(guard);
      impl::StreamTimes times(driver, guard, [&](const impl::Span&) { ++reported; });
      for (int k = 0; k < 2; ++k) times.end(instance.stream(), times.begin(instance.stream()), {});
      fence();
      times.collect();
      EXPECT_LT(reported, 2U);
      EXPECT_EQ(reported + times.unreported(), 2U);
    }
    EXPECT_EQ(driver.resources_held, 0);
  }
}
#endif

}  // namespace weft::test
