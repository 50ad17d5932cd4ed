// HIP on its NVIDIA platform, which lets HIP's driver be tested on the GPUs that are easier to come by. What HIP would
// take from libcuda comes from Cuda/, so that a program still starts on a machine without it.
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Cuda/CudaModule.hpp>
#include <weft/Cuda/DriverLibrary.hpp>
#include <weft/Cuda/NvidiaDevice.hpp>
#include <weft/Gpu/Internal/GpuBackend.hpp>
#include <weft/HIP/HipDriver.hpp>

namespace weft::impl {
namespace vendor {
namespace {

class NvidiaDriver final : public HipDriver {
  DeviceDescription describe(int device) override {
    const hipDeviceProp_t properties = properties_of(device);
    DeviceDescription description = describe_with(properties, cuda_version_text);
    describe_architecture(description, properties.major, properties.minor);
    // HIP 5 has no name for it.
    check(hipCUDAErrorTohipError(cudaDeviceGetAttribute(&description.blocks_per_multiprocessor,
                                                        cudaDevAttrMaxBlocksPerMultiprocessor, device)),
          "cudaDeviceGetAttribute");
    return description;
  }

  // HIP has no call for it here, so the stream must be of the current device.
  int device_of(NativeStream /*stream*/) override {
    int device = 0;
    WEFT_RUNTIME_CALL(GetDevice, &device);
    return device;
  }

  void fill_32_bits(NativeStream stream, void* to, std::uint32_t word, std::size_t count) override {
    WEFT_LIBCUDA_CALL(cuMemsetD32Async, reinterpret_cast<CUdeviceptr>(to), word, count, stream);
  }

  std::unique_ptr<LoadedModule> load_module(int device, const ModuleImage& image) override {
    return load_cuda_module(*this, device, image);
  }
};

}  // namespace
}  // namespace vendor

Driver& gpu_driver() {
  static NeverDestroyed<vendor::NvidiaDriver> driver;
  return *driver;
}

}  // namespace weft::impl
