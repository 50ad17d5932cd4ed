#include <cuda_runtime_api.h>

#define WEFT_RUNTIME(name) cuda##name

#include <weft/Gpu/GpuBackend.hpp>
#include <weft/Gpu/RuntimeDriver.hpp>

namespace weft::impl {
namespace {

class CudaDriver final : public RuntimeDriver {
  DeviceDescription describe(int device) override {
    cudaDeviceProp properties{};
    WEFT_RUNTIME_CALL(GetDeviceProperties, &properties, device);
    DeviceDescription description = describe_from(properties);
    description.name += concatenate(" (sm_", properties.major, properties.minor, ")");
    // Otherwise the host must not touch managed memory until the kernel has ended.
    description.limits.host_can_poll = properties.concurrentManagedAccess != 0;
    return description;
  }

  Status allocate_pinned(void** data, std::size_t bytes) override {
    return cudaHostAlloc(data, bytes, cudaHostAllocPortable | cudaHostAllocMapped);
  }

  Status free_pinned(void* data) noexcept override { return cudaFreeHost(data); }

  bool is_kernel_fault(Status status) const override {
    return status == cudaErrorIllegalAddress || status == cudaErrorLaunchTimeout || status == cudaErrorAssert ||
           (status >= cudaErrorHardwareStackError && status <= cudaErrorLaunchFailure);
  }
};

}  // namespace

Driver& gpu_driver() {
  static Driver& driver = *new CudaDriver;
  return driver;
}

}  // namespace weft::impl
