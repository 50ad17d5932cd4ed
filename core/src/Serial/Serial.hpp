// The execution space of one host thread.
#pragma once

#include <weft/Host/HostSpaceBase.hpp>

namespace weft {

// Asks `Serial` for an instance other than the default.
struct NewInstance {};

// Runs kernels on the calling thread, so each is complete on return. Every build has it.
class Serial : public impl::HostSpaceBase<Serial, impl::serial_backend> {
 public:
  using ExecutionSpace::ExecutionSpace;
  using impl_executor = impl::HostExecutor;

  // The default instance.
  constexpr Serial() = default;
  // A new instance, with no order to the others.
  explicit Serial(NewInstance);

  // The text `"Serial"`.
  static constexpr const char* name() noexcept { return "Serial"; }
  // Always 0, even in a kernel.
  static constexpr int in_parallel() noexcept { return 0; }

  // Private in Kokkos, but programs index buffers with them.
  static constexpr int impl_max_hardware_threads() { return 1; }
  WEFT_FUNCTION static constexpr int impl_hardware_thread_id() { return 0; }
};

}  // namespace weft
