// What follows from the numbers that NVIDIA gives a device and a release, whichever runtime reports them.
#pragma once

#include <string>
#include <weft/Base/Message.hpp>
#include <weft/Device/Description.hpp>

namespace weft::impl {

inline std::string cuda_version_text(int version) { return concatenate(version / 1000, '.', version % 1000 / 10); }

inline void describe_architecture(runtime::DeviceDescription& description, int major, int minor) {
  const int architecture = 10 * major + minor;
  description.capability = concatenate("sm_", architecture);
  description.has_fp16 = architecture >= 53;
  description.has_tensor_cores = architecture >= 70;
  description.has_bf16 = architecture >= 80;
  description.vector_bytes = architecture >= 100 ? 32 : 16;
}

}  // namespace weft::impl
