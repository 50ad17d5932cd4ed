#include <bit>
#include <weft/Device/DeviceContext.hpp>
#include <weft/Parallel/Graph.hpp>

#include "RuntimeSupport.hpp"

namespace weft::test {

WEFT_PLATFORM_TEST(RuntimeDevice, DescribesItself) {
  const runtime::DeviceDescription description = device.description();
  const auto& limits = description.limits;
  EXPECT_FALSE(description.name.empty());
  EXPECT_FALSE(description.driver_version.empty());
  EXPECT_GE(limits.lanes, 1);
  EXPECT_GE(limits.multiprocessors, 1);
  EXPECT_GE(limits.threads_per_block, 256);
  EXPECT_GE(limits.shared_bytes_per_block, 16384U);
  EXPECT_GE(description.block_extents[0], 256U);
  EXPECT_GE(description.grid_extents[2], 65535U);
  // OpenCL tells the count of blocks only for a processor.
  if (device.platform().name() != std::string("OpenCL") || description.blocks_per_multiprocessor != 0) {
    EXPECT_GE(description.blocks_per_multiprocessor, 1);
    EXPECT_LE(description.blocks_per_multiprocessor, limits.threads_per_multiprocessor);
  }
  EXPECT_TRUE(description.vector_bytes >= 4 && std::has_single_bit(static_cast<unsigned>(description.vector_bytes)));
  EXPECT_TRUE(description.is_integrated || device != device_of("Host"));
  const runtime::MemoryUse use = device.memory_use();
  EXPECT_EQ(use.total_bytes, limits.memory_bytes);
  EXPECT_GT(use.free_bytes, 0U);
  EXPECT_LE(use.free_bytes, use.total_bytes);

  const Platform platform = device.platform();
  EXPECT_EQ(platform.why_no_device(), "");
  EXPECT_TRUE(device.can_access(device));
  EXPECT_ERROR(platform.device(platform.device_count()), platform.name(), "numbered from 0");
  EXPECT_ERROR(platform.device(-1), "device -1");
}

WEFT_PLATFORM_TEST(RuntimeDevice, IsSelectedByOneThread) {
  const runtime::Device preferred = Platform::preferred().default_device();
  std::async(std::launch::async, [&] {
    device.select();
    EXPECT_EQ(runtime::Device::current(), device);
    EXPECT_EQ(Stream().device(), device);
  }).get();
  EXPECT_EQ(runtime::Device::current(), preferred);
}

WEFT_PLATFORM_TEST(RuntimeDevice, CountsAndCachesItsMemory) {
  constexpr std::size_t bytes = 1 << 16;
  const runtime::Allocator allocator = device.allocator();
  const std::size_t limit = allocator.statistics().cache_limit;
  allocator.set_cache_limit(4 * bytes);
  allocator.empty_cache();
  allocator.reset_statistics();
  const std::size_t before = allocator.statistics().bytes_in_use, held = device.bytes_held();
  for (int round = 0; round < 3; ++round) {
    const Buffer buffer(device, bytes);
    EXPECT_EQ(allocator.statistics().bytes_in_use, before + bytes);
  }
  const runtime::AllocatorStatistics after = allocator.statistics();
  EXPECT_EQ(after.bytes_in_use, before);
  EXPECT_EQ(after.peak_bytes_in_use, before + bytes);
  EXPECT_EQ(after.bytes_cached, bytes);
  EXPECT_EQ(after.allocations, 3U);
  EXPECT_EQ(after.cache_hits, 2U);
  EXPECT_EQ(device.bytes_held(), held + bytes);
  allocator.set_cache_limit(0);
  EXPECT_EQ(device.bytes_held(), held);
  allocator.set_cache_limit(limit);

  EXPECT_ERROR(Buffer(device, std::size_t{1} << 60), std::string("out of ") + device.platform().name() + " memory");
  EXPECT_ERROR(device.allocator(Memory::registered), "no allocator");
  EXPECT_EQ(contents<int>(buffer_with(device, std::vector{1, 2})), (std::vector{1, 2}));
}

WEFT_PROCESS_TEST(RuntimeDevice, PlatformsAreListedByPriorityEvenBeforeTheStart) {
  const Platform host = Platform::named(" hOsT ");
  EXPECT_EQ(Platform::all().back(), host);
  EXPECT_STREQ(Platform::preferred().name(), impl::has_gpu ? DefaultExecutionSpace::name() : "Host");
  EXPECT_GT(runtime::Device::current().description().limits.memory_bytes, 0U);
  EXPECT_ERROR(Platform::named("Abacus"), "\"Abacus\"", "Host");
  EXPECT_ERROR(Stream(), "initialize");
  host.set_priority(1000);
  EXPECT_EQ(Platform::all().front(), host);
  EXPECT_EQ(runtime::Device::current(), host.device(0));
}

WEFT_PROCESS_TEST(RuntimeDevice, IsResetOnlyWhenNothingIsHeld) {
  const ScopeGuard guard;
  std::vector devices{runtime::Device::current()};
#ifdef WEFT_OPENCL_LIBRARY
  devices.push_back(device_of("OpenCL"));
#endif
  if (impl::has_gpu) {
    const UniqueToken<DefaultExecutionSpace, UniqueTokenScope::Global> tokens;
    EXPECT_ERROR(devices[0].reset(), "cannot be reset");
    Stream(DefaultExecutionSpace()).fill8(Buffer(devices[0], 1, Memory::pinned), 1);
    fence();
  }
  for (const runtime::Device& device : devices) {
    if (device.platform() != Platform::named("Host")) {
      const Buffer buffer = buffer_with(device, std::vector{3, 4});
      EXPECT_ERROR(device.reset(), "cannot be reset", "256 bytes");
      const Stream stream(device);
      EXPECT_ERROR(device.reset(), "cannot be reset", "a stream");
      EXPECT_EQ(contents<int>(buffer), (std::vector{3, 4}));
    }
    device.reset();
    EXPECT_EQ(device.allocator().statistics().bytes_cached, 0U);
    EXPECT_EQ(contents<int>(buffer_with(device, std::vector{5})), std::vector{5});
  }
  EXPECT_EQ(to_vector(View<int*>("after", 2)), (std::vector{0, 0}));
}

WEFT_PROCESS_TEST(RuntimeDevice, HandlesMayOutliveTheLibrary) {
  initialize();
  bool has_run = false;
  for (const Platform& platform : Platform::all()) {
    const runtime::Device device = platform.default_device();
    const Stream stream(device);
    static std::vector<std::function<void()>> uses;
    uses.emplace_back([stream] { stream.synchronize(); });
    uses.emplace_back([event = stream.record()] { event.synchronize(); });
    uses.emplace_back([timer = runtime::DeviceTimer(stream)] { timer.stop(); });
    uses.emplace_back([kernel = test_module(device).kernel("axpy")] { kernel.most_threads(); });
    uses.emplace_back([buffer = Buffer(device, 4)] { contents<int>(buffer); });
    if (platform != Platform::all().back()) continue;
    stream.call_back([&] { has_run = true; });
    finalize();
    for (const auto& use : uses) EXPECT_ERROR(use(), "finalize");
  }
  EXPECT_TRUE(has_run);
}

#ifdef WEFT_ENABLE_SIM
WEFT_PROCESS_TEST(RuntimeDevice, PeerAccessLastsFromEnablingToAReset) {
  const ScopeGuard guard(InitializationSettings().set_sim_devices(2));
  const runtime::Device first = Platform::named("Sim").device(0), second = first.platform().device(1);
  EXPECT_ERROR(Buffer(second, 8).address_on(first), "enable_access_to");
  first.enable_access_to(second);
  EXPECT_NE(Buffer(second, 8).address_on(first), nullptr);
  EXPECT_ERROR(Buffer(first, 8).address_on(second), "enable_access_to");
  second.enable_access_to(first);
  second.reset();
  EXPECT_ERROR(Buffer(second, 8).address_on(first), "enable_access_to");
  EXPECT_ERROR(Buffer(first, 8).address_on(second), "enable_access_to");
}

WEFT_PROCESS_TEST(RuntimeDevice, CallsThatWaitForADeviceAreKeptOutOfACapture) {
  const ScopeGuard guard;
  impl::StreamSet& streams = Platform::named("Sim").device(0).impl_context("the test").streams();
  int calls = 0;
  {
    const Graph<Sim> graph{Sim()};
    graph.root_node().then_capture([&](const Sim& /*on*/) { streams.call_outside_captures([&] { ++calls; }); });
    graph.instantiate();
    EXPECT_EQ(calls, 0);
  }
  EXPECT_EQ(calls, 1);
  streams.call_outside_captures([&] { ++calls; });
  EXPECT_EQ(calls, 2);
}

WEFT_PROCESS_TEST(RuntimeDevice, SimCopiesBetweenPeersAndRecoversFromAFault) {
  const ScopeGuard guard(InitializationSettings().set_sim_devices(2).set_sim_memory(8 << 20));
  const runtime::Device first = Platform::named("Sim").device(0), second = first.platform().device(1);
  {
    const Buffer here = buffer_with(first, std::vector{1, 2, 3}), there(second, 1 << 20);
    EXPECT_LT(second.memory_use().free_bytes, (7U << 20) + 1);
    first.enable_access_to(second);
    EXPECT_ERROR(first.enable_access_to(device_of("Host")), "cannot access", "Host device 0");
    const Stream stream(first), other(second);
    stream.copy(there, here);
    other.wait_for(stream);
    const Sim space = other.instance<Sim>();
    EXPECT_EQ(space.device_id(), 1);
    const auto values = runtime::view_of<View<int*>>(there, 3);
    EXPECT_EQ(runtime::buffer_of(values).device(), second);
    int sum = 0;
    parallel_reduce(RangePolicy<>(space, 0, 3), [=](int i, int& part) { part += values(i); }, sum);
    EXPECT_EQ(sum, 6);

    const auto kernel = test_module(first).kernel("give_up");
    EXPECT_ERROR(kernel.launch(other, {}), "Sim device 0", "Sim device 1");
    kernel.launch(stream, {});
    EXPECT_ERROR(stream.synchronize(), "no luck", "until it is reset");
  }
  first.reset();
  int count = 0;
  parallel_reduce(100, [](int, int& part) { ++part; }, count);
  EXPECT_EQ(count, 100);
}
#endif

}  // namespace weft::test
