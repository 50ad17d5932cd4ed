// The libraries' handles, for calls that linalg does not wrap. Each is made on first use and belongs to the instance:
// do not destroy it, and do not use it while another thread makes a linalg call on that instance. A function exists
// only if the build has its library. FFTW and cuFFT have plans instead (Fft.hpp), and OpenBLAS has neither.
#pragma once

#include <weft/Linalg/Libraries.hpp>

struct cublasContext;
struct cublasLtContext;
struct cudnnContext;
struct dnnl_engine;
struct dnnl_stream;

namespace weft::impl::linalg {

template <class T>
concept GpuInstance = AnySpace<T> && T::impl_is_gpu;
template <class T>
concept HostInstance = AnySpace<T> && !T::impl_is_gpu;

cublasContext* cublas_handle(Internal& instance);
cublasLtContext* cublaslt_handle(Internal& instance);
cudnnContext* cudnn_handle(Internal& instance);
dnnl_engine* onednn_engine(Internal& instance);
dnnl_stream* onednn_stream(Internal& instance);

}  // namespace weft::impl::linalg

#define WEFT_IMPL_HANDLE(Handle, function, Side)                                                      \
  template <impl::linalg::Side Space>                                                                 \
  Handle* function(const Space& space) {                                                              \
    return impl::linalg::function(impl::linalg::running_instance(space, "weft::linalg::" #function)); \
  }

namespace weft::linalg {

// The CUDA ones also make the instance's device current. The cuBLAS and cuDNN handles are bound to its stream.
#ifdef WEFT_ENABLE_CUBLAS
WEFT_IMPL_HANDLE(cublasContext, cublas_handle, GpuInstance)
WEFT_IMPL_HANDLE(cublasLtContext, cublaslt_handle, GpuInstance)
#endif
#ifdef WEFT_ENABLE_CUDNN
WEFT_IMPL_HANDLE(cudnnContext, cudnn_handle, GpuInstance)
#endif
#ifdef WEFT_ENABLE_ONEDNN
WEFT_IMPL_HANDLE(dnnl_engine, onednn_engine, HostInstance)
WEFT_IMPL_HANDLE(dnnl_stream, onednn_stream, HostInstance)
#endif

}  // namespace weft::linalg

#undef WEFT_IMPL_HANDLE
