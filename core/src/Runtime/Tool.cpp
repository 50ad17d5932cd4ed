#include <cxxabi.h>

#include <atomic>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <weft/Runtime/Recording.hpp>
#include <weft/Runtime/Tool.hpp>

namespace weft::impl {
namespace {

std::string demangled(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> name(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                    std::free);
  return name ? name.get() : type.name();
}

}  // namespace

std::string_view label_from_types(const std::type_info* functor, const std::type_info* tag) {
  if (functor == nullptr) return "(unlabelled)";
  static auto& mutex = *new std::mutex;
  static auto& labels = *new std::map<std::pair<const void*, const void*>, std::string>;
  const std::lock_guard lock(mutex);
  std::string& label = labels[{functor, tag}];
  if (label.empty()) label = tag == nullptr ? demangled(*functor) : demangled(*functor) + '/' + demangled(*tag);
  return label;
}

InstanceInfo instance_info(Instance& instance) noexcept {
  return {instance.space_name(), instance.id(), instance.device_number(), &instance};
}

void ToolScope::begin(std::string_view label, Instance* instance, const std::type_info* functor,
                      const std::type_info* tag) noexcept {
  if (instance != nullptr && (instance->is_capturing() || is_recording(*instance))) {
    tool_ = nullptr;
    return;
  }
  token_ = tool_->begin({activity_, label.empty() ? label_from_types(functor, tag) : label,
                         instance != nullptr ? instance_info(*instance) : InstanceInfo()});
}

void ToolScope::end(Tool& tool, Activity activity, std::uint64_t token) noexcept { tool.end(activity, token); }

std::uint32_t create_section(std::string_view label) {
  static std::atomic<std::uint32_t> sections_made{0};
  const std::uint32_t section = ++sections_made;
  tell_tools(&Tool::create_section, section, label);
  return section;
}

}  // namespace weft::impl
