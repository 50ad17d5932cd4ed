#pragma once

namespace weft {

// Wall-clock time since construction or the last reset. It does not wait for kernels.
class Timer {
 public:
  Timer() { reset(); }

  void reset() { start_ = now(); }
  double seconds() const { return static_cast<double>(now() - start_) * 1e-9; }

 private:
  static long long now();  // nanoseconds; out of line, since <chrono> is costly

  long long start_ = 0;
};

}  // namespace weft
