#pragma once

#include <weft/Host/Internal/HostDispatch.hpp>

namespace weft::impl::linalg {

// The instance's count, or 1 after a fork, when a library would wait for the parent's threads.
int library_threads(const Internal& instance);

// While this lives, a library's call counts as a kernel of the instance: other threads' kernels and fences wait for it,
// and the OpenMP regions that it opens have the instance's thread count.
class HostCall {
 public:
  explicit HostCall(Internal& instance);
  HostCall(const HostCall&) = delete;
  HostCall& operator=(const HostCall&) = delete;
  ~HostCall();

  // 1 inside a parallel region that can get no more.
  int threads() const { return threads_; }

 private:
  HostDispatch dispatch_;
  int threads_;
  [[maybe_unused]] int outer_threads_ = 0;
};

}  // namespace weft::impl::linalg
