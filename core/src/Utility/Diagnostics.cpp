#include <cstdlib>
#include <weft/Utility/Diagnostics.hpp>

namespace weft::impl {

void abort_on_host(const char* message) {
  std::fflush(stdout);
  std::fprintf(stderr, "%s\n", message);
  std::abort();
}

}  // namespace weft::impl
