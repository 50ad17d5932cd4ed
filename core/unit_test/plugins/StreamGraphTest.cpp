#include <dlfcn.h>
#include <weft/Device/Plugin/weft_plugin.h>

#include "ToySupport.hpp"

namespace weft::test::plugins {

WEFT_PROCESS_TEST(Plugin, CapturesAndLaunchesAGraph) {
  const ScopeGuard guard;
  const Platform platform = Platform::load(toy("whole"));
  const runtime::Device device = platform.device(0);
  const Stream stream(device), other(device);
  const Buffer sums = buffer_with(device, std::vector{0.0F, 0.0F}), words = buffer_with(device, std::vector{0, 0});
  const Buffer square = buffer_with(device, std::vector{0.0F}), spectrum(device, 16);
  int callbacks = 0;
  {
    const StreamGraph graph = StreamGraph::capture(stream, [&] {
      EXPECT_TRUE(stream.is_capturing());
      EXPECT_FALSE(other.is_capturing());
      // The graph alone holds this Buffer, the module and the plan.
      const Buffer ones(device, 8);
      stream.fill32(ones, std::bit_cast<std::uint32_t>(1.0F));
      runtime::axpby<float>(stream, 2, 3, ones, 1, sums);
      runtime::gemm<float>(stream, 1, {sums, 1, 2}, {sums, 2, 1}, 0, {square, 1, 1});
      stream.call_back([&] { ++callbacks; });
      Module::from_image(device, "any").kernel("store").launch(stream, {}, words, 7);
      stream.copy(words.slice(4, 4), words.slice(0, 4));
      runtime::FftPlan<float>(device, {{2}, 1, runtime::FftSignal::real}).forward(stream, spectrum, sums);
      EXPECT_ERROR(runtime::all_reduce<float>({{stream, sums}}, 1), "all_reduce is not allowed while a graph");
      EXPECT_ERROR(runtime::send_receive({{other, sums, stream, spectrum}}), "receive is not allowed while a graph");
    });
    EXPECT_FALSE(stream.is_capturing());
    EXPECT_EQ(contents<float>(sums), (std::vector{0.0F, 0.0F}));
    EXPECT_EQ(contents<int>(words), (std::vector{0, 0}));
    EXPECT_ERROR(graph.launch(Stream(platform.device(1))), "graph of Toy device 0", "stream of Toy device 1");
    EXPECT_ERROR(graph.launch(Stream(device_of("Host"))), "stream of Host");
    // The callback divides it in two.
    EXPECT_EQ(notes_of(platform), " non_blocking graph non_blocking graph");
    graph.launch(stream);
    graph.launch(other);
  }
  EXPECT_EQ(callbacks, 2);
  EXPECT_EQ(contents<float>(sums), (std::vector{6.0F, 6.0F}));
  EXPECT_EQ(contents<float>(square), std::vector{72.0F});
  EXPECT_EQ(contents<int>(words), (std::vector{7, 7}));
  EXPECT_EQ(contents<float>(spectrum)[0], 12.0F);
  EXPECT_TRUE(notes_of(platform).ends_with("graph launch launch launch launch destroy destroy destroy_plan"))
      << notes_of(platform);
}

WEFT_PROCESS_TEST(Plugin, GoesOnAfterACaptureFails) {
  const ScopeGuard guard;
  const Platform platform = Platform::load(toy("whole"));
  const Stream stream(platform.device(0));
  const Buffer word = buffer_with(stream.device(), std::vector{0});
  const auto fills = [&](std::uint32_t count) {
    return StreamGraph::capture(stream, [&] {
      for (std::uint32_t value = 1; value <= count; ++value) stream.fill32(word, value);
    });
  };
  EXPECT_ERROR(fills(100), "the toy's graph is full");
  EXPECT_EQ(notes_of(platform), " non_blocking graph destroy");
  EXPECT_EQ(contents<int>(word), std::vector{0});
  fills(3).launch(stream);
  EXPECT_EQ(contents<int>(word), std::vector{3});
}

WEFT_PROCESS_TEST(Plugin, TellsOfACaptureThatTheProgramBegan) {
  const ScopeGuard guard;
  const Stream stream(Platform::load(toy("whole")).device(0)), other(stream.device());
  void* const library = dlopen(toy("whole").c_str(), RTLD_NOW);
  ASSERT_NE(library, nullptr);
  const auto entry = reinterpret_cast<decltype(&weft_plugin)>(dlsym(library, "weft_plugin"));
  const WeftGraphTable& calls = *entry(WEFT_PLUGIN_VERSION)->graphs;
  auto* const native = static_cast<WeftStream*>(stream.native_handle());
  ASSERT_EQ(calls.begin_capture(native), WEFT_STATUS_OK);
  EXPECT_TRUE(stream.is_capturing());
  EXPECT_FALSE(other.is_capturing());
  WeftGraph* graph = nullptr;
  ASSERT_EQ(calls.end_capture(native, &graph), WEFT_STATUS_OK);
  calls.destroy(graph);
  EXPECT_FALSE(stream.is_capturing());
}

}  // namespace weft::test::plugins
