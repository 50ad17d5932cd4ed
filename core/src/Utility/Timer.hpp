// A stopwatch for the host.
#pragma once

namespace weft {
namespace impl {
long long steady_nanoseconds();  // out of line, since <chrono> is costly
}

// A stopwatch on the host's steady clock. It does not wait for kernels, so fence before reading it.
class Timer {
 public:
  // Starts from zero, now.
  Timer() { reset(); }

  // Starts again from zero.
  void reset() { start_ = impl::steady_nanoseconds(); }
  // The wall-clock time since construction or the last `reset`.
  double seconds() const { return static_cast<double>(impl::steady_nanoseconds() - start_) * 1e-9; }

 private:
  long long start_ = 0;
};

}  // namespace weft
