// The C interface of Kokkos Tools. Compiled tools depend on the layout of these types.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <weft/Runtime/Tool.hpp>
#include <weft/Tools/Tuning.hpp>

namespace weft::callbacks {

inline constexpr std::uint64_t interface_version = 20240906;

struct SpaceHandle {
  char name[64];
};

struct DeviceInfo {
  std::size_t deviceID;  // NOLINT(readability-identifier-naming)
};

struct ToolSettings {
  bool requires_global_fencing;
  bool reserved[255];
};

struct ToolProgrammingInterface {
  void (*fence)(std::uint32_t device_id);
  void (*reserved[31])();
};

using Plain = void (*)();
using Labelled = void (*)(const char* label);
using Init = void (*)(int load_order, std::uint64_t version, std::uint32_t devices, DeviceInfo* infos);
using ParseArgs = void (*)(int argc, char** argv);
using PrintHelp = void (*)(char* program);
using Begin = void (*)(const char* label, std::uint32_t device_id, std::uint64_t* token);
using End = void (*)(std::uint64_t token);
using Memory = void (*)(SpaceHandle space, const char* label, const void* data, std::uint64_t bytes);
using CreateSection = void (*)(const char* label, std::uint32_t* section);
using Section = void (*)(std::uint32_t section);
using BeginCopy = void (*)(SpaceHandle to_space, const char* to_label, const void* to, SpaceHandle from_space,
                           const char* from_label, const void* from, std::uint64_t bytes);
using DualView = void (*)(const char* label, const void* data, bool is_device);
using Metadata = void (*)(const char* key, const char* value);
using ProvideInterface = void (*)(std::uint32_t functions, ToolProgrammingInterface interface);
using RequestSettings = void (*)(std::uint32_t count, ToolSettings* settings);
using DeclareType = void (*)(const char* name, std::size_t id, VariableInfo* info);
using RequestValues = void (*)(std::size_t context, std::size_t input_count, const VariableValue* inputs,
                               std::size_t output_count, VariableValue* outputs);
using BeginContext = void (*)(std::size_t context);
using EndContext = void (*)(std::size_t context, VariableValue goal);
using DeclareGoal = void (*)(std::size_t context, OptimizationGoal goal);

// For each callback: its type, its member of EventSet, and its symbol in a library, after "kokkosp_".
#define WEFT_IMPL_CALLBACKS(X)                                                                \
  X(Init, init, init_library)                                                                 \
  X(Plain, finalize, finalize_library)                                                        \
  X(ParseArgs, parse_args, parse_args)                                                        \
  X(PrintHelp, print_help, print_help)                                                        \
  X(Begin, begin_parallel_for, begin_parallel_for)                                            \
  X(End, end_parallel_for, end_parallel_for)                                                  \
  X(Begin, begin_parallel_reduce, begin_parallel_reduce)                                      \
  X(End, end_parallel_reduce, end_parallel_reduce)                                            \
  X(Begin, begin_parallel_scan, begin_parallel_scan)                                          \
  X(End, end_parallel_scan, end_parallel_scan)                                                \
  X(Labelled, push_region, push_profile_region)                                               \
  X(Plain, pop_region, pop_profile_region)                                                    \
  X(Memory, allocate_data, allocate_data)                                                     \
  X(Memory, deallocate_data, deallocate_data)                                                 \
  X(CreateSection, create_profile_section, create_profile_section)                            \
  X(Section, start_profile_section, start_profile_section)                                    \
  X(Section, stop_profile_section, stop_profile_section)                                      \
  X(Section, destroy_profile_section, destroy_profile_section)                                \
  X(Labelled, profile_event, profile_event)                                                   \
  X(BeginCopy, begin_deep_copy, begin_deep_copy)                                              \
  X(Plain, end_deep_copy, end_deep_copy)                                                      \
  X(Begin, begin_fence, begin_fence)                                                          \
  X(End, end_fence, end_fence)                                                                \
  X(DualView, sync_dual_view, dual_view_sync)                                                 \
  X(DualView, modify_dual_view, dual_view_modify)                                             \
  X(Metadata, declare_metadata, declare_metadata)                                             \
  X(ProvideInterface, provide_tool_programming_interface, provide_tool_programming_interface) \
  X(RequestSettings, request_tool_settings, request_tool_settings)

#define WEFT_IMPL_TUNING_CALLBACKS(X)                      \
  X(DeclareType, declare_output_type, declare_output_type) \
  X(DeclareType, declare_input_type, declare_input_type)   \
  X(RequestValues, request_output_values, request_values)  \
  X(BeginContext, begin_tuning_context, begin_context)     \
  X(EndContext, end_tuning_context, end_context)           \
  X(DeclareGoal, declare_optimization_goal, declare_optimization_goal)

// Any may be null.
struct EventSet {
#define WEFT_IMPL_MEMBER(Type, member, symbol) Type member;
  WEFT_IMPL_CALLBACKS(WEFT_IMPL_MEMBER)
  Plain reserved_for_profiling[9];
  WEFT_IMPL_TUNING_CALLBACKS(WEFT_IMPL_MEMBER)
#undef WEFT_IMPL_MEMBER
  Plain reserved[232];
};

// The program's callbacks, to which `initialize` adds those of the first tool library. No other thread may be using
// Weft during these four.
EventSet get_callbacks();
void set_callbacks(const EventSet& callbacks);
// The first puts all callbacks and libraries aside. Callbacks that are set afterwards are called, until the second
// brings back the old ones in their place.
void pause_tools();
void resume_tools();

// A device id has the type in its top 8 bits, then 7 bits of device and 17 of instance. Sim counts as OpenMPTarget.
// NOLINTNEXTLINE(readability-identifier-naming, performance-enum-size)
enum class DeviceType { Serial, OpenMP, Cuda, HIP, OpenMPTarget, HPX, Threads, SYCL, OpenACC, Unknown };

// In the order of DeviceType.
inline constexpr const char* space_names[] = {"Serial", "OpenMP",  "Cuda", "HIP",     "Sim",
                                              "HPX",    "Threads", "SYCL", "OpenACC", "Unknown"};

constexpr DeviceType device_type_named(std::string_view space) {
  int type = 0;
  while (type < static_cast<int>(DeviceType::Unknown) && space != space_names[type]) ++type;
  return static_cast<DeviceType>(type);
}

struct ExecutionSpaceIdentifier {
  DeviceType type;
  std::uint32_t device_id;
  std::uint32_t instance_id;  // 0 for all instances
};

inline constexpr int instance_bits = 17;
inline constexpr int device_bits = 7;

constexpr ExecutionSpaceIdentifier identifier_from_devid(std::uint32_t id) {
  const auto type = static_cast<DeviceType>(id >> (instance_bits + device_bits));
  return {type < DeviceType::Unknown ? type : DeviceType::Unknown, id >> instance_bits & ((1U << device_bits) - 1),
          id & ((1U << instance_bits) - 1)};
}

std::uint32_t device_id_of(const InstanceInfo& instance);
InstanceInfo instance_of(std::uint32_t device_id);

// Cuts a long name short.
SpaceHandle make_space_handle(std::string_view name);

}  // namespace weft::callbacks

#include <weft/Base/RestoreMacros.hpp>
