#include <utility>
#include <weft/Runtime/Instance.hpp>
#include <weft/Runtime/Tool.hpp>

namespace weft {

Tool* set_tool(Tool* tool) noexcept { return std::exchange(impl::active_tool, tool); }

namespace impl {

Tool* active_tool = nullptr;

std::uint64_t ToolScope::begin(Activity activity, std::string_view label, const Instance* instance) noexcept {
  if (instance == nullptr) return active_tool->begin({activity, label, nullptr, 0});
  return active_tool->begin({activity, label, instance->space_name(), instance->id()});
}

void ToolScope::end(Tool& tool, Activity activity, std::uint64_t token) noexcept { tool.end(activity, token); }

}  // namespace impl
}  // namespace weft
