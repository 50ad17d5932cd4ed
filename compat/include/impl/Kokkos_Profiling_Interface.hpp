// The types that a tool needs.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <weft/Tools/Callbacks.hpp>

#define KOKKOSP_INTERFACE_VERSION 20240906
static_assert(KOKKOSP_INTERFACE_VERSION == weft::callbacks::interface_version);
#define KOKKOS_TOOLS_TUNING_STRING_LENGTH 64
static_assert(KOKKOS_TOOLS_TUNING_STRING_LENGTH == weft::callbacks::tuning_string_length);

// NOLINTBEGIN(misc-unused-using-decls, readability-identifier-naming)
using Kokkos_Profiling_EventSet = weft::callbacks::EventSet;
using Kokkos_Profiling_KokkosPDeviceInfo = weft::callbacks::DeviceInfo;
using Kokkos_Profiling_SpaceHandle = weft::callbacks::SpaceHandle;
using Kokkos_Tools_ToolProgrammingInterface = weft::callbacks::ToolProgrammingInterface;
using Kokkos_Tools_ToolSettings = weft::callbacks::ToolSettings;
using Kokkos_Tools_OptimizationGoal = weft::callbacks::OptimizationGoal;
using Kokkos_Tools_OptimizationType = weft::callbacks::OptimizationType;
using Kokkos_Tools_Tuning_String = weft::callbacks::TuningString;
using Kokkos_Tools_ValueRange = weft::callbacks::ValueRange;
using Kokkos_Tools_ValueSet = weft::callbacks::ValueSet;
using Kokkos_Tools_VariableInfo = weft::callbacks::VariableInfo;
using Kokkos_Tools_VariableInfo_CandidateValueType = weft::callbacks::CandidateValueType;
using Kokkos_Tools_VariableInfo_SetOrRange = weft::callbacks::SetOrRange;
using Kokkos_Tools_VariableInfo_StatisticalCategory = weft::callbacks::StatisticalCategory;
using Kokkos_Tools_VariableInfo_ValueType = weft::callbacks::ValueType;
using Kokkos_Tools_VariableValue = weft::callbacks::VariableValue;
using Kokkos_Tools_VariableValue_ValueUnion = weft::callbacks::ValueUnion;
using weft::callbacks::Kokkos_Tools_Maximize, weft::callbacks::Kokkos_Tools_Minimize;
using weft::callbacks::kokkos_value_categorical, weft::callbacks::kokkos_value_interval,
    weft::callbacks::kokkos_value_ordinal, weft::callbacks::kokkos_value_ratio;
using weft::callbacks::kokkos_value_double, weft::callbacks::kokkos_value_int64, weft::callbacks::kokkos_value_string;
using weft::callbacks::kokkos_value_range, weft::callbacks::kokkos_value_set, weft::callbacks::kokkos_value_unbounded;

namespace Kokkos::Tools {

using weft::callbacks::SpaceHandle;

using initFunction = weft::callbacks::Init;
using finalizeFunction = weft::callbacks::Plain;
using parseArgsFunction = weft::callbacks::ParseArgs;
using printHelpFunction = weft::callbacks::PrintHelp;
using beginFunction = weft::callbacks::Begin;
using endFunction = weft::callbacks::End;
using pushFunction = weft::callbacks::Labelled;
using popFunction = weft::callbacks::Plain;
using allocateDataFunction = weft::callbacks::Memory;
using deallocateDataFunction = weft::callbacks::Memory;
using createProfileSectionFunction = weft::callbacks::CreateSection;
using startProfileSectionFunction = weft::callbacks::Section;
using stopProfileSectionFunction = weft::callbacks::Section;
using destroyProfileSectionFunction = weft::callbacks::Section;
using profileEventFunction = weft::callbacks::Labelled;
using beginDeepCopyFunction = weft::callbacks::BeginCopy;
using endDeepCopyFunction = weft::callbacks::Plain;
using beginFenceFunction = weft::callbacks::Begin;
using endFenceFunction = weft::callbacks::End;
using dualViewSyncFunction = weft::callbacks::DualView;
using dualViewModifyFunction = weft::callbacks::DualView;
using declareMetadataFunction = weft::callbacks::Metadata;

namespace Experimental {

using weft::callbacks::CandidateValueType, weft::callbacks::OptimizationGoal, weft::callbacks::SetOrRange,
    weft::callbacks::StatisticalCategory, weft::callbacks::TuningString, weft::callbacks::ValueRange,
    weft::callbacks::ValueSet, weft::callbacks::ValueType, weft::callbacks::VariableInfo,
    weft::callbacks::VariableValue;
using weft::callbacks::DeviceType, weft::callbacks::ExecutionSpaceIdentifier, weft::callbacks::identifier_from_devid;
using weft::callbacks::EventSet, weft::callbacks::ToolProgrammingInterface, weft::callbacks::ToolSettings;

using toolInvokedFenceFunction = decltype(ToolProgrammingInterface::fence);
using provideToolProgrammingInterfaceFunction = weft::callbacks::ProvideInterface;
using requestToolSettingsFunction = weft::callbacks::RequestSettings;
using outputTypeDeclarationFunction = weft::callbacks::DeclareType;
using inputTypeDeclarationFunction = weft::callbacks::DeclareType;
using requestValueFunction = weft::callbacks::RequestValues;
using contextBeginFunction = weft::callbacks::BeginContext;
using contextEndFunction = weft::callbacks::EndContext;
using optimizationGoalDeclarationFunction = weft::callbacks::DeclareGoal;

inline constexpr std::uint32_t num_avail_bits = 32;
inline constexpr std::uint32_t num_device_bits = weft::callbacks::device_bits;
inline constexpr std::uint32_t num_instance_bits = weft::callbacks::instance_bits;
inline constexpr std::uint32_t num_type_bits = num_avail_bits - num_device_bits - num_instance_bits;

constexpr DeviceType devicetype_from_uint32t(std::uint32_t number) {
  return number < static_cast<std::uint32_t>(DeviceType::Unknown) ? static_cast<DeviceType>(number)
                                                                  : DeviceType::Unknown;
}

template <class Space>
struct DeviceTypeTraits {
  static constexpr DeviceType id = weft::callbacks::device_type_named(Space::name());

  static int device_id([[maybe_unused]] const Space& space) {
    if constexpr (Space::impl_is_gpu) return space.device_id();
    else return 0;
  }
};

}  // namespace Experimental

}  // namespace Kokkos::Tools

// The older name of Tools.
namespace Kokkos::Profiling {

using namespace Tools;
using KokkosPDeviceInfo = weft::callbacks::DeviceInfo;

namespace Experimental {
using namespace Tools::Experimental;
}

}  // namespace Kokkos::Profiling
// NOLINTEND(misc-unused-using-decls, readability-identifier-naming)

#include <weft/Base/RestoreMacros.hpp>
