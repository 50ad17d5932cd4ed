// The C interface of Kokkos Tools. Compiled tools depend on the layout of these types.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <weft/Runtime/Tool.hpp>
#include <weft/Tools/Tuning.hpp>

namespace weft::callbacks {

// The version of the interface that an `Init` callback is told.
inline constexpr std::uint64_t interface_version = 20240906;

// Names a memory space to a callback.
struct SpaceHandle {
  char name[64];  // Null-terminated.
};

// Describes a device to an `Init` callback. Weft passes none.
struct DeviceInfo {
  // The device's number.
  std::size_t deviceID;  // NOLINT(readability-identifier-naming)
};

// What a tool asks of Weft, in its `RequestSettings` callback.
struct ToolSettings {
  // Whether Weft waits for all work before each kernel, region, section and copy callback. It starts as true.
  bool requires_global_fencing;
  // Unused; it keeps the size that compiled tools expect.
  bool reserved[255];
};

// What a tool may call, as its `ProvideInterface` callback is given it.
struct ToolProgrammingInterface {
  void (*fence)(std::uint32_t device_id);  // Waits for all work, whatever the id. No fence is reported.
  void (*reserved[31])();                  // Null; it keeps the size that compiled tools expect.
};

// Called by `finalize`, or at the end of a region or a copy.
using Plain = void (*)();
// Called when a region begins, or an instant is marked.
using Labelled = void (*)(const char* label);
// Called first, with the tool's place among those loaded, and `interface_version`. `devices` is 0, and `infos` null.
using Init = void (*)(int load_order, std::uint64_t version, std::uint32_t devices, DeviceInfo* infos);
// Given the program's name, and then the words of the `tools_args` setting.
using ParseArgs = void (*)(int argc, char** argv);
// Prints the tool's help, when the `tools_help` setting asks for it.
using PrintHelp = void (*)(char* program);
// Called before a kernel or a fence. What it stores in `token` is handed to the matching `End`.
using Begin = void (*)(const char* label, std::uint32_t device_id, std::uint64_t* token);
// Called as the call of a kernel or a fence returns, with the token of its `Begin`.
using End = void (*)(std::uint64_t token);
// Called when a View's memory or a raw allocation is allocated, or freed.
using Memory = void (*)(SpaceHandle space, const char* label, const void* data, std::uint64_t bytes);
// Called for a new section. It may store a number of its own in `section`, by which it is told of that one afterwards.
using CreateSection = void (*)(const char* label, std::uint32_t* section);
// Called when a section is started, stopped or destroyed.
using Section = void (*)(std::uint32_t section);
// Called before a copy or a fill. `bytes` is the size of the destination.
using BeginCopy = void (*)(SpaceHandle to_space, const char* to_label, const void* to, SpaceHandle from_space,
                           const char* from_label, const void* from, std::uint64_t bytes);
// Called when one side of a `DualView` is marked as modified, or is brought up to date. `data` is that side's.
using DualView = void (*)(const char* label, const void* data, bool is_device);
// Given a key and a value that describe the run.
using Metadata = void (*)(const char* key, const char* value);
// Given what the tool may call, and how many functions that is.
using ProvideInterface = void (*)(std::uint32_t functions, ToolProgrammingInterface interface);
// May change the settings, of which there are `count`. It is called once, after `Init`.
using RequestSettings = void (*)(std::uint32_t count, ToolSettings* settings);
// Called for a new tuning variable. `info` lasts until the process ends, and the tool may set its `toolProvidedInfo`.
using DeclareType = void (*)(const char* name, std::size_t id, VariableInfo* info);
// Given the inputs that hold now, and outputs with their defaults, which it may change.
using RequestValues = void (*)(std::size_t context, std::size_t input_count, const VariableValue* inputs,
                               std::size_t output_count, VariableValue* outputs);
// Called when the work that a tuning tool measures begins.
using BeginContext = void (*)(std::size_t context);
// Called when that work ends, with the value of the input that was declared its goal; all zeros if there is none.
using EndContext = void (*)(std::size_t context, VariableValue goal);
// Called when the program says which input to minimise or maximise in a context.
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

// The callbacks of a tool. Any may be null.
struct EventSet {
#define WEFT_IMPL_MEMBER(Type, member, symbol) Type member;
  // Called for the event that it names, as its type describes; or null.
  WEFT_IMPL_CALLBACKS(WEFT_IMPL_MEMBER)
  // Unused; it keeps the layout that compiled tools expect.
  Plain reserved_for_profiling[9];
  // Called for the step of tuning that it names, as its type describes; or null.
  WEFT_IMPL_TUNING_CALLBACKS(WEFT_IMPL_MEMBER)
#undef WEFT_IMPL_MEMBER
  // Unused; it keeps the size that compiled tools expect.
  Plain reserved[232];
};

// The program's callbacks, to which `initialize` adds those of the first tool library. No other thread may be using
// Weft meanwhile.
EventSet get_callbacks();
// Replaces all that `get_callbacks` returns. No other thread may be using Weft meanwhile.
void set_callbacks(const EventSet& callbacks);
// Puts all callbacks and libraries aside. Callbacks that are set afterwards are called, until `resume_tools`. No other
// thread may be using Weft meanwhile.
void pause_tools();
// Brings back what `pause_tools` put aside, in place of any callbacks that were set since. No other thread may be using
// Weft meanwhile.
void resume_tools();

// The kind of execution space in a device id, which has this in its top 8 bits, then 7 bits of device and 17 of
// instance.
// NOLINTNEXTLINE(readability-identifier-naming, performance-enum-size)
enum class DeviceType {
  Serial,        // `weft::Serial`.
  OpenMP,        // `weft::OpenMP`.
  Cuda,          // `weft::Cuda`.
  HIP,           // `weft::HIP`.
  OpenMPTarget,  // `weft::Sim` is reported as this.
  HPX,           // No back end of Weft's.
  Threads,       // No back end of Weft's.
  SYCL,          // No back end of Weft's.
  OpenACC,       // No back end of Weft's.
  Unknown        // Any other space.
};

// The name of the execution space for each `DeviceType`, in its order.
inline constexpr const char* space_names[] = {"Serial", "OpenMP",  "Cuda", "HIP",     "Sim",
                                              "HPX",    "Threads", "SYCL", "OpenACC", "Unknown"};

// The type of the execution space that has this name, or `Unknown`.
constexpr DeviceType device_type_named(std::string_view space) {
  int type = 0;
  while (type < static_cast<int>(DeviceType::Unknown) && space != space_names[type]) ++type;
  return static_cast<DeviceType>(type);
}

// The three parts of a device id.
struct ExecutionSpaceIdentifier {
  DeviceType type;            // The kind of execution space.
  std::uint32_t device_id;    // The device's number.
  std::uint32_t instance_id;  // The instance's number; 0 for all instances.
};

// How many bits of a device id hold the instance, which is lowest, and the device, which is next.
inline constexpr int instance_bits = 17;
inline constexpr int device_bits = 7;

// Splits a device id into its parts. A type that is out of range becomes `Unknown`.
constexpr ExecutionSpaceIdentifier identifier_from_devid(std::uint32_t id) {
  const auto type = static_cast<DeviceType>(id >> (instance_bits + device_bits));
  return {type < DeviceType::Unknown ? type : DeviceType::Unknown, id >> instance_bits & ((1U << device_bits) - 1),
          id & ((1U << instance_bits) - 1)};
}

// The device id that callbacks are given for an instance. Numbers too large for their bits wrap round. The
// `InstanceInfo` for every instance becomes instance 0 of the default space.
std::uint32_t device_id_of(const InstanceInfo& instance);
// The space's name, the instance and the device that a device id holds.
InstanceInfo instance_of(std::uint32_t device_id);

// Names a memory space as tools know it: Sim's spaces become `OpenMPTarget`'s, and a name is cut to 63 characters.
SpaceHandle make_space_handle(std::string_view name);

}  // namespace weft::callbacks

#include <weft/Base/RestoreMacros.hpp>
