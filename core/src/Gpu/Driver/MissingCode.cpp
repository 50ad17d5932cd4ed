#include <sstream>
#include <string>
#include <weft/Base/Message.hpp>
#include <weft/Gpu/Driver/MissingCode.hpp>

namespace weft::impl {

void throw_built_for_another_gpu(std::string_view architectures, int device,
                                 const runtime::DeviceDescription& description, std::string_view status) {
  std::istringstream list{std::string(architectures)};
  std::string built_for;
  for (std::string name; std::getline(list, name, ',');) {
    // nvcc numbers sm_90 as 900.
    if (!name.starts_with("gfx")) name = concatenate("sm_", name.substr(0, name.size() - 1));
    built_for += concatenate(built_for.empty() ? "" : ", ", name);
  }
  const std::string needed = description.capability.substr(0, description.capability.find(':'));
  fail("the program has code for ", built_for, ", but device ", device, " (", description.name, ") needs ",
       description.capability, "; build Weft and the program with -DWeft_GPU_ARCHITECTURES=", needed,
       status.empty() ? "" : ". The runtime says ", status);
}

void throw_kernel_without_device_code(std::string_view status) {
  fail("the kernel has no device code. Most likely the compiler's host and device passes saw different kernels, as ",
       "when a launch, a capture or a data member is under __CUDA_ARCH__, WEFT_IF_ON_HOST or WEFT_IF_ON_DEVICE; for ",
       "nvcc, weft-check-kernels lists all such kernels of a program. The runtime says ", status);
}

}  // namespace weft::impl
