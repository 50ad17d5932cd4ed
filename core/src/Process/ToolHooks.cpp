#include <cxxabi.h>

#include <atomic>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <weft/Base/Fork.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Process/RecordingHooks.hpp>
#include <weft/Runtime/Tool.hpp>

namespace weft::impl {
namespace {

std::string demangled(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> name(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                    std::free);
  return name ? name.get() : type.name();
}

struct TypeLabels {
  std::mutex mutex;
  std::map<std::pair<const void*, const void*>, std::string> by_types;
};

TypeLabels& type_labels() {
  static NeverDestroyed<TypeLabels> one;
  return *one;
}

std::mutex& type_labels_mutex() { return type_labels().mutex; }
[[maybe_unused]] const bool type_labels_outlive_forks = hold_across_forks<type_labels_mutex>();

}  // namespace

std::string_view label_from_types(const std::type_info* functor, const std::type_info* tag) try {
  if (functor == nullptr) return "(unlabelled)";
  const std::lock_guard lock(type_labels_mutex());
  std::string& label = type_labels().by_types[{functor, tag}];
  if (label.empty()) label = tag == nullptr ? demangled(*functor) : demangled(*functor) + '/' + demangled(*tag);
  return label;
} catch (const std::bad_alloc&) {
  return functor->name();
}

InstanceInfo instance_info(Internal& instance) noexcept {
  return {instance.space_name(), instance.id(), instance.device_number(), &instance};
}

void ToolScope::begin(std::string_view label, Internal* instance, const std::type_info* functor,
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
