#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <optional>
#include <sstream>
#include <weft/Tools/Profiler.hpp>

#include "ToySupport.hpp"

namespace weft::test::plugins {

WEFT_PROCESS_TEST(Plugin, TracesWhileAsked) {
  const ScopeGuard guard;
  const Platform platform = Platform::load(toy("whole"));
  const Stream stream(platform.device(0));
  const Buffer word(stream.device(), 4);
  const Module loaded = Module::from_image(stream.device(), "any");
  push_region("earlier");
  {
    const runtime::Tracing tracing(platform);
    EXPECT_ERROR(const runtime::Tracing again(platform), "already");
    pop_region();
    const ScopedRegion region("step");
    loaded.kernel("store").launch(stream, {}, word, 1);
    mark_event("stored");
  }
  mark_event("later");
  EXPECT_FALSE(has_tool());
  EXPECT_STREQ(contents<char>(loaded.symbol("trace")).data(), "[(step(store)!stored)]");
}

WEFT_PROCESS_TEST(Plugin, HandsBackRecordsOfItsWork) {
  using Kind = runtime::TraceRecord::Kind;
  std::optional<runtime::TraceCollector> collector;
  {
    const ScopeGuard guard;
    const Platform platform = Platform::load(toy("whole"));
    const Stream first(platform.device(1)), second(platform.device(2));
    const Buffer x(first.device(), 12), y(second.device(), 8);
    first.fill8(x, 0);
    const std::int64_t before = impl::host_time();
    collector.emplace(platform);
    EXPECT_ERROR(const runtime::TraceCollector again(platform), "already");
    first.fill32(x, 1);
    Module::from_image(first.device(), "any").kernel("store").launch(first, {}, x, 2);
    second.copy(y, x, 8);
    runtime::axpby<float>(second, 1, 1, y, 0, y);

    using Facts = std::tuple<Kind, std::string, int, void*, std::size_t>;
    std::vector<Facts> facts;
    std::vector<std::int64_t> times{before};
    for (const runtime::TraceRecord& record : collector->collect()) {
      facts.emplace_back(record.kind, record.name, record.device, record.stream, record.bytes);
      times.insert(times.end(), {record.start_nanoseconds, record.end_nanoseconds});
    }
    times.push_back(impl::host_time());
    EXPECT_EQ(facts, (std::vector<Facts>{{Kind::fill, "", 1, first.native_handle(), 12},
                                         {Kind::kernel, "store", 1, first.native_handle(), 0},
                                         {Kind::copy, "", 2, second.native_handle(), 8},
                                         {Kind::other, "axpby", 2, second.native_handle(), 0}}));
    EXPECT_TRUE(std::ranges::is_sorted(times));
    EXPECT_TRUE(collector->collect().empty());

    collector.reset();
    first.fill8(x, 0);
    collector.emplace(platform);
    EXPECT_TRUE(collector->collect().empty());
  }
  EXPECT_ERROR(collector->collect(), "finalize");
}

// The default space has a driver of its own in a build for a GPU, whose stamps must not reach the plug-in.
WEFT_PROCESS_TEST(Plugin, AppearsInWeftsTraceBesideAnotherPlatform) {
  const std::string path = testing::TempDir() + "weft-plugin-trace-" + std::to_string(getpid()) + ".json";
  {
    const ScopeGuard guard(InitializationSettings().set_profile("trace").set_profile_file(path));
    const Platform platform = Platform::load(toy("whole"));
    const Stream stream(platform.device(1));
    const Buffer word(stream.device(), 4);
    const runtime::TraceCollector collector(platform);
    deep_copy(View<int*>("on the default space", 1), 1);
    Module::from_image(stream.device(), "any").kernel("store").launch(stream, {}, word, 1);
    EXPECT_EQ(collector.collect().size(), 1U);
    stream.fill8(word, 0);
  }
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  std::remove(path.c_str());
  for (const char* part :
       {R"("ph":"X","name":"store")", R"("ph":"b","name":"Toy device 1: store")",
        R"("ph":"e","name":"Toy device 1: fill")", R"("ph":"X","name":"fill of on the default space")"})
    EXPECT_NE(text.str().find(part), std::string::npos) << part << " is not in " << text.str();
}

}  // namespace weft::test::plugins
