#include <weft/Base/Fork.hpp>
#include <weft/Linalg/HostLibraries/HostCall.hpp>

#ifdef _OPENMP
#include <omp.h>
#endif

namespace weft::impl::linalg {

int library_threads(const Internal& instance) { return is_forked() ? 1 : instance.concurrency(); }

HostCall::HostCall(Internal& instance) : dispatch_(instance), threads_(library_threads(instance)) {
#ifdef _OPENMP
  if (omp_get_active_level() >= omp_get_max_active_levels()) threads_ = 1;
  // The setting is the calling thread's own.
  outer_threads_ = omp_get_max_threads();
  omp_set_num_threads(threads_);
#endif
}

HostCall::~HostCall() {
#ifdef _OPENMP
  omp_set_num_threads(outer_threads_);
#endif
}

}  // namespace weft::impl::linalg
