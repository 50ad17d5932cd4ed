#include <array>
#include <mutex>
#include <utility>
#include <weft/Base/Fork.hpp>
#include <weft/Process/Backend.hpp>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Tools/CallbackTool.hpp>

namespace weft::impl {
namespace {

using callbacks::make_space_handle;

std::mutex& section_ids_mutex() {
  static constinit std::mutex mutex;
  return mutex;
}
[[maybe_unused]] const bool section_ids_outlive_forks = hold_across_forks<section_ids_mutex>();

// Text that ends in a null. If memory has run out it is cut short, since a hook cannot throw.
class CText {
 public:
  explicit CText(std::string_view head, std::string_view tail = {}) noexcept {
    constexpr std::size_t room = std::tuple_size_v<decltype(short_)> - 1;
    const std::size_t copied = head.copy(short_.data(), room);
    short_[copied + tail.copy(short_.data() + copied, room - copied)] = '\0';
    if (head.size() + tail.size() <= room) return;
    try {
      long_ = std::string(head).append(tail);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
    }
  }

  const char* c_str() const { return long_.empty() ? short_.data() : long_.c_str(); }

 private:
  std::array<char, 128> short_;
  std::string long_;
};

// Tools and programs tell the library's labels from their own by Kokkos' prefix.
CText c_label(std::string_view label) {
  constexpr std::string_view own = "weft::";
  return label.starts_with(own) ? CText("Kokkos::", label.substr(own.size())) : CText(label);
}

void fence_for_tool(std::uint32_t /*device_id*/) noexcept {
  try {
    if (is_initialized()) wait_for_backends();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the device keeps a fault, for the next call
  }
}

template <class Callback, class... Arguments>
void call_if_set(Callback callback, const Arguments&... arguments) {
  if (callback != nullptr) callback(arguments...);
}

void report_memory(callbacks::Memory callback, const MemoryInfo& memory) {
  if (callback != nullptr)
    callback(make_space_handle(memory.space), c_label(memory.label).c_str(), memory.data, memory.bytes);
}

// Released tools disagree on whether the interface comes by value or by pointer. A struct this large is passed on the
// stack or by a hidden pointer, so a call with both serves either kind.
void provide_interface(callbacks::ProvideInterface callback) {
  using Interface = callbacks::ToolProgrammingInterface;
  static Interface interface{fence_for_tool, {}};
  using Both = void (*)(std::uint32_t, Interface, Interface*);
  reinterpret_cast<Both>(reinterpret_cast<callbacks::Plain>(callback))(1, interface, &interface);
}

}  // namespace

bool CallbackTool::has_callbacks() const {
#define WEFT_IMPL_IS_SET(Type, member, symbol) || events.member != nullptr
  return false WEFT_IMPL_CALLBACKS(WEFT_IMPL_IS_SET);  // NOLINT(readability-simplify-boolean-expr)
#undef WEFT_IMPL_IS_SET
}

void CallbackTool::start(int load_order, const std::vector<std::string>& arguments) {
  arguments_ = arguments;
  argv_.clear();
  for (std::string& argument : arguments_) argv_.push_back(argument.data());
  argv_.push_back(nullptr);

  is_started_ = true;
  call_if_set(events.init, load_order, callbacks::interface_version, 0U, nullptr);
  callbacks::ToolSettings settings{true, {}};
  call_if_set(events.request_tool_settings, 1U, &settings);
  wants_fences_ = settings.requires_global_fencing;
  if (events.provide_tool_programming_interface != nullptr)
    provide_interface(events.provide_tool_programming_interface);
  call_if_set(events.parse_args, static_cast<int>(arguments_.size()), argv_.data());
}

void CallbackTool::print_help() { call_if_set(events.print_help, argv_[0]); }

void CallbackTool::stop() noexcept {
  if (std::exchange(is_started_, false)) call_if_set(events.finalize);
  put_aside_.reset();
}

void CallbackTool::pause() {
  if (!put_aside_) put_aside_ = events;
  events = {};
}

void CallbackTool::resume() {
  if (put_aside_) events = *put_aside_;
  put_aside_.reset();
}

template <class Callback, class... Arguments>
void CallbackTool::call_after_fence(Callback callback, const Arguments&... arguments) const {
  if (callback == nullptr) return;
  if (wants_fences_) fence_for_tool(0);
  callback(arguments...);
}

void CallbackTool::push_region(std::string_view label) noexcept {
  call_after_fence(events.push_region, c_label(label).c_str());
}

void CallbackTool::pop_region() noexcept { call_after_fence(events.pop_region); }

std::uint64_t CallbackTool::begin(const ActivityInfo& info) noexcept {
  const std::array by_activity = {events.begin_parallel_for, events.begin_parallel_reduce, events.begin_parallel_scan,
                                  events.begin_fence};
  const callbacks::Begin callback = by_activity[static_cast<std::size_t>(info.activity)];
  std::uint64_t token = 0;
  if (callback == nullptr) return token;
  if (wants_fences_ && info.activity != Activity::fence) fence_for_tool(0);
  callback(c_label(info.label).c_str(), callbacks::device_id_of(info.instance), &token);
  return token;
}

void CallbackTool::end(Activity activity, std::uint64_t token) noexcept {
  if (activity == Activity::fence) return call_if_set(events.end_fence, token);
  const std::array by_activity = {events.end_parallel_for, events.end_parallel_reduce, events.end_parallel_scan};
  call_after_fence(by_activity[static_cast<std::size_t>(activity)], token);
}

void CallbackTool::allocated(const MemoryInfo& memory) noexcept { report_memory(events.allocate_data, memory); }

void CallbackTool::deallocated(const MemoryInfo& memory) noexcept { report_memory(events.deallocate_data, memory); }

void CallbackTool::begin_copy(const MemoryInfo& to, const MemoryInfo& from, const InstanceInfo& /*on*/) noexcept {
  call_after_fence(events.begin_deep_copy, make_space_handle(to.space), c_label(to.label).c_str(), to.data,
                   make_space_handle(from.space), c_label(from.label).c_str(), from.data, std::uint64_t{to.bytes});
}

void CallbackTool::end_copy() noexcept { call_after_fence(events.end_deep_copy); }

void CallbackTool::create_section(std::uint32_t section, std::string_view label) noexcept try {
  std::uint32_t own_id = section;
  call_if_set(events.create_profile_section, c_label(label).c_str(), &own_id);
  const std::lock_guard lock(section_ids_mutex());
  own_section_ids_[section] = own_id;
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the tool hears no more of it
}

// A tool is not told of a section that it never saw created.
void CallbackTool::call_for_section(callbacks::Section callback, std::uint32_t section) {
  std::unique_lock lock(section_ids_mutex());
  const auto entry = own_section_ids_.find(section);
  if (entry == own_section_ids_.end()) return;
  const std::uint32_t own_id = entry->second;
  lock.unlock();
  call_after_fence(callback, own_id);
}

void CallbackTool::start_section(std::uint32_t section) noexcept {
  call_for_section(events.start_profile_section, section);
}

void CallbackTool::stop_section(std::uint32_t section) noexcept {
  call_for_section(events.stop_profile_section, section);
}

void CallbackTool::destroy_section(std::uint32_t section) noexcept {
  call_for_section(events.destroy_profile_section, section);
  const std::lock_guard lock(section_ids_mutex());
  own_section_ids_.erase(section);
}

void CallbackTool::mark_event(std::string_view label) noexcept {
  call_if_set(events.profile_event, c_label(label).c_str());
}

void CallbackTool::declare_metadata(std::string_view key, std::string_view value) noexcept {
  call_if_set(events.declare_metadata, CText(key).c_str(), CText(value).c_str());
}

void CallbackTool::dual_view_modified(const MemoryInfo& side, bool is_device) noexcept {
  call_if_set(events.modify_dual_view, c_label(side.label).c_str(), side.data, is_device);
}

void CallbackTool::dual_view_synced(const MemoryInfo& side, bool is_device) noexcept {
  call_if_set(events.sync_dual_view, c_label(side.label).c_str(), side.data, is_device);
}

}  // namespace weft::impl
