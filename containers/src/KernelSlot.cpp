#include <weft/Containers/KernelSlot.hpp>
#include <weft/Host/HostSlot.hpp>

namespace weft::impl {

int kernel_slot() noexcept { return host_slot(); }

}  // namespace weft::impl
