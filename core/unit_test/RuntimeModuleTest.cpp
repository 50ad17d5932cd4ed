#include <filesystem>
#include <fstream>
#include <weft/Device/Modules/SharedLibrary.hpp>

#include "RuntimeSupport.hpp"

namespace weft::test {

WEFT_PLATFORM_TEST(RuntimeModule, LaunchesWithTypedArguments) {
  constexpr int n = 1000;
  const auto x = tabulate(n, [](int i) { return static_cast<float>(i % 17); });
  const Stream stream(device);
  for (const std::string& file : module_files(device)) {
    const runtime::Kernel axpy = Module::from_file(device, file).kernel("axpy");
    EXPECT_EQ(axpy.parameters().size(), 4U);
    axpy.set_cache_preference(runtime::CachePreference::cache);
    const Buffer y = buffer_with(device, std::vector(n + 64, 1.0F));
    axpy.launch(stream, {8, 128}, y.slice(256, 4 * n), buffer_with(device, x), 2.0F, n - 1);
    axpy.launch(stream, {0, 128}, y, y, 2.0F, n);
    EXPECT_EQ(contents<float>(y),
              tabulate(n + 64, [&](int i) { return i < 64 || i == n + 63 ? 1 : 1 + 2 * x[i - 64]; }));
  }
}

WEFT_PLATFORM_TEST(RuntimeModule, NumbersThreadsInEveryKindOfMemory) {
  const runtime::DeviceDescription description = device.description();
  const runtime::Kernel kernel = test_module(device).kernel("number_threads");
  const Stream stream(device);
  const runtime::LaunchShape shape{{13, 17, 11}, {3, 1, 2}};
  const std::size_t count = shape.blocks.size() * shape.threads.size();
  std::vector<unsigned> own(count);
  std::vector buffers{Buffer(device, 4 * count)};
  if (description.maps_pinned_memory) buffers.emplace_back(device, 4 * count, Memory::mapped);
  if (description.has_unified_memory) buffers.emplace_back(device, 4 * count, Memory::unified);
  if (description.maps_registered_memory) buffers.push_back(Buffer::register_memory(device, own.data(), 4 * count));
  for (const Buffer& buffer : buffers) {
    kernel.launch(stream, shape, buffer);
    EXPECT_EQ(contents<unsigned>(buffer), tabulate(count, [](int i) { return i + 1U; })) << buffer.name();
  }
}

WEFT_PLATFORM_TEST(RuntimeModule, SharesMemoryWithinABlock) {
  constexpr int blocks = 3, threads = 70;
  const Buffer data = buffer_with(device, tabulate(blocks * threads, [](int i) { return i; }));
  test_module(device).kernel("reverse_blocks").launch(Stream(device), {blocks, threads, threads * sizeof(int)}, data);
  EXPECT_EQ(contents<int>(data),
            tabulate(blocks * threads, [](int i) { return i / threads * threads + threads - 1 - i % threads; }));
}

WEFT_PLATFORM_TEST(RuntimeModule, HasVariables) {
  const Module loaded = test_module(device);
  EXPECT_ERROR(loaded.symbol("missing"), "no variable named \"missing\"");
  EXPECT_ERROR(loaded.symbol("axpy"), "no variable");
  // OpenCL gives the host no access to a program's variables.
  if (device.platform().name() == std::string("OpenCL")) return;
  const Buffer counter = loaded.symbol("counter");
  EXPECT_EQ(contents<int>(counter), std::vector{5});
  const Stream stream(device);
  stream.fill32(counter, 100);
  loaded.kernel("add_to_counter").launch(stream, {2, 3}, 7);
  EXPECT_EQ(contents<int>(counter), std::vector{142});
}

WEFT_PLATFORM_TEST(RuntimeModule, RefusesAWrongLaunch) {
  const Module loaded = test_module(device);
  const runtime::Kernel axpy = loaded.kernel("axpy");
  const Stream stream(device);
  std::vector values{1.0F, 2.0F};
  const Buffer y = buffer_with(device, values), x = buffer_with(device, values);
  EXPECT_ERROR(loaded.kernel("axpby"), "no kernel named \"axpby\"");
  EXPECT_ERROR(axpy.launch(stream, {}, y, x, 2.0F), "\"axpy\" takes 4 arguments", "given 3");
  EXPECT_ERROR(axpy.launch(stream, {}, y, x, 2.0, 1), "argument 3", "4 bytes", "has 8");
  EXPECT_ERROR(axpy.launch(stream, {}, y, 1, 2.0F, 1), "argument 2");
  EXPECT_ERROR(axpy.launch(stream, {}, y, x, 2.0F, x), "argument 4");
  EXPECT_ERROR(axpy.launch(stream, {1, 0}, y, x, 2.0F, 1), "0 threads in x");
  EXPECT_ERROR(axpy.launch(stream, {1, {256, 256}}, y, x, 2.0F, 1), "65536 threads in a block");
  EXPECT_ERROR(axpy.launch(stream, {1, 1, 1 << 30}, y, x, 2.0F, 1), "bytes of shared memory");
  if (device.platform() != Platform::named("Host")) {
    EXPECT_ERROR(axpy.launch(stream, {}, y, Buffer::borrow(values), 2.0F, 1), "cannot use", "host memory");
    EXPECT_ERROR(axpy.launch(Stream(device_of("Host")), {}, y, x, 2.0F, 1), "the stream is of Host");
  }
  axpy.launch(stream, {1, 2}, y, x, 2.0F, 2);
  EXPECT_EQ(contents<float>(y), (std::vector{3.0F, 6.0F}));
}

WEFT_PLATFORM_TEST(RuntimeModule, RefusesACorruptFile) {
  const std::string path = testing::TempDir() + "weft_module_" + std::to_string(getpid());
  EXPECT_ERROR(Module::from_file(device, path), path, "No such file");
  EXPECT_ERROR(Module::from_file(device, testing::TempDir()), "directory");
  EXPECT_ERROR(Module::from_image(device, ""), "empty");
  EXPECT_ERROR(Module::from_image(device, "no code of any kind"), "weft: ");
  for (const std::string& file : module_files(device)) {
    const std::string whole = impl::read_whole_file(file, file);
    for (const std::string& broken : {std::string("no code of any kind"), whole.substr(0, whole.size() / 2)}) {
      std::ofstream(path, std::ios::binary) << broken;
      EXPECT_ERROR(Module::from_file(device, path), path);
    }
  }
  std::filesystem::remove(path);
  EXPECT_EQ(test_module(device).kernel("axpy").name(), "axpy");
}

WEFT_DEFAULT_TEST(RuntimeModule, AHostKernelsExceptionIsReportedOnce) {
  const Stream stream(device_of("Host"));
  test_module(stream.device()).kernel("give_up").launch(stream, {2, 2});
  EXPECT_ERROR(stream.synchronize(), "\"give_up\" threw: no luck");
  stream.synchronize();

  testing::internal::CaptureStderr();
  test_module(stream.device()).kernel("give_up").launch(Stream(stream.device()), {});
  EXPECT_NE(testing::internal::GetCapturedStderr().find("threw: no luck"), std::string::npos);
}

WEFT_TEST(RuntimeModule, WritesViewsThatKernelsThenRead) {
  const Space space;
  const View<unsigned*, Space> numbers(view_alloc(space, "numbers", WithoutInitializing), 100);
  const runtime::Kernel kernel = test_module(Stream(space).device()).kernel("number_threads");
  kernel.launch(space, {10, 10}, numbers.data());
  int odd = 0;
  parallel_reduce(RangePolicy<Space>(space, 0, 100), WEFT_LAMBDA(int i, int& count) { count += numbers(i) % 2; }, odd);
  EXPECT_EQ(odd, 50);
}

}  // namespace weft::test
