#include <cublasLt.h>
#include <cublas_v2.h>

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Linalg/Calls/Bindings.hpp>
#include <weft/Linalg/Cuda/CudaCall.hpp>
#include <weft/Linalg/Handles.hpp>

#define WEFT_CUBLAS(routine, ...) check_cublas(routine(__VA_ARGS__), #routine)

namespace weft::impl::linalg {
namespace {

void check_cublas(cublasStatus_t status, const char* routine) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  fail_in_library(routine, concatenate(cublasGetStatusName(status), " (", cublasGetStatusString(status), ")"),
                  status == CUBLAS_STATUS_ALLOC_FAILED);
}

struct CublasHandle : Attachment {
  explicit CublasHandle(Internal& instance) : device(context_of(instance)) {
    select_device(instance);
    cublasHandle_t made = nullptr;
    WEFT_CUBLAS(cublasCreate, &made);
    handle.reset(made);
    watch_library_for_exit<CublasHandle>();
    WEFT_CUBLAS(cublasSetStream, made, cuda_stream_of(instance));
  }
  ~CublasHandle() override {
    destroy_on(device, [made = handle.release()] { cublasDestroy(made); });
  }

  DeviceContext& device;
  std::unique_ptr<cublasContext, decltype(&cublasDestroy)> handle{nullptr, cublasDestroy};
  std::mutex mutex;
};

struct CublasLtHandle : Attachment {
  explicit CublasLtHandle(Internal& instance) : device(context_of(instance)) {
    select_device(instance);
    WEFT_CUBLAS(cublasLtCreate, &handle);
    watch_library_for_exit<CublasLtHandle>();
  }
  ~CublasLtHandle() override {
    destroy_on(device, [made = handle] { cublasLtDestroy(made); });
  }

  DeviceContext& device;
  cublasLtHandle_t handle = nullptr;
};

// The handle, set up for one call. The stream and the pointer mode that the program left are put back afterwards.
class CublasCall {
 public:
  CublasCall(const Target& target, cublasPointerMode_t mode)
      : owner_(target.home.attachment<CublasHandle>()), lock_(owner_.mutex), stream_(cuda_stream_of(target.on)) {
    WEFT_CUBLAS(cublasGetStream, handle(), &programs_stream_);
    WEFT_CUBLAS(cublasGetPointerMode, handle(), &programs_mode_);
    // A graph may run beside the instance's other calls, and cuBLAS would give it a workspace by adding allocation
    // nodes.
    if (target.on.is_capturing()) workspace_.emplace(target.on, graph_workspace_bytes);
    try {
      // Only if it differs, since this also drops a workspace that the program has set.
      if (stream_ != programs_stream_) WEFT_CUBLAS(cublasSetStream, handle(), stream_);
      if (workspace_) WEFT_CUBLAS(cublasSetWorkspace, handle(), workspace_->data(), graph_workspace_bytes);
      WEFT_CUBLAS(cublasSetPointerMode, handle(), mode);
    } catch (const Error&) {
      restore();
      throw;
    }
  }
  CublasCall(const CublasCall&) = delete;
  CublasCall& operator=(const CublasCall&) = delete;
  ~CublasCall() { restore(); }

  cublasHandle_t handle() const { return owner_.handle.get(); }

 private:
  static constexpr std::size_t graph_workspace_bytes = std::size_t{32} << 20;

  // These fail only for a handle that is not valid, which this one has just been found to be.
  void restore() const noexcept {
    cublasSetPointerMode(handle(), programs_mode_);
    if (workspace_ || stream_ != programs_stream_) cublasSetStream(handle(), programs_stream_);
  }

  CublasHandle& owner_;
  std::lock_guard<std::mutex> lock_;
  cudaStream_t stream_, programs_stream_ = nullptr;
  cublasPointerMode_t programs_mode_ = CUBLAS_POINTER_MODE_HOST;
  std::optional<LibraryWorkspace> workspace_;
};

// cuComplex and weft::complex have the same layout and alignment.
template <class T>
auto* as_cublas(const void* data) {
  using Native = std::conditional_t<is_complex<T>,
                                    std::conditional_t<sizeof(T) == sizeof(cuComplex), cuComplex, cuDoubleComplex>, T>;
  static_assert(sizeof(Native) == sizeof(T) && alignof(Native) == alignof(T));
  return static_cast<Native*>(const_cast<void*>(data));
}

// Calls `work(routine, handle, T())` with the one of four routines that is for the element type T.
template <class Routines, class Work>
void call_cublas(const Target& target, Element element, cublasPointerMode_t mode, const char* name,
                 const Routines& routines, const Work& work) {
  const CublasCall call(target, mode);
  with_element(element, [&]<class T>(T type) {
    check_cublas(work(std::get<static_cast<int>(element_of<T>)>(routines), call.handle(), type), name);
  });
}

cublasOperation_t cublas_operation(const BlasMatrix& matrix) {
  return !matrix.is_transposed ? CUBLAS_OP_N : matrix.is_conjugated ? CUBLAS_OP_C : CUBLAS_OP_T;
}

// Factors on the host are read before a routine returns. A result on the device makes it asynchronous.
class Cublas final : public BlasLibrary {
 public:
  Cublas() : BlasLibrary(INT64_MAX, false) {}

  void open(Internal& instance) const override { instance.attachment<CublasHandle>(); }

  void axpy(const Target& target, Element element, std::size_t n, Factor alpha, BlasVector x,
            BlasVector y) const override {
    const auto routines = std::make_tuple(cublasSaxpy_64, cublasDaxpy_64, cublasCaxpy_64, cublasZaxpy_64);
    call_cublas(target, element, on_host, "cuBLAS's axpy", routines, [&]<class T>(auto routine, auto handle, T) {
      const T times = factor_as<T>(alpha);
      return routine(handle, n, as_cublas<T>(&times), as_cublas<T>(x.data), x.step, as_cublas<T>(y.data), y.step);
    });
  }

  void dot(const Target& target, Element element, bool conjugates, std::size_t n, BlasVector x, BlasVector y,
           void* result) const override {
    const auto routines = std::make_tuple(cublasSdot_64, cublasDdot_64, conjugates ? cublasCdotc_64 : cublasCdotu_64,
                                          conjugates ? cublasZdotc_64 : cublasZdotu_64);
    call_cublas(target, element, on_device, "cuBLAS's dot", routines, [&]<class T>(auto routine, auto handle, T) {
      return routine(handle, n, as_cublas<T>(x.data), x.step, as_cublas<T>(y.data), y.step, as_cublas<T>(result));
    });
  }

  void nrm2(const Target& target, Element element, std::size_t n, BlasVector x, void* result) const override {
    const auto routines = std::make_tuple(cublasSnrm2_64, cublasDnrm2_64, cublasScnrm2_64, cublasDznrm2_64);
    call_cublas(target, element, on_device, "cuBLAS's nrm2", routines, [&]<class T>(auto routine, auto handle, T) {
      return routine(handle, n, as_cublas<T>(x.data), x.step, static_cast<part_t<T>*>(result));
    });
  }

  void gemv(const Target& target, Element element, std::size_t m, std::size_t n, Factor alpha, BlasMatrix a,
            BlasVector x, Factor beta, BlasVector y) const override {
    const auto routines = std::make_tuple(cublasSgemv_64, cublasDgemv_64, cublasCgemv_64, cublasZgemv_64);
    call_cublas(target, element, on_host, "cuBLAS's gemv", routines, [&]<class T>(auto routine, auto handle, T) {
      const T times = factor_as<T>(alpha), keeps = factor_as<T>(beta);
      return routine(handle, cublas_operation(a), m, n, as_cublas<T>(&times), as_cublas<T>(a.data), a.leading,
                     as_cublas<T>(x.data), x.step, as_cublas<T>(&keeps), as_cublas<T>(y.data), y.step);
    });
  }

  void gemm(const Target& target, Element element, std::size_t m, std::size_t n, std::size_t k, Factor alpha,
            BlasMatrix a, BlasMatrix b, Factor beta, BlasMatrix c) const override {
    const auto routines = std::make_tuple(cublasSgemm_64, cublasDgemm_64, cublasCgemm_64, cublasZgemm_64);
    call_cublas(target, element, on_host, "cuBLAS's gemm", routines, [&]<class T>(auto routine, auto handle, T) {
      const T times = factor_as<T>(alpha), keeps = factor_as<T>(beta);
      return routine(handle, cublas_operation(a), cublas_operation(b), m, n, k, as_cublas<T>(&times),
                     as_cublas<T>(a.data), a.leading, as_cublas<T>(b.data), b.leading, as_cublas<T>(&keeps),
                     as_cublas<T>(c.data), c.leading);
    });
  }

 private:
  static constexpr cublasPointerMode_t on_host = CUBLAS_POINTER_MODE_HOST, on_device = CUBLAS_POINTER_MODE_DEVICE;
};

}  // namespace

const BlasLibrary& cublas_library() {
  static weft::impl::NeverDestroyed<Cublas> library;
  return *library;
}

cublasContext* cublas_handle(Internal& instance) {
  instance.open_stream(Priority::normal).hand_out();
  select_device(instance);
  return instance.attachment<CublasHandle>().handle.get();
}

cublasLtContext* cublaslt_handle(Internal& instance) {
  instance.open_stream(Priority::normal).hand_out();
  select_device(instance);
  return instance.attachment<CublasLtHandle>().handle;
}

void set_cublas_math_mode(Internal& instance, MathMode mode) {
  auto& owner = instance.attachment<CublasHandle>();
  const std::lock_guard lock(owner.mutex);
  constexpr cublasMath_t native[] = {CUBLAS_DEFAULT_MATH, CUBLAS_PEDANTIC_MATH, CUBLAS_TF32_TENSOR_OP_MATH};
  WEFT_CUBLAS(cublasSetMathMode, owner.handle.get(), native[static_cast<int>(mode)]);
}

std::string cublas_version() {
  return version_from([](auto property, int* number) { WEFT_CUBLAS(cublasGetProperty, property, number); });
}

}  // namespace weft::impl::linalg

#undef WEFT_CUBLAS
