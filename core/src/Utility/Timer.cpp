#include <chrono>
#include <weft/Utility/Timer.hpp>

namespace weft {

long long impl::steady_nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace weft
