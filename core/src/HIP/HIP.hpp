// The HIP execution space.
#pragma once

#include <string>
#include <weft/Base/Error.hpp>
#include <weft/Gpu/GpuSpace.hpp>

#ifdef WEFT_IMPL_HIP_ON_NVIDIA
#include <weft/Cuda/NvidiaGpu.hpp>
#ifdef __CUDACC__  // as under clang, a program may call HIP without including it
#include <weft/HIP/HipRuntime.hpp>
#endif
#else
#include <weft/HIP/AmdGpu.hpp>
#endif

namespace weft {
namespace impl {

#ifdef WEFT_IMPL_HIP_ON_NVIDIA
using HipGpu = NvidiaGpu;
#else
using HipGpu = AmdGpu;
#endif

struct HipVendor : HipGpu {
  template <class Space>
  struct Spellings {
    NativeStream hip_stream() const { return static_cast<const Space&>(*this).stream(); }
    int hip_device() const { return static_cast<const Space&>(*this).device_id(); }

#ifdef WEFT_IMPL_DEVICE_COMPILER  // only these files have HIP's header
    // Of the default instance's device.
    static const hipDeviceProp_t& hip_device_prop() {
      static const hipDeviceProp_t properties = [] {
        hipDeviceProp_t read{};
        if (const hipError_t status = hipGetDeviceProperties(&read, Space().device_id()); status != hipSuccess)
          throw Error(std::string("weft: hipGetDeviceProperties failed: ") + hipGetErrorString(status));
        return read;
      }();
      return properties;
    }
#endif
  };
};

}  // namespace impl

using HIPSpace = impl::MemorySpace<impl::MemoryKind::device>;
using HIPManagedSpace = SharedSpace;
using HIPHostPinnedSpace = SharedHostPinnedSpace;

}  // namespace weft
