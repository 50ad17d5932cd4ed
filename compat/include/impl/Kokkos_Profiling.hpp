// Setting callbacks, and reporting to tools from a program's own code.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <impl/Kokkos_Profiling_Interface.hpp>
#include <string_view>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Runtime/Tool.hpp>

// NOLINTBEGIN(misc-unused-using-decls, readability-identifier-naming)
namespace Kokkos::Tools {

using weft::callbacks::make_space_handle;

inline bool profileLibraryLoaded() { return weft::has_tool(); }
inline void pushRegion(std::string_view label) { weft::push_region(label); }
inline void popRegion() { weft::pop_region(); }
inline void markEvent(std::string_view label) { weft::mark_event(label); }
inline void declareMetadata(std::string_view key, std::string_view value) { weft::declare_metadata(key, value); }

inline void createProfileSection(std::string_view label, std::uint32_t* id) { *id = weft::impl::create_section(label); }
inline void startSection(std::uint32_t id) { weft::impl::tell_tools(&weft::Tool::start_section, id); }
inline void stopSection(std::uint32_t id) { weft::impl::tell_tools(&weft::Tool::stop_section, id); }
inline void destroyProfileSection(std::uint32_t id) { weft::impl::tell_tools(&weft::Tool::destroy_section, id); }

#define WEFT_IMPL_ACTIVITY(Name, activity)                                                                            \
  inline void begin##Name(std::string_view label, std::uint32_t device_id, std::uint64_t* token) {                    \
    if (weft::has_tool())                                                                                             \
      *token =                                                                                                        \
          weft::impl::active_tool->begin({weft::Activity::activity, label, weft::callbacks::instance_of(device_id)}); \
  }                                                                                                                   \
  inline void end##Name(std::uint64_t token) {                                                                        \
    weft::impl::tell_tools(&weft::Tool::end, weft::Activity::activity, token);                                        \
  }
WEFT_IMPL_ACTIVITY(ParallelFor, parallel_for)
WEFT_IMPL_ACTIVITY(ParallelReduce, parallel_reduce)
WEFT_IMPL_ACTIVITY(ParallelScan, parallel_scan)
WEFT_IMPL_ACTIVITY(Fence, fence)
#undef WEFT_IMPL_ACTIVITY

inline void allocateData(const SpaceHandle& space, std::string_view label, const void* data, std::uint64_t bytes) {
  weft::impl::tell_tools(&weft::Tool::allocated, weft::MemoryInfo{space.name, label, data, bytes});
}

inline void deallocateData(const SpaceHandle& space, std::string_view label, const void* data, std::uint64_t bytes) {
  weft::impl::tell_tools(&weft::Tool::deallocated, weft::MemoryInfo{space.name, label, data, bytes});
}

inline void beginDeepCopy(const SpaceHandle& to_space, std::string_view to_label, const void* to,
                          const SpaceHandle& from_space, std::string_view from_label, const void* from,
                          std::uint64_t bytes) {
  weft::impl::tell_tools(&weft::Tool::begin_copy, weft::MemoryInfo{to_space.name, to_label, to, bytes},
                         weft::MemoryInfo{from_space.name, from_label, from, bytes}, weft::InstanceInfo());
}

inline void endDeepCopy() { weft::impl::tell_tools(&weft::Tool::end_copy); }

inline void syncDualView(std::string_view label, const void* data, bool to_device) {
  weft::impl::tell_tools(&weft::Tool::dual_view_synced, weft::MemoryInfo{"", label, data, 0}, to_device);
}

inline void modifyDualView(std::string_view label, const void* data, bool on_device) {
  weft::impl::tell_tools(&weft::Tool::dual_view_modified, weft::MemoryInfo{"", label, data, 0}, on_device);
}

namespace Experimental {

using weft::callbacks::get_callbacks, weft::callbacks::pause_tools, weft::callbacks::resume_tools,
    weft::callbacks::set_callbacks;

#define WEFT_IMPL_SETTER(Type, member, symbol)                          \
  inline void set_##member##_callback(weft::callbacks::Type callback) { \
    EventSet events = get_callbacks();                                  \
    events.member = callback;                                           \
    set_callbacks(events);                                              \
  }
WEFT_IMPL_CALLBACKS(WEFT_IMPL_SETTER)
WEFT_IMPL_TUNING_CALLBACKS(WEFT_IMPL_SETTER)
#undef WEFT_IMPL_SETTER

inline void set_dual_view_sync_callback(weft::callbacks::DualView callback) { set_sync_dual_view_callback(callback); }
inline void set_dual_view_modify_callback(weft::callbacks::DualView callback) {
  set_modify_dual_view_callback(callback);
}

inline void set_begin_context_callback(contextBeginFunction callback) { set_begin_tuning_context_callback(callback); }
inline void set_end_context_callback(contextEndFunction callback) { set_end_tuning_context_callback(callback); }

using weft::callbacks::begin_context, weft::callbacks::end_context, weft::callbacks::have_tuning_tool;
using weft::callbacks::declare_input_type, weft::callbacks::declare_optimization_goal,
    weft::callbacks::declare_output_type;
using weft::callbacks::get_current_context_id, weft::callbacks::get_new_context_id,
    weft::callbacks::get_new_variable_id;
using weft::callbacks::make_candidate_range, weft::callbacks::make_candidate_set, weft::callbacks::make_variable_value;
using weft::callbacks::request_output_values, weft::callbacks::set_input_values;

// As callbacks get it for the work of `space`.
template <class Space>
std::uint32_t device_id(const Space& space) {
  weft::impl::require_running("device_id");
  return weft::callbacks::device_id_of(weft::impl::instance_info(space.impl_internal()));
}

template <class Space>
std::uint32_t device_id_root() {
  return weft::callbacks::device_id_of(weft::InstanceInfo{Space::name()});
}

}  // namespace Experimental
}  // namespace Kokkos::Tools
// NOLINTEND(misc-unused-using-decls, readability-identifier-naming)

#include <weft/Base/RestoreMacros.hpp>
