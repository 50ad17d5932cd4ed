#include <hip/hip_runtime_api.h>

#define WEFT_RUNTIME(name) hip##name

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <weft/Gpu/Driver/VendorCalls.hpp>
#include <weft/HIP/CodeObject.hpp>
#include <weft/HIP/HipModule.hpp>

namespace weft::impl {
namespace vendor {
namespace {

class HipKernel final : public LoadedKernel {
 public:
  // The device is current.
  HipKernel(hipFunction_t function, const std::vector<ArgumentSlot>& slots, std::size_t shared_bytes_per_block)
      : function_(function),
        slots_(slots),
        most_shared_bytes_(shared_bytes_per_block - attribute(HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)) {
    using runtime::KernelParameter;
    most_threads = attribute(HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
    for (const ArgumentSlot& slot : slots) {
      parameters.push_back({slot.bytes, slot.is_pointer ? KernelParameter::pointer : KernelParameter::value});
      packed_bytes_ = std::max(packed_bytes_, slot.offset + slot.bytes);
    }
  }

  void launch(const DriverStream& stream, const runtime::LaunchShape& shape,
              std::span<const KernelArgument> arguments) override {
    if (shape.shared_bytes > most_shared_bytes_)
      fail(shape.shared_bytes, " bytes of shared memory were asked for, but the kernel leaves ", most_shared_bytes_);
    refuse_if_capture_misses(stream);
    // HIP documents only this way of passing arguments, as one block.
    std::vector<std::byte> packed(std::max<std::size_t>(packed_bytes_, 1));
    for (std::size_t k = 0; k < slots_.size(); ++k)
      std::memcpy(packed.data() + slots_[k].offset, arguments[k].value, slots_[k].bytes);
    std::size_t bytes = packed_bytes_;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): HIP's tags are numbers
    std::array<void*, 5> block = {HIP_LAUNCH_PARAM_BUFFER_POINTER, packed.data(), HIP_LAUNCH_PARAM_BUFFER_SIZE, &bytes,
                                  HIP_LAUNCH_PARAM_END};
    WEFT_RUNTIME_CALL(ModuleLaunchKernel, function_, shape.blocks.x, shape.blocks.y, shape.blocks.z, shape.threads.x,
                      shape.threads.y, shape.threads.z, static_cast<unsigned>(shape.shared_bytes), select(stream),
                      nullptr, block.data());
  }

 private:
  int attribute(hipFunction_attribute which) const {
    int value = 0;
    WEFT_RUNTIME_CALL(FuncGetAttribute, &value, which, function_);
    return value;
  }

  // An older runtime would run the kernel at once, and leave it out of the graph.
  static void refuse_if_capture_misses([[maybe_unused]] DriverStream stream) {
#if HIP_VERSION < 50300000
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    unsigned long long capture = 0;
    if (stream.handle != nullptr) WEFT_RUNTIME_CALL(StreamGetCaptureInfo, native(stream), &status, &capture);
    if (status != hipStreamCaptureStatusNone) fail("a kernel of a module can be captured only from ROCm 5.3 on");
#endif
  }

  hipFunction_t function_;
  const std::vector<ArgumentSlot>& slots_;
  std::size_t most_shared_bytes_;
  std::size_t packed_bytes_ = 0;
};

class HipModule final : public LoadedModule {
 public:
  HipModule(int device, const DeviceDescription& description, std::string_view image)
      : device_(device),
        shared_bytes_per_block_(description.limits.shared_bytes_per_block),
        // ROCm 5 ends the program if it is given a bundle with nothing for the device.
        code_(choose_code_object(image, description.capability, "the module")),
        kernels_(read_kernel_slots(code_, "the module")) {
    select(device);
    if (const Status status = hipModuleLoadData(&module_, code_.data()); status != success)
      fail("the module cannot be loaded on ", description.capability, ": ", explain(status));
  }
  HipModule(const HipModule&) = delete;
  HipModule& operator=(const HipModule&) = delete;

  ~HipModule() override {
    discard(hipSetDevice(device_));
    discard(hipModuleUnload(module_));
  }

  std::unique_ptr<LoadedKernel> find_kernel(const std::string& name) override {
    const auto kernel = kernels_.find(name);
    if (kernel == kernels_.end()) return nullptr;
    select(device_);
    hipFunction_t function = nullptr;
    WEFT_RUNTIME_CALL(ModuleGetFunction, &function, module_, name.c_str());
    return std::make_unique<HipKernel>(function, kernel->second, shared_bytes_per_block_);
  }

  std::optional<std::span<std::byte>> find_symbol(const std::string& name) override {
    select(device_);
    hipDeviceptr_t address = nullptr;
    std::size_t bytes = 0;
    const Status status = hipModuleGetGlobal(&address, &bytes, module_, name.c_str());
    if (status == hipErrorNotFound) {
      discard(status);
      return std::nullopt;
    }
    check(status, "hipModuleGetGlobal");
    return std::span(static_cast<std::byte*>(address), bytes);
  }

 private:
  int device_;
  std::size_t shared_bytes_per_block_;
  std::string code_;  // HIP goes on pointing at it
  KernelSlots kernels_;
  hipModule_t module_ = nullptr;
};

}  // namespace
}  // namespace vendor

std::unique_ptr<LoadedModule> load_hip_module(int device, const DeviceDescription& description,
                                              const ModuleImage& image) {
  return std::make_unique<vendor::HipModule>(device, description, image.bytes);
}

}  // namespace weft::impl
