// Hooks through which a profiler or a debugger watches a program.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <typeinfo>

namespace weft {
namespace impl {
class Internal;
}

enum class Activity : std::uint8_t { parallel_for, parallel_reduce, parallel_scan, fence };

// Where work is queued. The default stands for every instance.
struct InstanceInfo {
  const char* space = nullptr;
  std::uint32_t id = 0;
  int device = 0;
  impl::Internal* impl_internal = nullptr;  // null if the program reports work of its own
};

// Labels are valid during the call only, and are not null-terminated.
struct ActivityInfo {
  Activity activity;
  std::string_view label;  // of an unlabelled kernel, the type of its functor and its work tag
  InstanceInfo instance;
};

struct MemoryInfo {
  const char* space;
  std::string_view label;
  const void* data;
  std::size_t bytes;
};

// Hooks are called on the thread that makes the call, so a tool must be as thread-safe as the program needs.
// A kernel or a copy ends when its call returns: on a GPU it may still be running.
class Tool {
 public:
  virtual ~Tool() = default;

  virtual void push_region(std::string_view /*label*/) noexcept {}
  virtual void pop_region() noexcept {}
  // What `begin` returns is handed to the matching `end`.
  virtual std::uint64_t begin(const ActivityInfo& /*info*/) noexcept { return 0; }
  virtual void end(Activity /*activity*/, std::uint64_t /*token*/) noexcept {}
  virtual void allocated(const MemoryInfo& /*memory*/) noexcept {}
  virtual void deallocated(const MemoryInfo& /*memory*/) noexcept {}
  virtual void begin_copy(const MemoryInfo& /*to*/, const MemoryInfo& /*from*/, const InstanceInfo& /*on*/) noexcept {}
  virtual void end_copy() noexcept {}

  // A section's number is unique in the process. It may have been created before the tool was attached.
  virtual void create_section(std::uint32_t /*section*/, std::string_view /*label*/) noexcept {}
  virtual void start_section(std::uint32_t /*section*/) noexcept {}
  virtual void stop_section(std::uint32_t /*section*/) noexcept {}
  virtual void destroy_section(std::uint32_t /*section*/) noexcept {}
  virtual void mark_event(std::string_view /*label*/) noexcept {}
  virtual void declare_metadata(std::string_view /*key*/, std::string_view /*value*/) noexcept {}
  // `side` is the one that is marked as modified, or brought up to date.
  virtual void dual_view_modified(const MemoryInfo& /*side*/, bool /*is_device*/) noexcept {}
  virtual void dual_view_synced(const MemoryInfo& /*side*/, bool /*is_device*/) noexcept {}
};

// Attaches `tool`, or none, in place of the one that this was last given, which it returns. Tool libraries, callbacks
// and the profiler go on beside it. No other thread may be using Weft meanwhile.
Tool* set_tool(Tool* tool);

namespace impl {

// Null, the only attached tool, or one that passes each call on to all of them.
extern Tool* active_tool;

// Each does nothing the second time. No other thread may be using Weft meanwhile.
void attach_tool(Tool& tool);
// For one tool, whose begin and end then leave out the time of all the others.
void attach_innermost_tool(Tool& tool);
void detach_tool(Tool& tool) noexcept;

InstanceInfo instance_info(Internal& instance) noexcept;

template <class... Parameters, class... Arguments>
void tell_tools(void (Tool::*hook)(Parameters...) noexcept, const Arguments&... arguments) {
  if (active_tool != nullptr) [[unlikely]]
    (active_tool->*hook)(arguments...);
}

// Null for void, and in a program compiled without RTTI.
template <class T>
constexpr const std::type_info* type_for_tools() {
#ifdef __cpp_rtti
  if constexpr (!std::is_void_v<T>) return &typeid(T);
  else
#endif
    return nullptr;
}

// The name of a kernel that has no label. Tools take that as its identity, and some refuse an empty one.
std::string_view label_from_types(const std::type_info* functor, const std::type_info* tag);

// Reports an activity from construction to destruction, unless it only goes into a graph. The types name a kernel that
// has no label.
class ToolScope {
 public:
  ToolScope(Activity activity, std::string_view label, Internal* instance, const std::type_info* functor = nullptr,
            const std::type_info* tag = nullptr)
      : tool_(active_tool), activity_(activity) {
    if (tool_ != nullptr) [[unlikely]]
      begin(label, instance, functor, tag);
  }
  ToolScope(const ToolScope&) = delete;
  ToolScope& operator=(const ToolScope&) = delete;
  ~ToolScope() {
    if (tool_ != nullptr) [[unlikely]]
      end(*tool_, activity_, token_);
  }

 private:
  void begin(std::string_view label, Internal* instance, const std::type_info* functor,
             const std::type_info* tag) noexcept;
  static void end(Tool& tool, Activity activity, std::uint64_t token) noexcept;

  Tool* tool_;
  Activity activity_;
  std::uint64_t token_ = 0;
};

std::uint32_t create_section(std::string_view label);

}  // namespace impl

// Whether anything is watching, so that a costly label is worth building.
inline bool has_tool() { return impl::active_tool != nullptr; }

inline void push_region(std::string_view label) { impl::tell_tools(&Tool::push_region, label); }
inline void pop_region() { impl::tell_tools(&Tool::pop_region); }
inline void mark_event(std::string_view label) { impl::tell_tools(&Tool::mark_event, label); }
inline void declare_metadata(std::string_view key, std::string_view value) {
  impl::tell_tools(&Tool::declare_metadata, key, value);
}

class [[nodiscard]] ScopedRegion {
 public:
  explicit ScopedRegion(std::string_view label) { push_region(label); }
  ScopedRegion(const ScopedRegion&) = delete;
  ScopedRegion& operator=(const ScopedRegion&) = delete;
  ~ScopedRegion() { pop_region(); }
};

// A span of time that, unlike a region, need not nest, and may be started again.
class ProfilingSection {
 public:
  explicit ProfilingSection(std::string_view label) : id_(impl::create_section(label)) {}
  ProfilingSection(const ProfilingSection&) = delete;
  ProfilingSection& operator=(const ProfilingSection&) = delete;
  ~ProfilingSection() { impl::tell_tools(&Tool::destroy_section, id_); }

  void start() const { impl::tell_tools(&Tool::start_section, id_); }
  void stop() const { impl::tell_tools(&Tool::stop_section, id_); }

 private:
  std::uint32_t id_;
};

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
