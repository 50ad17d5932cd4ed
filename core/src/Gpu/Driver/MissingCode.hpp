// The errors for code that a device cannot run. `status` is the runtime's own word on it, if it was asked.
#pragma once

#include <string_view>
#include <weft/Device/Description.hpp>

namespace weft::impl {

// `architectures` is as in DeviceSymbol.
[[noreturn]] void throw_built_for_another_gpu(std::string_view architectures, int device,
                                              const runtime::DeviceDescription& description, std::string_view status);

// The kernel's file does have code for the device.
[[noreturn]] void throw_kernel_without_device_code(std::string_view status);

}  // namespace weft::impl
