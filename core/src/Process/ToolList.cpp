// The attached tools.
#include <algorithm>
#include <array>
#include <mutex>
#include <unordered_map>
#include <utility>
#include <vector>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Runtime/Tool.hpp>

namespace weft {
namespace impl {

Tool* active_tool = nullptr;

namespace {

// Passes each call on. What ends something goes round in reverse, so that the tools nest.
class ToolList final : public Tool {
 public:
  static constexpr std::size_t most_tools = 64;

  void add(Tool& tool, bool is_innermost) {
    if (tools_.size() == most_tools) fail("no more than ", most_tools, " tools can be attached");
    if (std::ranges::find(tools_, &tool) == tools_.end()) tools_.insert(std::ranges::find(tools_, innermost_), &tool);
    if (is_innermost) innermost_ = &tool;
    choose_active();
  }

  void remove(Tool& tool) noexcept {
    std::erase(tools_, &tool);
    choose_active();
  }

  std::mutex& mutex() { return mutex_; }

 private:
  using Tokens = std::vector<std::pair<Tool*, std::uint64_t>>;

  void choose_active() { active_tool = tools_.empty() ? nullptr : tools_.size() == 1 ? tools_[0] : this; }

  // A hook may attach or detach a tool, so this goes over a copy: on the stack, since a hook cannot throw.
  template <class Call>
  void for_each(bool is_backwards, const Call& call) {
    std::array<Tool*, most_tools> copy{};
    const std::size_t count = tools_.size();
    std::ranges::copy(tools_, copy.begin());
    for (std::size_t k = 0; k < count; ++k) call(*copy[is_backwards ? count - 1 - k : k]);
  }

  template <class Hook, class... Arguments>
  void forwards(Hook hook, const Arguments&... arguments) {
    for_each(false, [&](Tool& tool) { (tool.*hook)(arguments...); });
  }

  template <class Hook, class... Arguments>
  void backwards(Hook hook, const Arguments&... arguments) {
    for_each(true, [&](Tool& tool) { (tool.*hook)(arguments...); });
  }

  // Without the memory to keep their tokens, no tool is told.
  std::uint64_t begin(const ActivityInfo& info) noexcept override try {
    Tokens reserved;
    reserved.reserve(tools_.size());
    std::unique_lock lock(mutex_);
    const std::uint64_t token = ++begun_;
    Tokens& tokens = open_.emplace(token, std::move(reserved)).first->second;
    lock.unlock();
    for_each(false, [&](Tool& tool) { tokens.emplace_back(&tool, tool.begin(info)); });
    return token;
  } catch (const std::bad_alloc&) {
    return 0;
  }

  void end(Activity activity, std::uint64_t token) noexcept override {
    std::unique_lock lock(mutex_);
    const auto entry = open_.extract(token);
    lock.unlock();
    if (entry.empty()) return;
    for (auto each = entry.mapped().rbegin(); each != entry.mapped().rend(); ++each)
      each->first->end(activity, each->second);
  }

  void push_region(std::string_view label) noexcept override { forwards(&Tool::push_region, label); }
  void pop_region() noexcept override { backwards(&Tool::pop_region); }
  void allocated(const MemoryInfo& memory) noexcept override { forwards(&Tool::allocated, memory); }
  void deallocated(const MemoryInfo& memory) noexcept override { backwards(&Tool::deallocated, memory); }
  void begin_copy(const MemoryInfo& to, const MemoryInfo& from, const InstanceInfo& on) noexcept override {
    forwards(&Tool::begin_copy, to, from, on);
  }
  void end_copy() noexcept override { backwards(&Tool::end_copy); }
  void create_section(std::uint32_t section, std::string_view label) noexcept override {
    forwards(&Tool::create_section, section, label);
  }
  void start_section(std::uint32_t section) noexcept override { forwards(&Tool::start_section, section); }
  void stop_section(std::uint32_t section) noexcept override { backwards(&Tool::stop_section, section); }
  void destroy_section(std::uint32_t section) noexcept override { backwards(&Tool::destroy_section, section); }
  void mark_event(std::string_view label) noexcept override { forwards(&Tool::mark_event, label); }
  void declare_metadata(std::string_view key, std::string_view value) noexcept override {
    forwards(&Tool::declare_metadata, key, value);
  }
  void dual_view_modified(const MemoryInfo& side, bool is_device) noexcept override {
    forwards(&Tool::dual_view_modified, side, is_device);
  }
  void dual_view_synced(const MemoryInfo& side, bool is_device) noexcept override {
    forwards(&Tool::dual_view_synced, side, is_device);
  }

  std::vector<Tool*> tools_;
  Tool* innermost_ = nullptr;
  std::mutex mutex_;
  std::unordered_map<std::uint64_t, Tokens> open_;
  std::uint64_t begun_ = 0;
};

ToolList& tool_list() {
  static NeverDestroyed<ToolList> one;
  return *one;
}

std::mutex& tool_list_mutex() { return tool_list().mutex(); }
[[maybe_unused]] const bool tool_list_outlives_forks = hold_across_forks<tool_list_mutex>();

}  // namespace

void attach_tool(Tool& tool) { tool_list().add(tool, false); }

void attach_innermost_tool(Tool& tool) { tool_list().add(tool, true); }

void detach_tool(Tool& tool) noexcept { tool_list().remove(tool); }

}  // namespace impl

Tool* set_tool(Tool* tool) {
  static Tool* programs_tool = nullptr;
  if (programs_tool != nullptr) impl::detach_tool(*programs_tool);
  if (tool != nullptr) impl::attach_tool(*tool);
  return std::exchange(programs_tool, tool);
}

}  // namespace weft
