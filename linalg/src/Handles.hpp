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

#ifdef WEFT_ENABLE_CUBLAS
// The `cublasHandle_t` of a Cuda instance, bound to its stream; its device becomes current. The instance owns the
// handle: do not use it beside another thread's linalg call there. It exists only in a build with cuBLAS.
WEFT_IMPL_HANDLE(cublasContext, cublas_handle, GpuInstance)
// The `cublasLtHandle_t` of a Cuda instance, which owns it; its device becomes current. Pass `space.stream()` with it.
// It exists only in a build with cuBLAS.
WEFT_IMPL_HANDLE(cublasLtContext, cublaslt_handle, GpuInstance)
#endif
#ifdef WEFT_ENABLE_CUDNN
// The `cudnnHandle_t` of a Cuda instance, bound to its stream; its device becomes current. The instance owns the
// handle: do not use it beside another thread's linalg call there. It exists only in a build with cuDNN.
WEFT_IMPL_HANDLE(cudnnContext, cudnn_handle, GpuInstance)
#endif
#ifdef WEFT_ENABLE_ONEDNN
// The `dnnl_engine_t` of a host instance, which owns it. It exists only in a build with oneDNN.
WEFT_IMPL_HANDLE(dnnl_engine, onednn_engine, HostInstance)
// The `dnnl_stream_t` of a host instance, which owns it: do not use it beside another thread's linalg call there. It
// exists only in a build with oneDNN.
WEFT_IMPL_HANDLE(dnnl_stream, onednn_stream, HostInstance)
#endif

}  // namespace weft::linalg

#undef WEFT_IMPL_HANDLE
