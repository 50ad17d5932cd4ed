#include <weft/Base/InKernel.hpp>
#include <weft/Base/SharedHandle.hpp>

namespace weft::impl {

constinit thread_local bool in_host_kernel = false;

bool is_in_kernel() noexcept { return in_host_kernel || plays_device(); }

}  // namespace weft::impl
