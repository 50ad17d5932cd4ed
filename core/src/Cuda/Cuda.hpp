// The Cuda execution space.
#pragma once

#include <weft/Cuda/NvidiaGpu.hpp>
#include <weft/Gpu/GpuSpace.hpp>

struct cudaDeviceProp;

namespace weft {
namespace impl {

const cudaDeviceProp& cuda_properties(int device);

struct CudaVendor : NvidiaGpu {
  template <class Space>
  struct Spellings {
    NativeStream cuda_stream() const { return static_cast<const Space&>(*this).stream(); }
    int cuda_device() const { return static_cast<const Space&>(*this).device_id(); }
    const cudaDeviceProp& cuda_device_prop() const { return cuda_properties(cuda_device()); }
  };
};

}  // namespace impl

using CudaSpace = impl::MemorySpace<impl::MemoryKind::device>;
using CudaUVMSpace = SharedSpace;
using CudaHostPinnedSpace = SharedHostPinnedSpace;

}  // namespace weft
