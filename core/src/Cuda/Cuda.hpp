// The names that a build for CUDA adds.
#pragma once

#include <weft/Cuda/NvidiaGpu.hpp>
#include <weft/Gpu/GpuSpace.hpp>

struct cudaDeviceProp;

namespace weft {
namespace impl {

const cudaDeviceProp& cuda_properties(int device);

struct CudaVendor : NvidiaGpu {
  // The members that only `Cuda` has.
  template <class Space>
  struct Spellings {
    // As `stream()`, in `Cuda` only.
    NativeStream cuda_stream() const { return static_cast<const Space&>(*this).stream(); }
    // As `device_id()`, in `Cuda` only.
    int cuda_device() const { return static_cast<const Space&>(*this).device_id(); }
    // The properties of the instance's device, in `Cuda` only.
    const cudaDeviceProp& cuda_device_prop() const { return cuda_properties(cuda_device()); }
  };
};

}  // namespace impl

// The GPU's own memory, which the host does not reach.
using CudaSpace = impl::MemorySpace<impl::MemoryKind::device>;
// CUDA's managed memory, which both sides reach.
using CudaUVMSpace = SharedSpace;
// Host memory that is pinned, so that both sides reach it.
using CudaHostPinnedSpace = SharedHostPinnedSpace;

}  // namespace weft
