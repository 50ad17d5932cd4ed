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

// What `Tool::begin` and `Tool::end` report.
enum class Activity : std::uint8_t {
  parallel_for,     // A kernel with no result, which may be a View's initialisation.
  parallel_reduce,  // A reduction.
  parallel_scan,    // A scan.
  fence             // A wait for one instance, or for all.
};

// Where work is queued. The default stands for every instance.
struct InstanceInfo {
  const char* space = nullptr;              // The name of the execution space; null for every instance.
  std::uint32_t id = 0;                     // The instance's number, which is unique across all spaces.
  int device = 0;                           // The device's number; 0 on the host.
  impl::Internal* impl_internal = nullptr;  // null if the program reports work of its own
};

// The indices of a kernel. Those of a `TeamPolicy` are its league's.
struct KernelRange {
  int rank = 0;                // How many indices the body takes; 0 for a fence, and where Weft does not know.
  std::int64_t begin[6] = {};  // The first value of each index.
  std::int64_t end[6] = {};    // The value after the last.
  int team_size = 0;           // What a `TeamPolicy` asks for, with -1 for `AUTO`; 0 under any other policy.
  int vector_length = 0;       // Likewise.

  // The number of points, or of teams; 0 with no rank.
  std::uint64_t iterations() const {
    std::uint64_t product = rank > 0 ? 1 : 0;
    for (int d = 0; d < rank; ++d) product *= static_cast<std::uint64_t>(end[d]) - static_cast<std::uint64_t>(begin[d]);
    return product;
  }
};

// A kernel or a fence that is about to begin.
struct ActivityInfo {
  // Which kind of kernel, or a fence.
  Activity activity;
  // Valid during the call only, and not null-terminated. For a kernel that has none, it names the type of the functor
  // and the work tag.
  std::string_view label;
  // Where the kernel is queued, or what the fence waits for.
  InstanceInfo instance;
  // The kernel's indices.
  KernelRange range = {};
  std::string_view impl_name = {};
  bool impl_waits = false;  // for its result, and so for the instance

  // For people to read: the label, or for a kernel that has none, its function, file and line.
  std::string_view name() const { return impl_name.empty() ? label : impl_name; }
};

// The memory of a View or a raw allocation, or one side of a copy.
struct MemoryInfo {
  const char* space;                  // The name of the memory space.
  std::string_view label;             // Valid during the call only, and not null-terminated.
  const void* data;                   // The first element, which the host may be unable to reach.
  std::size_t bytes;                  // The size of the elements.
  bool is_value = false;              // Whether it is a variable and not an array, as the source of a fill is.
  std::int64_t impl_nanoseconds = 0;  // that allocating it took
};

// The base of a profiler or a debugger, which overrides the hooks that it needs and is attached with `set_tool`. Hooks
// are called on the thread that makes the call, so a tool must be as thread-safe as the program needs. A kernel or a
// copy ends when its call returns: on a GPU it may still be running. Labels are valid during the hook only.
class Tool {
 public:
  // A tool must be detached before it is destroyed.
  virtual ~Tool() = default;

  // The calling thread enters a region, or leaves the one that it entered last.
  virtual void push_region(std::string_view /*label*/) noexcept {}
  virtual void pop_region() noexcept {}
  // A kernel or a fence begins. What this returns is handed to the matching `end`.
  virtual std::uint64_t begin(const ActivityInfo& /*info*/) noexcept { return 0; }
  // The call of a kernel or a fence is returning. `token` is what its `begin` returned.
  virtual void end(Activity /*activity*/, std::uint64_t /*token*/) noexcept {}
  // A View's memory or a raw allocation has been allocated, or is being freed. Weft's cache and workspaces are not
  // reported.
  virtual void allocated(const MemoryInfo& /*memory*/) noexcept {}
  virtual void deallocated(const MemoryInfo& /*memory*/) noexcept {}
  // A copy or a fill begins on that instance. The source of a fill is one element.
  virtual void begin_copy(const MemoryInfo& /*to*/, const MemoryInfo& /*from*/, const InstanceInfo& /*on*/) noexcept {}
  // The call of the copy that this thread began last is returning.
  virtual void end_copy() noexcept {}

  // A `ProfilingSection` has been made. Its number is unique in the process.
  virtual void create_section(std::uint32_t /*section*/, std::string_view /*label*/) noexcept {}
  // That section is started, stopped or destroyed. It may have been created before the tool was attached.
  virtual void start_section(std::uint32_t /*section*/) noexcept {}
  virtual void stop_section(std::uint32_t /*section*/) noexcept {}
  virtual void destroy_section(std::uint32_t /*section*/) noexcept {}
  // The program marks an instant.
  virtual void mark_event(std::string_view /*label*/) noexcept {}
  // The program describes its run with a key and a value.
  virtual void declare_metadata(std::string_view /*key*/, std::string_view /*value*/) noexcept {}
  // One side of a `DualView` is marked as modified, or is brought up to date. `side` is that one.
  virtual void dual_view_modified(const MemoryInfo& /*side*/, bool /*is_device*/) noexcept {}
  virtual void dual_view_synced(const MemoryInfo& /*side*/, bool /*is_device*/) noexcept {}
};

// Attaches `tool`, or none, in place of the one that this was last given, which it returns. The caller keeps owning it.
// Tool libraries, callbacks and the profiler go on beside it. No other thread may be using Weft meanwhile.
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

// Reports an activity from construction to destruction, unless it only goes into a graph.
class ToolScope {
 public:
  ToolScope(Activity activity, std::string_view label, Internal* instance) : tool_(active_tool), activity_(activity) {
    if (tool_ != nullptr) [[unlikely]]
      begin(label, instance);
  }
  // For a kernel that is described in full.
  ToolScope(const ActivityInfo& info, const Internal& instance) : tool_(active_tool), activity_(info.activity) {
    if (tool_ != nullptr) begin(info, &instance);
  }
  ToolScope(const ToolScope&) = delete;
  ToolScope& operator=(const ToolScope&) = delete;
  ~ToolScope() {
    if (tool_ != nullptr) [[unlikely]]
      end(*tool_, activity_, token_);
  }

 private:
  void begin(std::string_view label, Internal* instance) noexcept;
  void begin(const ActivityInfo& info, const Internal* instance) noexcept;
  static void end(Tool& tool, Activity activity, std::uint64_t token) noexcept;

  Tool* tool_;
  Activity activity_;
  std::uint64_t token_ = 0;
};

std::uint32_t create_section(std::string_view label);

}  // namespace impl

// Whether anything is watching, so that a costly label is worth building.
inline bool has_tool() { return impl::active_tool != nullptr; }

// Tells the tools that this thread enters a region, which lasts until the matching `pop_region`. Regions nest.
inline void push_region(std::string_view label) { impl::tell_tools(&Tool::push_region, label); }
// Tells the tools that this thread leaves the region that it entered last.
inline void pop_region() { impl::tell_tools(&Tool::pop_region); }
// Tells the tools of an instant.
inline void mark_event(std::string_view label) { impl::tell_tools(&Tool::mark_event, label); }
// Gives the tools a key and a value that describe the run.
inline void declare_metadata(std::string_view key, std::string_view value) {
  impl::tell_tools(&Tool::declare_metadata, key, value);
}

// A region that lasts as long as this object.
class [[nodiscard]] ScopedRegion {
 public:
  // Enters the region, as `push_region` does.
  explicit ScopedRegion(std::string_view label) { push_region(label); }
  // It cannot be copied, since the region ends once.
  ScopedRegion(const ScopedRegion&) = delete;
  ScopedRegion& operator=(const ScopedRegion&) = delete;
  // Leaves the region.
  ~ScopedRegion() { pop_region(); }
};

// A span of time that, unlike a region, need not nest, and may be started again.
class ProfilingSection {
 public:
  // Tells the tools of a new section, which is not yet started.
  explicit ProfilingSection(std::string_view label) : id_(impl::create_section(label)) {}
  // It cannot be copied, since the section is destroyed once.
  ProfilingSection(const ProfilingSection&) = delete;
  ProfilingSection& operator=(const ProfilingSection&) = delete;
  // Tells the tools that the section is gone. It does not call `stop`.
  ~ProfilingSection() { impl::tell_tools(&Tool::destroy_section, id_); }

  // Begins or ends one span of the section.
  void start() const { impl::tell_tools(&Tool::start_section, id_); }
  void stop() const { impl::tell_tools(&Tool::stop_section, id_); }

 private:
  std::uint32_t id_;
};

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
