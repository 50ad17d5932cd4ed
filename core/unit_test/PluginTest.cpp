// Loading a plug-in, and its required part. The tests of its optional tables are in plugins/.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <weft/Runtime/Plugin/PluginAddresses.hpp>

#include "plugins/ToySupport.hpp"

namespace weft::test::plugins {

void expect_it_works(const Platform& platform) {
  const Buffer words = buffer_with(platform.default_device(), std::vector{1, 2, 3, 4});
  Stream(platform.default_device()).fill32(words.slice(4, 8), 7);
  EXPECT_EQ(contents<int>(words), (std::vector{1, 7, 7, 4}));
}

WEFT_PROCESS_TEST(Plugin, BecomesAPlatformOnce) {
  const Platform platform = Platform::load(toy("whole"));
  EXPECT_EQ(platform, Platform::named("toy"));
  EXPECT_EQ(platform, Platform::all().back());
  EXPECT_EQ(platform.priority(), -5);
  EXPECT_EQ(platform.device_count(), 3);
  EXPECT_EQ(platform.device(2).description().name, "Toy 2");
  EXPECT_EQ(platform.device(2).description().blocks_per_multiprocessor, 3);
  EXPECT_EQ(platform.device(2).description().vector_bytes, 8);
  EXPECT_TRUE(platform.device(2).description().is_integrated);

  const ScopeGuard guard;
  EXPECT_EQ(Platform::load(toy("./whole")), platform);
  EXPECT_ERROR(platform.device(0).memory_use(), "Toy", "the toy keeps no accounts");
  EXPECT_ERROR(Buffer(platform.device(0), 1, Memory::unified), "no unified memory");
  EXPECT_THROW(Buffer(platform.device(0), 1 << 25), OutOfMemory);
  expect_it_works(platform);
}

WEFT_PROCESS_TEST(Plugin, ThatIsFlawedIsRefusedAndChangesNothing) {
  namespace fs = std::filesystem;
  const ScopeGuard guard;
  const std::vector<Platform> before = Platform::all();
  std::string folder = testing::TempDir() + "weft-plugin-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  const std::string text = folder + "/text.so", half = folder + "/half.so", mended = folder + "/mended.so";
  std::ofstream(text) << "not a library\n";
  fs::copy_file(toy("whole"), half);
  fs::resize_file(half, fs::file_size(half) / 2);
  fs::copy_file(toy("future"), mended);

  EXPECT_ERROR(Platform::load(""), "empty");
  EXPECT_ERROR(Platform::load(toy("absent")), toy("absent"), "No such file");
  EXPECT_ERROR(Platform::load("libm.so.6"), "No such file");
  EXPECT_ERROR(Platform::load(folder), folder, "directory");
  EXPECT_ERROR(Platform::load(text), text, "not an ELF file");
  EXPECT_ERROR(Platform::load(half), half, "cut short");
  EXPECT_ERROR(Platform::load(toy("no_entry")), toy("no_entry"), "does not define the function weft_plugin");
  EXPECT_ERROR(Platform::load(toy("no_table")), "no table for version 1");
  EXPECT_ERROR(Platform::load(mended), mended, "built for version 2", "has version 1");
  EXPECT_ERROR(Platform::load(toy("cut_short")), "size of its WeftPlugin");
  EXPECT_ERROR(Platform::load(toy("incomplete")), "lacks required functions: fill, unregister_memory");
  EXPECT_ERROR(Platform::load(toy("incomplete_later")), "lacks required functions: graphs->begin_capture");
  EXPECT_ERROR(Platform::load(toy("short_fft")), "size of its WeftFftTable");
  EXPECT_ERROR(Platform::load(toy("nameless")), "no name");
  EXPECT_ERROR(Platform::load(toy("named_host")), "\"host\"", "already there");
  EXPECT_EQ(Platform::all(), before);
  expect_it_works(Platform::preferred());

  fs::remove(mended);
  fs::copy_file(toy("whole"), mended);
  expect_it_works(Platform::load(mended));
  EXPECT_ERROR(Platform::load(toy("whole")), "\"Toy\"", "already there");
  fs::remove_all(folder);
}

WEFT_PROCESS_TEST(Plugin, IsLoadedByTheSetting) {
  setenv("WEFT_PLUGINS", (toy("whole") + ";" + toy("future")).c_str(), 1);
  EXPECT_ERROR(initialize(), toy("future"), "version 2");
  EXPECT_FALSE(is_initialized());

  setenv("WEFT_PLUGINS", (" " + toy("whole") + " ; " + toy("bare") + ";").c_str(), 1);
  const ScopeGuard guard;
  expect_it_works(Platform::named("Toy"));
  expect_it_works(Platform::named("Bare"));
}

// The parts that the interface has gained since its first release.
void expect_no_later_parts(const Platform& platform) {
  const Stream stream(platform.device(0), {.is_non_blocking = true});
  const Buffer x(platform.device(0), 8), y(platform.device(0), 8);
  EXPECT_TRUE(stream.flags().is_non_blocking);
  EXPECT_FALSE(stream.is_capturing());
  const runtime::Event event = stream.record({.is_timed = true, .sleeps_in_waits = true});
  EXPECT_EQ(event.seconds_since(event), 0);
  EXPECT_ERROR(runtime::all_gather({{stream, x}}, 1), platform.name(), "no all_gather");
  EXPECT_ERROR(runtime::reduce_scatter<float>({{stream, x}}, 1), platform.name(), "no reduce_scatter");
  EXPECT_ERROR(runtime::send_receive({{stream, x, stream, y}}), platform.name(), "no send_receive");
  EXPECT_ERROR(runtime::FftPlan<float>(platform.device(0), {{1}}), platform.name(), "no fft");
  EXPECT_ERROR(const runtime::TraceCollector collector(platform), platform.name(), "no trace_collection");
  if (platform == Platform::named("Host")) return;
  EXPECT_ERROR(StreamGraph::capture(stream, [] { FAIL(); }), platform.name(), "no graphs");
}

WEFT_PROCESS_TEST(Plugin, ThatWasBuiltForTheFirstReleaseStillWorks) {
  const ScopeGuard guard;
  const Platform platform = Platform::load(toy("released"));
  EXPECT_EQ(Platform::load(toy("released")), platform);
  EXPECT_EQ(extensions_of(platform), (runtime::Extensions{true, true, true, true, true}));
  const runtime::DeviceDescription description = platform.device(1).description();
  EXPECT_EQ(description.name, "Toy 1");
  EXPECT_EQ(description.blocks_per_multiprocessor, 0);
  EXPECT_EQ(description.vector_bytes, 0);
  EXPECT_FALSE(description.is_integrated);
  expect_no_later_parts(platform);
  expect_it_works(platform);

  const Stream first(platform.device(0)), second(platform.device(1));
  const Buffer x = buffer_with(first.device(), std::vector{1, 2}), y = buffer_with(second.device(), std::vector{3, 4});
  Module::from_image(first.device(), "any").kernel("store").launch(first, {}, x, 5);
  runtime::all_reduce<int>({{first, x}, {second, y}}, 2);
  EXPECT_EQ(contents<int>(y), (std::vector{8, 6}));
}

WEFT_PROCESS_TEST(Plugin, IsToldOfFlags) {
  const ScopeGuard guard;
  const Platform platform = Platform::load(toy("whole"));
  Stream(platform.device(0)).record({.is_timed = true});
  EXPECT_EQ(notes_of(platform), "");
  const runtime::Event event =
      Stream(platform.device(0), {.is_non_blocking = true}).record({.is_timed = true, .sleeps_in_waits = true});
  EXPECT_EQ(notes_of(platform), " non_blocking sleeps");
  EXPECT_ERROR(event.seconds_since(Stream(platform.device(1)).record({.is_timed = true})), "no clock in common");
}

WEFT_PROCESS_TEST(Plugin, MayLackEveryOptionalPart) {
  const ScopeGuard guard;
  EXPECT_EQ(extensions_of(Platform::load(toy("whole"))),
            (runtime::Extensions{true, true, true, true, true, true, true, true, true, true, true}));
  const Platform bare = Platform::load(toy("bare"));
  EXPECT_ERROR(Module::from_image(bare.device(0), "any"), "Bare loads no modules");
  for (const Platform& platform : {bare, Platform::named("Host")}) {
    EXPECT_EQ(extensions_of(platform), runtime::Extensions());
    const Stream stream(platform.device(0));
    const Buffer x(platform.device(0), 8);
    EXPECT_ERROR(runtime::axpby<float>(stream, 1, 1, x, 1, x), platform.name(), "no axpby");
    EXPECT_ERROR(runtime::gemm<float>(stream, 1, {}, {}, 0, {}), platform.name(), "no gemm");
    EXPECT_ERROR(runtime::all_reduce<float>({{stream, x}}, 1), platform.name(), "no all_reduce");
    EXPECT_ERROR(runtime::broadcast({{stream, x}}, 0, 1), platform.name(), "no broadcast");
    EXPECT_ERROR(const runtime::Tracing tracing(platform), platform.name(), "no tracing");
    expect_no_later_parts(platform);
    expect_it_works(platform);
  }
}

WEFT_PROCESS_TEST(Plugin, GetsPointersAsHandlesAndOffsets) {
  const ScopeGuard guard;
  const runtime::Device device = Platform::load(toy("whole")).device(1);
  const Stream stream(device);
  const Module module = Module::from_image(device, "any");
  const runtime::Kernel store = module.kernel("store");
  EXPECT_ERROR(module.kernel("load"), "no kernel");
  EXPECT_ERROR(module.symbol("count"), "no variable");

  std::vector<int> own(3);
  const Buffer mapped(device, 12, Memory::mapped);
  stream.fill8(mapped, 0);
  for (const Buffer& words : {buffer_with(device, own), mapped, Buffer::register_memory(device, own.data(), 12)}) {
    store.launch(stream, {}, words.slice(4, 4), 5);
    store.launch(stream, {}, static_cast<int*>(words.data()) + 2, 6);
    EXPECT_EQ(contents<int>(words), (std::vector{0, 5, 6}));
  }
  EXPECT_ERROR(store.launch(stream, {}, own.data(), 1), "does not know that memory");
}

WEFT_PROCESS_TEST(Plugin, RefusesOverlappingRegistrations) {
  const ScopeGuard guard;
  const runtime::Device device = Platform::load(toy("whole")).device(0);
  char own[32] = {};
  const Buffer middle = Buffer::register_memory(device, own + 8, 8);
  for (const auto& [first, bytes] : std::vector<std::pair<int, int>>{{8, 8}, {0, 9}, {15, 4}, {10, 2}, {0, 32}})
    EXPECT_ERROR(Buffer::register_memory(device, own + first, bytes), "already");
  EXPECT_NO_THROW(Buffer::register_memory(device, own, 8));
  EXPECT_NO_THROW(Buffer::register_memory(device, own + 16, 8));
}

TEST(Plugin, RangeThatLeavesABlockIsPlainHostMemory) {
  char own[32] = {};
  auto* const handle = reinterpret_cast<WeftMemory*>(own);
  impl::PluginAddresses addresses;
  ASSERT_EQ(addresses.add(handle, own, 16), own);
  EXPECT_EQ(addresses.locate(own + 4, 12).memory, handle);
  EXPECT_EQ(addresses.locate(own + 4, 13).memory, nullptr);
  EXPECT_EQ(addresses.locate(own + 4, 13).host, own + 4);
  EXPECT_EQ(addresses.locate(own + 16).memory, handle);
  EXPECT_EQ(addresses.locate(own + 16, 1).memory, nullptr);
}

}  // namespace weft::test::plugins
