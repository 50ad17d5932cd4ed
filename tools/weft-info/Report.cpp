#include "Report.hpp"

#include <weft/Config.hpp>
#include <weft/Runtime/Platform.hpp>
#include <weft/Settings/SettingsParser.hpp>

#include "BuildFacts.hpp"

#ifdef WEFT_INFO_HAS_LINALG
#include <weft/Linalg/Libraries.hpp>
#endif

namespace weft::info {
namespace {

Fields describe_build() {
  const auto list = [](const char* words) { return impl::split_at(";", words); };
  return {{"version", std::string(WEFT_VERSION_STRING)},
          {"back_ends", list(built::back_ends)},
          {"default_execution_space", std::string(built::default_space)},
          {"default_host_execution_space", std::string(built::default_host_space)},
          {"gpu_architectures", list(built::gpu_architectures)},
          {"components", list(built::components)},
          {"build_type", std::string(built::type)},
          {"compiler", std::string(built::compiler)},
          {"device_compiler", std::string(built::device_compiler)},
          {"shared_library", built::is_shared},
          {"native_architecture", built::is_native},
          {"relocatable_device_code", built::is_relocatable},
          {"bounds_check", built::checks_bounds},
          {"assertions", built::keeps_assertions}};
}

#ifdef WEFT_INFO_HAS_LINALG
Field describe_linalg() {
  std::vector<std::string> libraries;
  for (const linalg::Library library : linalg::all_libraries)
    if (has(library)) libraries.push_back(name(library) + (' ' + version(library)));
  return {"linalg_libraries", libraries};
}
#endif

Fields describe_device(const runtime::Device& device) {
  const runtime::DeviceDescription description = device.description();
  const impl::DeviceLimits& limits = description.limits;
  const auto number = [](auto value) { return static_cast<std::int64_t>(value); };
  const auto numbers = [](const auto& values) { return std::vector<std::int64_t>(values.begin(), values.end()); };
  std::vector<std::int64_t> peers;
  for (int id = 0, count = device.platform().device_count(); id < count; ++id)
    if (id != device.id() && device.can_access(device.platform().device(id))) peers.push_back(id);

  return {{"name", description.name},
          {"capability", description.capability},
          {"driver_version", description.driver_version},
          {"runtime_version", description.runtime_version},
          {"memory_bytes", number(limits.memory_bytes)},
          {"multiprocessors", number(limits.multiprocessors)},
          {"lanes", number(limits.lanes)},
          {"threads_per_multiprocessor", number(limits.threads_per_multiprocessor)},
          {"blocks_per_multiprocessor", number(description.blocks_per_multiprocessor)},
          {"threads_per_block", number(limits.threads_per_block)},
          {"block_extents", numbers(description.block_extents)},
          {"grid_extents", numbers(description.grid_extents)},
          {"registers_per_block", number(description.registers_per_block)},
          {"registers_per_multiprocessor", number(description.registers_per_multiprocessor)},
          {"shared_bytes_per_block", number(limits.shared_bytes_per_block)},
          {"shared_bytes_on_request", number(limits.shared_bytes_on_request)},
          {"shared_bytes_per_multiprocessor", number(limits.shared_bytes_per_multiprocessor)},
          {"vector_bytes", number(description.vector_bytes)},
          {"has_fp16", description.has_fp16},
          {"has_bf16", description.has_bf16},
          {"has_tensor_cores", description.has_tensor_cores},
          {"maps_pinned_memory", description.maps_pinned_memory},
          {"maps_registered_memory", description.maps_registered_memory},
          {"has_unified_memory", description.has_unified_memory},
          {"is_integrated", description.is_integrated},
          {"accessible_peers", peers}};
}

}  // namespace

Report make_report() {
  Report report{describe_build(), {}};
#ifdef WEFT_INFO_HAS_LINALG
  report.build.push_back(describe_linalg());
#endif
  for (const runtime::Platform& platform : runtime::Platform::all()) {
    PlatformReport entry{platform.name(), platform.priority(), platform.why_no_device(), {}};
    for (int id = 0, count = platform.device_count(); id < count; ++id)
      entry.devices.push_back(describe_device(platform.device(id)));
    report.platforms.push_back(std::move(entry));
  }
  return report;
}

}  // namespace weft::info
