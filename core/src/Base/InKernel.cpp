#include <weft/Base/InKernel.hpp>

namespace weft::impl {

constinit thread_local bool in_host_kernel = false;

}  // namespace weft::impl
