#include <weft/Containers/Support/KernelSlot.hpp>
#include <weft/Host/Internal/HostSlot.hpp>

namespace weft::impl {

int kernel_slot() noexcept { return host_slot(); }

}  // namespace weft::impl
