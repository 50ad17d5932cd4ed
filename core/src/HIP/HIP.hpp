// The names that a build for HIP adds.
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
  // The members that only `HIP` has.
  template <class Space>
  struct Spellings {
    // As `stream()`, in `HIP` only.
    NativeStream hip_stream() const { return static_cast<const Space&>(*this).stream(); }
    // As `device_id()`, in `HIP` only.
    int hip_device() const { return static_cast<const Space&>(*this).device_id(); }

#ifdef WEFT_IMPL_DEVICE_COMPILER  // only these files have HIP's header
    // The properties of the default instance's device, in `HIP` only, for files that the device compiler compiles.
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

// The GPU's own memory. The host reaches it only in a build with `Weft_ENABLE_UNIFIED_MEMORY`.
using HIPSpace = impl::MemorySpace<impl::MemoryKind::device>;
// HIP's managed memory, which both sides reach.
using HIPManagedSpace = SharedSpace;
// Host memory that is pinned, so that both sides reach it.
using HIPHostPinnedSpace = SharedHostPinnedSpace;

}  // namespace weft
