#pragma once

#include <weft/Host/HostSpaceBase.hpp>

namespace weft {

struct NewInstance {};

// Runs kernels on the calling thread.
class Serial : public impl::HostSpaceBase<Serial, impl::serial_backend> {
 public:
  using ExecutionSpace::ExecutionSpace;
  using impl_executor = impl::HostExecutor;

  constexpr Serial() = default;
  // An instance with no order to the others.
  explicit Serial(NewInstance);

  static constexpr const char* name() noexcept { return "Serial"; }
  static constexpr int in_parallel() noexcept { return 0; }

  // Private in Kokkos, but programs index buffers with them.
  static constexpr int impl_max_hardware_threads() { return 1; }
  WEFT_FUNCTION static constexpr int impl_hardware_thread_id() { return 0; }
};

}  // namespace weft
