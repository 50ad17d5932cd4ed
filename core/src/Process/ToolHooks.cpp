#include <atomic>
#include <weft/Process/Internal.hpp>
#include <weft/Process/RecordingHooks.hpp>
#include <weft/Runtime/Tool.hpp>

namespace weft::impl {

InstanceInfo instance_info(Internal& instance) noexcept {
  return {instance.space_name(), instance.id(), instance.device_number(), &instance};
}

// Some tools refuse an empty label.
void ToolScope::begin(std::string_view label, Internal* instance) noexcept {
  begin({activity_, label.empty() ? "(unlabelled)" : label,
         instance != nullptr ? instance_info(*instance) : InstanceInfo()},
        instance);
}

void ToolScope::begin(const ActivityInfo& info, const Internal* instance) noexcept {
  if (instance != nullptr && (instance->is_capturing() || is_recording(*instance))) tool_ = nullptr;
  else token_ = tool_->begin(info);
}

void ToolScope::end(Tool& tool, Activity activity, std::uint64_t token) noexcept { tool.end(activity, token); }

std::uint32_t create_section(std::string_view label) {
  static std::atomic<std::uint32_t> sections_made{0};
  const std::uint32_t section = ++sections_made;
  tell_tools(&Tool::create_section, section, label);
  return section;
}

}  // namespace weft::impl
