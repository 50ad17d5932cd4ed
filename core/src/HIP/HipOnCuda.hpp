// Includes HIP's headers for its NVIDIA platform, where each call is an inline function that makes CUDA's. Those of HIP
// 5 and 6 name things that CUDA 13 has removed or changed, so these are given back first. Weft uses none of them.
#pragma once
#pragma GCC system_header

#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <hip/hip_version.h>

#if CUDART_VERSION >= 13000 && HIP_VERSION_MAJOR < 7

template <class T, int Dimensions, cudaTextureReadMode Mode>
struct texture;

#define WEFT_IMPL_REMOVED(name)           \
  template <class... Arguments>           \
  cudaError_t name(const Arguments&...) { \
    return cudaErrorNotSupported;         \
  }
WEFT_IMPL_REMOVED(cudaBindTexture)
WEFT_IMPL_REMOVED(cudaBindTexture2D)
WEFT_IMPL_REMOVED(cudaBindTextureToArray)
WEFT_IMPL_REMOVED(cudaUnbindTexture)
WEFT_IMPL_REMOVED(cudaGetTextureAlignmentOffset)
WEFT_IMPL_REMOVED(cudaLaunchCooperativeKernelMultiDevice)
WEFT_IMPL_REMOVED(cudaStreamGetCaptureInfo_v2)
#undef WEFT_IMPL_REMOVED

// Calls that have gained a parameter for the data of edges.
#define WEFT_IMPL_WITHOUT_EDGE_DATA(name, Node, Count)                            \
  inline cudaError_t name(cudaGraph_t graph, Node* from, Node* to, Count count) { \
    return name(graph, from, to, nullptr, count);                                 \
  }
WEFT_IMPL_WITHOUT_EDGE_DATA(cudaGraphAddDependencies, const cudaGraphNode_t, size_t)
WEFT_IMPL_WITHOUT_EDGE_DATA(cudaGraphRemoveDependencies, const cudaGraphNode_t, size_t)
WEFT_IMPL_WITHOUT_EDGE_DATA(cudaGraphGetEdges, cudaGraphNode_t, size_t*)
#undef WEFT_IMPL_WITHOUT_EDGE_DATA

inline cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* found, size_t* count) {
  return cudaGraphNodeGetDependencies(node, found, nullptr, count);
}
inline cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* found, size_t* count) {
  return cudaGraphNodeGetDependentNodes(node, found, nullptr, count);
}
inline cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* nodes, size_t count,
                                                       unsigned flags) {
  return cudaStreamUpdateCaptureDependencies(stream, nodes, nullptr, count, flags);
}
inline CUresult cuCtxCreate(CUcontext* context, unsigned flags, CUdevice device) {
  return cuCtxCreate(context, nullptr, flags, device);
}

namespace weft::impl {

inline cudaMemLocation cuda_location_of(int device) {
  if (device == cudaCpuDeviceId) return {cudaMemLocationTypeHost, 0};
  return {cudaMemLocationTypeDevice, device};
}

// The members that are gone read as 0.
struct Cuda12Properties : ::cudaDeviceProp {
  int clockRate = 0, memoryClockRate = 0, computeMode = 0, kernelExecTimeoutEnabled = 0;
  int cooperativeMultiDeviceLaunch = 0, deviceOverlap = 0, maxTexture1DLinear = 0, singleToDoublePrecisionPerfRatio = 0;
};

}  // namespace weft::impl

inline cudaError_t cudaMemAdvise(const void* data, size_t bytes, cudaMemoryAdvise advice, int device) {
  return cudaMemAdvise(data, bytes, advice, weft::impl::cuda_location_of(device));
}
inline cudaError_t cudaMemPrefetchAsync(const void* data, size_t bytes, int device, cudaStream_t stream) {
  return cudaMemPrefetchAsync(data, bytes, weft::impl::cuda_location_of(device), 0, stream);
}

#define cudaDeviceProp weft::impl::Cuda12Properties
#define cudaDevAttrCooperativeMultiDeviceLaunch cudaDevAttrMax
#endif

#ifdef __CUDACC__
// HIP 5 replaces assert in kernels with one that misreads `assert(a == b)`.
#pragma push_macro("assert")
#include <hip/hip_runtime.h>
#pragma pop_macro("assert")
#else
// HIP 5 declares its graph calls only for nvcc, as CUDA does this older form of one.
inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphNode_t* culprit,
                                       cudaGraphExecUpdateResult* result) {
  cudaGraphExecUpdateResultInfo details{};
  const cudaError_t status = cudaGraphExecUpdate(executable, graph, &details);
  if (culprit != nullptr) *culprit = details.errorNode;
  if (result != nullptr) *result = details.result;
  return status;
}
#define __CUDACC__
#include <hip/hip_runtime_api.h>
#undef __CUDACC__
#endif

// Older releases lack it. A template yields to the function of those that have it.
template <class = void>
hipError_t hipThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  return hipCUDAErrorTohipError(cudaThreadExchangeStreamCaptureMode(mode));
}

#undef cudaDeviceProp
#undef cudaDevAttrCooperativeMultiDeviceLaunch
