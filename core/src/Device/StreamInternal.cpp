#include <ostream>
#include <weft/Base/Message.hpp>
#include <weft/Device/StreamInternal.hpp>

namespace weft::impl {

int StreamInternal::concurrency() const {
  const DeviceLimits& limits = device().description().limits;
  return limits.multiprocessors * limits.threads_per_multiprocessor;
}

void StreamInternal::print_configuration(std::ostream& out) const {
  const DeviceDescription& description = device().description();
  const DeviceLimits& limits = description.limits;
  out << space_name() << ": device " << device().id() << ", " << description.name
      << (description.capability.empty() ? "" : " (" + description.capability + ")") << ", "
      << (limits.memory_bytes >> 20) << " MiB\n"
      << "  " << limits.multiprocessors << " multiprocessors of " << limits.threads_per_multiprocessor << " threads, "
      << limits.lanes << " lanes a warp\n"
      << "  blocks of up to " << limits.threads_per_block << " threads and " << limits.shared_bytes_on_request
      << " bytes of shared memory\n";
}

void StreamInternal::throw_runs_no_kernels() const { fail("a stream of ", space_name(), " is not an execution space"); }

Internal* StreamInternal::new_sibling(int /*threads*/) { throw_runs_no_kernels(); }

StreamInternal* StreamInternal::new_capturing_sibling() {
  return new StreamInternal(device(), driver().create_independent_stream(device().id(), Priority::normal), true,
                            Priority::normal, true);
}

void StreamInternal::copy(const CopyPlan& /*plan*/, void* /*to*/, const void* /*from*/, std::size_t /*word_bytes*/) {
  throw_runs_no_kernels();
}

void StreamInternal::fill(const CopyPlan& /*plan*/, void* /*to*/, const void* /*word*/, std::size_t /*word_bytes*/) {
  throw_runs_no_kernels();
}

}  // namespace weft::impl
