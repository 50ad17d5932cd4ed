// What the OpenCL plug-in does beyond the tests that every platform passes.
#include <dlfcn.h>

#include <cstdlib>

#include "RuntimeSupport.hpp"

// PoCL has no frame pointers, and only whole stacks tell its compiler's leak from an OpenCL object that Weft has lost.
// NOLINTNEXTLINE(bugprone-reserved-identifier): AddressSanitizer chose the name
extern "C" const char* __asan_default_options() { return "fast_unwind_on_malloc=0"; }

namespace weft::test::opencl {

constexpr const char* source = R"(
  typedef struct { int factor; long term; } Line;
  kernel void reverse(global int* data, local int* staged, Line line) {
    staged[get_local_id(0)] = data[get_global_id(0)] * line.factor + line.term;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = staged[get_local_size(0) - 1 - get_local_id(0)];
  }
  kernel void kinds(constant float* a, unsigned char b, float3 c, ulong d, short16 e) {}
  kernel void two_locals(local int* a, local int* b) {}
  kernel void sampled(sampler_t sampler) {}
)";

struct Line {
  std::int32_t factor;
  std::int64_t term;
};

WEFT_DEFAULT_TEST(OpenCl, BuildsSourceAndKnowsItsParameters) {
  const Platform platform = Platform::load(WEFT_OPENCL_LIBRARY);
  if (platform.device_count() == 0) GTEST_SKIP() << platform.why_no_device();
  const runtime::Device device = platform.device(0);
  EXPECT_ERROR(Module::from_image(device, "kernel void f() { misspelt = 1; }"), "does not compile", "misspelt");
  EXPECT_ERROR(Module::from_file(device, WEFT_OPENCL_LIBRARY), "not OpenCL C text");

  const Module module = Module::from_image(device, source);
  EXPECT_ERROR(module.kernel("two_locals"), "two_locals", "several local pointers");
  EXPECT_ERROR(module.kernel("sampled"), "sampled", "sampler_t");
  std::vector<std::size_t> sizes_found;
  const runtime::Kernel kinds = module.kernel("kinds");
  for (const auto& parameter : kinds.parameters()) sizes_found.push_back(parameter.bytes);
  EXPECT_EQ(sizes_found, (std::vector<std::size_t>{8, 1, 16, 8, 32}));

  const Stream stream(device);
  const runtime::Kernel reverse = module.kernel("reverse");
  const runtime::LaunchShape shape{2, 4, 4 * sizeof(int)};
  std::vector<int> values = tabulate(1040, [](int i) { return i; });
  const Buffer data(device, values.size() * sizeof(int));
  stream.copy(data, Buffer::borrow(values));
  EXPECT_ERROR(reverse.launch(stream, shape, data, 1), "argument 2", "16 bytes");
  EXPECT_ERROR(reverse.launch(stream, shape, data.slice(4, 32), Line{}), "argument 1", "4 bytes into its buffer");
  EXPECT_ERROR(reverse.launch(stream, shape, values.data(), Line{}), "argument 1", "does not map");
  reverse.launch(stream, shape, data.slice(1024 * sizeof(int), 32), Line{2, 5});
  EXPECT_EQ(contents<int>(data), tabulate(1040, [](int i) { return i >= 1024 && i < 1032 ? (i ^ 3) * 2 + 5 : i; }));

  if (!device.description().has_unified_memory) return;
  const runtime::Kernel idle = Module::from_image(device, "kernel void idle(global int* data) {}").kernel("idle");
  for (const Memory kind : {Memory::device, Memory::mapped, Memory::unified})
    EXPECT_NO_THROW(idle.launch(stream, {}, Buffer(device, 4096, kind).slice(4096, 0)));
  stream.synchronize();
}

void copy_between_devices() {
  const ScopeGuard guard;
  const Platform platform = Platform::load(WEFT_OPENCL_LIBRARY);
  const Stream first(platform.device(0)), second(platform.device(platform.device_count() - 1));
  constexpr int count = (1 << 20) + 100;  // more than is staged at once
  std::vector<int> values(count);
  const Buffer near(first.device(), count * sizeof(int)), far(second.device(), count * sizeof(int));

  Gate gate(first);
  first.call_back([&values] {
    for (int i = 0; i < count; ++i) values[i] = i;
  });
  first.copy(near, Buffer::borrow(values));
  second.wait_for(first);
  second.copy(far, near);
  second.fill32(near.slice(8, 4), 77);
  second.copy(far.slice(0, 4), near.slice(8, 4));
  second.copy(Buffer::borrow(values).slice(0, 4), near.slice(12, 4));
  second.copy(near.slice(4, 4), Buffer::borrow(values).slice(0, 4));
  EXPECT_FALSE(second.is_idle());
  gate.open();
  second.synchronize();
  EXPECT_EQ(contents<int>(far), tabulate(count, [](int i) { return i == 0 ? 77 : i; }));
  EXPECT_EQ(contents<int>(near.slice(0, 16)), (std::vector{0, 3, 77, 3}));
}

TEST(OpenCl, CopiesAndWaitsBetweenDevices) {
  if (weft::num_devices() == 0 || Platform::load(WEFT_OPENCL_LIBRARY).device_count() == 0)
    GTEST_SKIP() << "there is no device";
  setenv("POCL_DEVICES", "pthread pthread", 1);  // gives the new process two
  in_fresh_process(copy_between_devices);
  unsetenv("POCL_DEVICES");
}

WEFT_PROCESS_TEST(OpenCl, ReportsAFailedCopyOnce) {
  setenv("POCL_DEVICES", "pthread pthread", 1);
  ASSERT_NE(dlopen(WEFT_FAILING_FINISH, RTLD_NOW | RTLD_GLOBAL), nullptr);
  const ScopeGuard guard;
  const Platform platform = Platform::load(WEFT_OPENCL_LIBRARY);
  if (platform.device_count() < 2) return;
  const Buffer near(platform.device(0), 4), far(platform.device(1), 4);

  testing::internal::CaptureStderr();
  {
    const Stream waited_for(platform.device(0));
    waited_for.copy(far, near);
    EXPECT_ERROR(platform.device(0).synchronize(), "CL_OUT_OF_RESOURCES");
    EXPECT_ERROR(static_cast<void>(waited_for.is_idle()), "CL_OUT_OF_RESOURCES");
    EXPECT_ERROR(waited_for.synchronize(), "CL_OUT_OF_RESOURCES");
    EXPECT_NO_THROW(waited_for.synchronize());
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");

  testing::internal::CaptureStderr();
  Stream(platform.device(0)).copy(far, near);
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "weft: OpenCL could not finish a stream's work: clFinish gave CL_OUT_OF_RESOURCES "
            "(no call was left to throw this)\n");
}

WEFT_PROCESS_TEST(OpenCl, SaysWhyItHasNoDevice) {
  setenv("OCL_ICD_VENDORS", WEFT_TOY_PLUGINS "/no-drivers", 1);
  unsetenv("OCL_ICD_FILENAMES");
  const ScopeGuard guard;
  const Platform platform = Platform::load(WEFT_OPENCL_LIBRARY);
  EXPECT_EQ(platform.device_count(), 0);
  EXPECT_ERROR(platform.device(0), "no OpenCL driver is installed");
  EXPECT_NE(Platform::preferred(), platform);
}

}  // namespace weft::test::opencl
