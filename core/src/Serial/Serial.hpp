#pragma once

#include <weft/Host/HostSpaceBase.hpp>

namespace weft {

// Runs kernels on the calling thread.
class Serial : public impl::HostSpaceBase<Serial, impl::serial_backend> {
 public:
  using ExecutionSpace::ExecutionSpace;
  using impl_executor = impl::HostExecutor;

  static constexpr const char* name() { return "Serial"; }
};

}  // namespace weft
