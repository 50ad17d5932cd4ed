#pragma once

namespace weft {
namespace impl {
long long steady_nanoseconds();  // out of line, since <chrono> is costly
}

// Wall-clock time since construction or the last reset. It does not wait for kernels.
class Timer {
 public:
  Timer() { reset(); }

  void reset() { start_ = impl::steady_nanoseconds(); }
  double seconds() const { return static_cast<double>(impl::steady_nanoseconds() - start_) * 1e-9; }

 private:
  long long start_ = 0;
};

}  // namespace weft
