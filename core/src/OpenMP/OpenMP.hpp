// The execution space of the host's threads.
#pragma once

#include <weft/Host/HostSpaceBase.hpp>

namespace weft {

// Runs kernels on the OpenMP threads of the program. Each is complete on return. It exists with `WEFT_ENABLE_OPENMP`.
class OpenMP : public impl::HostSpaceBase<OpenMP, impl::openmp_backend> {
 public:
  using ExecutionSpace::ExecutionSpace;
  using impl_executor = impl::HostExecutor;

  // The default instance, whose threads the setting `num_threads` gives.
  constexpr OpenMP() = default;
  // A new instance with that many threads, and no order to the others.
  explicit OpenMP(int threads);

  // The text `"OpenMP"`.
  static constexpr const char* name() noexcept { return "OpenMP"; }

  // Whether the caller is in a parallel region: a kernel's, or the program's own.
  static bool in_parallel(const OpenMP& = OpenMP()) noexcept;
  // Always false: a dispatch returns when its kernel is done.
  static bool is_asynchronous(const OpenMP& = OpenMP()) noexcept { return false; }

  // Private in Kokkos, but programs index buffers with them. The id is the thread's number in its region.
  static int impl_max_hardware_threads() { return OpenMP().concurrency(); }
  WEFT_FUNCTION static int impl_hardware_thread_id() {
#ifdef WEFT_IMPL_DEVICE_PASS
    return 0;
#else
    return thread_number();
#endif
  }

 private:
  static int thread_number();
};

}  // namespace weft
