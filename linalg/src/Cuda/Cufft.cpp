#include <cufft.h>

#include <algorithm>
#include <mutex>
#include <weft/Linalg/Calls/Bindings.hpp>
#include <weft/Linalg/Cuda/CudaCall.hpp>

#define WEFT_CUFFT(routine, ...) check_cufft(routine(__VA_ARGS__), #routine)

namespace weft::impl::linalg {
namespace {

// cuFFT has no function that names a status.
std::string cufft_status_name(cufftResult status) {
  switch (status) {
    case CUFFT_INVALID_PLAN: return "CUFFT_INVALID_PLAN";
    case CUFFT_ALLOC_FAILED: return "CUFFT_ALLOC_FAILED";
    case CUFFT_INVALID_VALUE: return "CUFFT_INVALID_VALUE";
    case CUFFT_INTERNAL_ERROR: return "CUFFT_INTERNAL_ERROR";
    case CUFFT_EXEC_FAILED: return "CUFFT_EXEC_FAILED";
    case CUFFT_SETUP_FAILED: return "CUFFT_SETUP_FAILED";
    case CUFFT_INVALID_SIZE: return "CUFFT_INVALID_SIZE";
    case CUFFT_NOT_SUPPORTED: return "CUFFT_NOT_SUPPORTED";
    default: return concatenate("cufftResult ", static_cast<int>(status));
  }
}

void check_cufft(cufftResult status, const char* routine) {
  if (status != CUFFT_SUCCESS) fail_in_library(routine, cufft_status_name(status), status == CUFFT_ALLOC_FAILED);
}

// Unless it is the program's, it borrows a work area for each execution, so that cached plans hold little memory and a
// graph can share one with the instance.
class CufftPlan final : public LibraryPlan {
 public:
  explicit CufftPlan(Internal& instance, const FftGeometry& transform)
      : LibraryPlan(Library::cufft, transform), device_(context_of(instance)) {
    if (geometry.is_for_program) instance.open_stream(Priority::normal).hand_out();
    select_device(instance);
    WEFT_CUFFT(cufftCreate, &handle);
    try {
      long long extents[3];
      std::copy_n(geometry.extent, 3, extents);
      const int rank = geometry.rank();
      WEFT_CUFFT(cufftSetAutoAllocation, handle, geometry.is_for_program ? 1 : 0);
      // With no embedding the arrays are packed, and the strides and distances are ignored.
      WEFT_CUFFT(cufftMakePlanMany64, handle, rank, extents + 3 - rank, nullptr, 1, 0, nullptr, 1, 0, type(), 1,
                 &work_bytes_);
      WEFT_CUFFT(cufftSetStream, handle, cuda_stream_of(instance));
    } catch (const Error&) {
      cufftDestroy(handle);
      throw;
    }
    watch_library_for_exit<CufftPlan>();
  }

  ~CufftPlan() override {
    // Queued transforms still read its tables, and a graph's may be on any stream.
    if (const auto pending = is_initialized() ? device_.streams().pending_work() : nullptr) pending->wait();
    destroy_on(device_, [made = handle] { cufftDestroy(made); });
  }

  void execute(Internal& on, void* from, void* to) override {
    const LibraryWorkspace work(on, work_bytes_);
    const std::lock_guard lock(mutex_);
    WEFT_CUFFT(cufftSetStream, handle, cuda_stream_of(on));
    WEFT_CUFFT(cufftSetWorkArea, handle, work.data());
    const int sign = geometry.is_inverse ? CUFFT_INVERSE : CUFFT_FORWARD;
    using C = cufftComplex*;
    using Z = cufftDoubleComplex*;
    switch (type()) {
      case CUFFT_C2C: return WEFT_CUFFT(cufftExecC2C, handle, static_cast<C>(from), static_cast<C>(to), sign);
      case CUFFT_R2C: return WEFT_CUFFT(cufftExecR2C, handle, static_cast<float*>(from), static_cast<C>(to));
      case CUFFT_C2R: return WEFT_CUFFT(cufftExecC2R, handle, static_cast<C>(from), static_cast<float*>(to));
      case CUFFT_Z2Z: return WEFT_CUFFT(cufftExecZ2Z, handle, static_cast<Z>(from), static_cast<Z>(to), sign);
      case CUFFT_D2Z: return WEFT_CUFFT(cufftExecD2Z, handle, static_cast<double*>(from), static_cast<Z>(to));
      case CUFFT_Z2D: return WEFT_CUFFT(cufftExecZ2D, handle, static_cast<Z>(from), static_cast<double*>(to));
    }
  }

  cufftHandle handle = 0;

 private:
  cufftType type() const {
    if (!geometry.is_real) return geometry.has_floats ? CUFFT_C2C : CUFFT_Z2Z;
    if (geometry.is_inverse) return geometry.has_floats ? CUFFT_C2R : CUFFT_Z2D;
    return geometry.has_floats ? CUFFT_R2C : CUFFT_D2Z;
  }

  DeviceContext& device_;
  std::size_t work_bytes_ = 0;
  std::mutex mutex_;
};

}  // namespace

LibraryPlan* new_cufft_plan(Internal& instance, const FftGeometry& geometry) {
  return new CufftPlan(instance, geometry);
}

int cufft_plan_in(const SharedHandle& plan) {
  const Library library = plan_in(plan).library;
  if (library != Library::cufft) fail("cuFFT's plan was asked for, but this one is ", name(library), "'s");
  return static_cast<CufftPlan&>(plan_in(plan)).handle;
}

std::string cufft_version() {
  return version_from([](auto property, int* number) { WEFT_CUFFT(cufftGetProperty, property, number); });
}

}  // namespace weft::impl::linalg

#undef WEFT_CUFFT
