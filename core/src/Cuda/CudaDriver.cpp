#include <cuda.h>
#include <cuda_runtime_api.h>

#define WEFT_RUNTIME(name) cuda##name

#include <map>
#include <mutex>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Cuda/CudaModule.hpp>
#include <weft/Cuda/DriverLibrary.hpp>
#include <weft/Cuda/NvidiaDevice.hpp>
#include <weft/Cuda/Nvtx.hpp>
#include <weft/Gpu/Driver/RuntimeChain.hpp>
#include <weft/Gpu/Driver/VendorDriver.hpp>
#include <weft/Gpu/Internal/GpuBackend.hpp>

namespace weft::impl {
namespace vendor {
namespace {

// CUDA itself keeps a launch that is queued apart from later updates, and from the graph's destruction.
class CudaGraph final : public RuntimeGraph {
 public:
  using RuntimeGraph::RuntimeGraph;

  bool try_update(NativeGraph source) override {
    cudaGraphExecUpdateResultInfo details{};
    const Status status = cudaGraphExecUpdate(executable_, source, &details);
    discard(status);
    return status == success;
  }
};

void join_kernels(NativeGraph graph, NativeNode earlier, NativeNode later, bool overlaps) {
  cudaGraphEdgeData edge{};
  if (overlaps) {
    edge.from_port = cudaGraphKernelNodePortProgrammatic;
    edge.type = cudaGraphDependencyTypeProgrammatic;
  }
#if CUDART_VERSION >= 13000
  WEFT_RUNTIME_CALL(GraphAddDependencies, graph, &earlier, &later, &edge, 1);
#else
  WEFT_RUNTIME_CALL(GraphAddDependencies_v2, graph, &earlier, &later, &edge, 1);
#endif
}

class CudaDriver final : public VendorDriver {
 public:
  const cudaDeviceProp& properties_of(int device) {
    const std::scoped_lock lock(properties_mutex_);
    if (!properties_.contains(device)) {
      cudaDeviceProp properties{};
      WEFT_RUNTIME_CALL(GetDeviceProperties, &properties, device);
      properties_[device] = properties;
    }
    return properties_[device];
  }

 private:
  std::mutex properties_mutex_;
  std::map<int, cudaDeviceProp> properties_;

  DeviceDescription describe(int device) override {
    const cudaDeviceProp& properties = properties_of(device);
    DeviceDescription description = describe_from(properties, cuda_version_text);
    describe_architecture(description, properties.major, properties.minor);
    description.maps_registered_memory = description.maps_pinned_memory && properties.hostRegisterSupported != 0;
    description.blocks_per_multiprocessor = properties.maxBlocksPerMultiProcessor;
    description.has_unified_memory = properties.managedMemory != 0;
    // Otherwise the host must not touch managed memory until the kernel has ended.
    description.limits.host_can_poll = properties.concurrentManagedAccess != 0;
    description.limits.shared_bytes_on_request = properties.sharedMemPerBlockOptin;
    description.limits.shared_bytes_per_multiprocessor = properties.sharedMemPerMultiprocessor;
    return description;
  }

  // Before 12.8 the runtime and the system driver cannot tell, so the stream must be of the current device.
  DriverStream adopt_stream(void* handle) override {
    if (handle == cudaStreamPerThread)
      fail("cudaStreamPerThread cannot be adopted, since it names a different stream on each thread; create a stream");
    int device = 0;
    WEFT_RUNTIME_CALL(GetDevice, &device);
#if CUDART_VERSION >= 12080
    int driver_version = 0;
    WEFT_RUNTIME_CALL(DriverGetVersion, &driver_version);
    if (driver_version >= 12080) WEFT_RUNTIME_CALL(StreamGetDevice, static_cast<NativeStream>(handle), &device);
#endif
    return {device, handle};
  }

  bool is_pageable(const void* data) override {
    cudaPointerAttributes attributes{};
    WEFT_RUNTIME_CALL(PointerGetAttributes, &attributes, data);
    return attributes.type == cudaMemoryTypeUnregistered;
  }

  std::size_t allow_most_shared_memory(int device, KernelEntry kernel, std::size_t fixed_bytes) override {
    int most = 0;
    WEFT_RUNTIME_CALL(DeviceGetAttribute, &most, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
    most -= static_cast<int>(fixed_bytes);
    WEFT_RUNTIME_CALL(FuncSetAttribute, kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most);
    return static_cast<std::size_t>(most);
  }

  // On an H100, atomics on 32 KiB took 1.7 times as long when they began 4 KiB after such a multiple.
  std::size_t atomic_stride() const override { return std::size_t{32} << 10; }

  // A newer device may run code that was compiled for an older, which does not wait. A system driver before 12.3 cannot
  // capture the launch.
  bool can_overlap(int device, KernelCode kernel) override {
    select(device);
    int driver_version = 0;
    WEFT_RUNTIME_CALL(DriverGetVersion, &driver_version);
    const int compiled_for = attributes_of(kernel.entry).ptxVersion;
    const std::string listed = concatenate(',', kernel.file->globals.architectures, ',');
    return driver_version >= 12030 && compiled_for >= 90 &&
           listed.find(concatenate(',', compiled_for, "0,")) != std::string::npos;
  }

  void launch(DriverStream stream, KernelEntry kernel, const LaunchShape& shape,
              const KernelArguments& arguments) override {
    if (!shape.overlaps()) return VendorDriver::launch(stream, kernel, shape, arguments);
    cudaLaunchAttribute overlap{};
    overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    overlap.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t configuration{dim3(shape.blocks), dim3(static_cast<unsigned>(shape.threads)),
                                           shape.shared_bytes, select(stream),
                                           &overlap,           1};
    check_launch(kernel, cudaLaunchKernelExC(&configuration, kernel, pointers_to(arguments, shape).data()));
  }

  // On an H200, the wait for a small copy or fill took 2 us longer than the wait for a kernel.
  bool prefers_small_kernels() const override { return true; }

  bool has_chains() const override { return true; }
  std::unique_ptr<KernelChain> chain(int device, std::span<const KernelCall> calls) override {
    return std::make_unique<RuntimeChain>(device, calls, join_kernels);
  }

  Tool* markers() override { return &nvtx_tool(); }

  Status allocate_pinned(void** data, std::size_t bytes) override {
    return cudaHostAlloc(data, bytes, cudaHostAllocPortable | cudaHostAllocMapped);
  }

  Status free_pinned(void* data) noexcept override { return cudaFreeHost(data); }

  void fill_32_bits(NativeStream stream, void* to, std::uint32_t word, std::size_t count) override {
    WEFT_LIBCUDA_CALL(cuMemsetD32Async, reinterpret_cast<CUdeviceptr>(to), word, count, stream);
  }

  std::unique_ptr<LoadedModule> load_module(int device, const ModuleImage& image) override {
    return load_cuda_module(*this, device, image);
  }

  std::unique_ptr<RuntimeGraph> instantiate(int device, NativeGraph source) override {
    return std::make_unique<CudaGraph>(device, source);
  }
};

}  // namespace

bool is_kernel_fault(Status status) {
  return status == cudaErrorIllegalAddress || status == cudaErrorLaunchTimeout || status == cudaErrorAssert ||
         (status >= cudaErrorHardwareStackError && status <= cudaErrorLaunchFailure);
}

bool has_shut_down(Status status) { return status == cudaErrorCudartUnloading; }

bool lacks_device_code(Status status) {
  return status == cudaErrorNoKernelImageForDevice || status == cudaErrorInvalidDeviceFunction ||
         status == cudaErrorInvalidResourceHandle || status == cudaErrorInvalidSymbol ||
         status == cudaErrorSymbolNotFound || status == cudaErrorUnsupportedPtxVersion;
}

}  // namespace vendor

Driver& gpu_driver() {
  static NeverDestroyed<vendor::CudaDriver> driver;
  return *driver;
}

const cudaDeviceProp& cuda_properties(int device) {
  return static_cast<vendor::CudaDriver&>(gpu_driver()).properties_of(device);
}

}  // namespace weft::impl
