// Hooks through which a profiler or a debugger watches a program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace weft {

enum class Activity : std::uint8_t { parallel_for, parallel_reduce, parallel_scan, fence };

// Labels are valid during the call only, and are not null-terminated.
struct ActivityInfo {
  Activity activity;
  std::string_view label;
  const char* space;       // null for a fence of everything
  std::uint32_t instance;  // 0 for a fence of everything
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
  virtual void begin_copy(const MemoryInfo& /*to*/, const MemoryInfo& /*from*/) noexcept {}
  virtual void end_copy() noexcept {}
};

// Attaches `tool`, or none, and returns the one before. No other thread may be using Weft meanwhile.
Tool* set_tool(Tool* tool) noexcept;

namespace impl {

class Instance;

extern Tool* active_tool;

// Reports an activity from construction to destruction.
class ToolScope {
 public:
  ToolScope(Activity activity, std::string_view label, const Instance* instance)
      : tool_(active_tool), activity_(activity) {
    if (tool_ != nullptr) [[unlikely]]
      token_ = begin(activity, label, instance);
  }
  ToolScope(const ToolScope&) = delete;
  ToolScope& operator=(const ToolScope&) = delete;
  ~ToolScope() {
    if (tool_ != nullptr) [[unlikely]]
      end(*tool_, activity_, token_);
  }

 private:
  static std::uint64_t begin(Activity activity, std::string_view label, const Instance* instance) noexcept;
  static void end(Tool& tool, Activity activity, std::uint64_t token) noexcept;

  Tool* tool_;
  Activity activity_;
  std::uint64_t token_ = 0;
};

}  // namespace impl

inline void push_region(std::string_view label) {
  if (impl::active_tool != nullptr) [[unlikely]]
    impl::active_tool->push_region(label);
}

inline void pop_region() {
  if (impl::active_tool != nullptr) [[unlikely]]
    impl::active_tool->pop_region();
}

class [[nodiscard]] ScopedRegion {
 public:
  explicit ScopedRegion(std::string_view label) { push_region(label); }
  ScopedRegion(const ScopedRegion&) = delete;
  ScopedRegion& operator=(const ScopedRegion&) = delete;
  ~ScopedRegion() { pop_region(); }
};

}  // namespace weft
