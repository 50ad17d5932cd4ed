#include <hip/hip_runtime_api.h>

#define WEFT_RUNTIME(name) hip##name

#include <algorithm>
#include <weft/Gpu/GpuBackend.hpp>
#include <weft/Gpu/RuntimeDriver.hpp>

namespace weft::impl {
namespace {

class HipDriver final : public RuntimeDriver {
  DeviceDescription describe(int device) override {
    hipDeviceProp_t properties{};
    WEFT_RUNTIME_CALL(GetDeviceProperties, &properties, device);
    DeviceDescription description = describe_from(properties);
    description.name += concatenate(" (", properties.gcnArchName, ")");
    // A grid has fewer than 2^32 threads. The host does not poll: memory that is not coherent is written back only
    // when the stream is waited for.
    DeviceLimits& limits = description.limits;
    limits.blocks_per_launch =
        std::min(limits.blocks_per_launch, UINT32_MAX / static_cast<std::uint32_t>(limits.threads_per_block));
    limits.shared_bytes_on_request = properties.sharedMemPerBlock;
    limits.shared_bytes_per_multiprocessor = properties.maxSharedMemoryPerMultiProcessor;
    return description;
  }

  Stream adopt_stream(void* handle) override {
    const int device = hipGetStreamDeviceId(static_cast<NativeStream>(handle));
    if (device < 0) fail("the stream ", handle, " is not one that HIP knows");
    return {device, handle};
  }

  // A block may have all of it unasked.
  std::size_t allow_most_shared_memory(int device, KernelEntry /*kernel*/, std::size_t fixed_bytes) override {
    int most = 0;
    WEFT_RUNTIME_CALL(DeviceGetAttribute, &most, hipDeviceAttributeMaxSharedMemoryPerBlock, device);
    return static_cast<std::size_t>(most) - fixed_bytes;
  }

  Status allocate_pinned(void** data, std::size_t bytes) override {
    return hipHostMalloc(data, bytes, hipHostMallocPortable | hipHostMallocMapped | hipHostMallocCoherent);
  }

  Status free_pinned(void* data) noexcept override { return hipHostFree(data); }

  bool is_kernel_fault(Status status) const override {
    return status == hipErrorIllegalAddress || status == hipErrorLaunchTimeOut || status == hipErrorAssert ||
           status == hipErrorLaunchFailure;
  }
};

}  // namespace

Driver& gpu_driver() {
  static Driver& driver = *new HipDriver;
  return driver;
}

}  // namespace weft::impl
