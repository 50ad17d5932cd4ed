// Weft under the names of Kokkos. The namespace is a real one, because programs add to it.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Array.hpp>
#include <Kokkos_Assert.hpp>
#include <Kokkos_Atomic.hpp>
#include <Kokkos_BitManipulation.hpp>
#include <Kokkos_Clamp.hpp>
#include <Kokkos_Complex.hpp>
#include <Kokkos_Core_fwd.hpp>
#include <Kokkos_Crs.hpp>
#include <Kokkos_DetectionIdiom.hpp>
#include <Kokkos_Half.hpp>
#include <Kokkos_InitializeFinalize.hpp>
#include <Kokkos_Iterator.hpp>
#include <Kokkos_Macros.hpp>
#include <Kokkos_MathematicalConstants.hpp>
#include <Kokkos_MathematicalFunctions.hpp>
#include <Kokkos_MathematicalSpecialFunctions.hpp>
#include <Kokkos_Mdspan.hpp>
#include <Kokkos_MemoryPool.hpp>
#include <Kokkos_MinMax.hpp>
#include <Kokkos_NumericTraits.hpp>
#include <Kokkos_Pair.hpp>
#include <Kokkos_PolicyHints.hpp>
#include <Kokkos_Printf.hpp>
#include <Kokkos_Profiling_ProfileSection.hpp>
#include <Kokkos_Profiling_ScopedRegion.hpp>
#include <Kokkos_ReductionIdentity.hpp>
#include <Kokkos_ScopeGuard.hpp>
#include <Kokkos_Swap.hpp>
#include <Kokkos_Timer.hpp>
#include <Kokkos_TypeInfo.hpp>
#include <Kokkos_ViewNames.hpp>
#include <Kokkos_WorkGraphPolicy.hpp>
#include <Kokkos_hwloc.hpp>
#include <impl/Kokkos_LeftOut.hpp>
#include <impl/Kokkos_MoreReducers.hpp>
#include <impl/Kokkos_PartitionSpace.hpp>
#include <impl/Kokkos_PrivateNames.hpp>
#include <impl/Kokkos_StandardHeaders.hpp>
#include <impl/Kokkos_Tuners.hpp>
#include <mdspan/mdspan.hpp>
#include <weft/Core.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::fence;

using weft::AnonymousSpace, weft::NewInstance;
using weft::DefaultExecutionSpace, weft::DefaultHostExecutionSpace, weft::Device, weft::Serial;
using weft::has_shared_host_pinned_space, weft::has_shared_space;
using weft::HostSpace, weft::SharedHostPinnedSpace, weft::SharedSpace, weft::SpaceAccessibility;
#ifdef WEFT_ENABLE_OPENMP
using weft::OpenMP;
#endif
#ifdef WEFT_ENABLE_CUDA
using weft::Cuda, weft::CudaHostPinnedSpace, weft::CudaSpace, weft::CudaUVMSpace;
#endif
#ifdef WEFT_ENABLE_HIP
using weft::HIP, weft::HIPHostPinnedSpace, weft::HIPManagedSpace, weft::HIPSpace;
#endif

using weft::is_array_layout, weft::is_array_layout_v, weft::is_device, weft::is_device_v;
using weft::is_execution_policy, weft::is_execution_policy_v, weft::is_execution_space, weft::is_execution_space_v;
using weft::is_memory_space, weft::is_memory_space_v, weft::is_memory_traits, weft::is_memory_traits_v;
using weft::is_reducer, weft::is_reducer_v, weft::is_space_v, weft::is_view, weft::is_view_v;

using weft::Aligned, weft::Atomic, weft::MemoryTraitsFlags, weft::RandomAccess, weft::Restrict, weft::Unmanaged;
using weft::ALL, weft::ALL_t, weft::is_assignable, weft::subview, weft::Subview, weft::View, weft::ViewTraits;
using weft::AllowPadding, weft::SequentialHostInit, weft::ViewAllocateWithoutInitializing, weft::WithoutInitializing;
using weft::create_mirror, weft::create_mirror_view, weft::create_mirror_view_and_copy;
using weft::deep_copy, weft::realloc, weft::resize, weft::view_alloc, weft::view_wrap;
using weft::LayoutLeft, weft::LayoutRight, weft::LayoutStride;
using weft::MemoryManaged, weft::MemoryTraits, weft::MemoryUnmanaged;

using weft::ChunkSize, weft::Dynamic, weft::IndexType, weft::LaunchBounds, weft::RangePolicy, weft::Schedule,
    weft::Static;
using weft::Iterate, weft::MDRangePolicy, weft::Rank;
using weft::parallel_for, weft::parallel_reduce, weft::parallel_scan;

using weft::AUTO, weft::AUTO_t, weft::ParallelForTag, weft::ParallelReduceTag, weft::ParallelScanTag, weft::TeamPolicy;
using weft::is_team_handle, weft::is_team_handle_v, weft::PerTeam, weft::PerThread, weft::ScratchMemorySpace,
    weft::single;
using weft::partition_space;
using weft::TeamThreadMDRange, weft::TeamVectorMDRange, weft::ThreadVectorMDRange;
using weft::TeamThreadRange, weft::TeamVectorRange, weft::ThreadVectorRange;

using weft::BAnd, weft::BOr, weft::LAnd, weft::LOr, weft::Max, weft::Min, weft::MinMax, weft::Prod, weft::Sum;
using weft::FirstLoc, weft::LastLoc, weft::MaxFirstLoc, weft::MaxLoc, weft::MinFirstLoc, weft::MinLoc;
using weft::FirstLocScalar, weft::LastLocScalar, weft::MinMaxLocScalar, weft::MinMaxScalar, weft::ValLocScalar;
using weft::MinMaxFirstLastLoc, weft::MinMaxLoc;

namespace Experimental {
using BadAlloc = weft::OutOfMemory;
using RawMemoryAllocationFailure = weft::OutOfMemory;
using weft::AcquireTeamUniqueToken, weft::AcquireUniqueToken, weft::UniqueToken, weft::UniqueTokenScope;
using weft::local_deep_copy;
#ifdef WEFT_ENABLE_HIP
using weft::HIP, weft::HIPHostPinnedSpace, weft::HIPManagedSpace, weft::HIPSpace;
#endif
#ifdef WEFT_ENABLE_SIM
using OpenMPTarget = weft::Sim;
using OpenMPTargetSpace = weft::SimSpace;
#endif
}  // namespace Experimental

using Experimental::BadAlloc;
// NOLINTEND(misc-unused-using-decls)

struct InvalidType {};

template <class T>
struct is_space : weft::is_space<T> {
  using execution_space = detected_or_t<void, Impl::ExecutionSpaceOf, T>;
  using memory_space = detected_or_t<void, Impl::MemorySpaceOf, T>;
};

template <class Space>
struct default_inner_direction {
  using type = Iterate;
  static constexpr Iterate value = MDRangePolicy<Space, Rank<2>>::inner_direction;
};
template <class Space>
struct default_outer_direction : default_inner_direction<Space> {};

template <class Space = DefaultExecutionSpace::memory_space>
void* kokkos_malloc(std::string_view label, std::size_t bytes) {
  return weft::allocate<Space>(label, bytes);
}

template <class Space = DefaultExecutionSpace::memory_space>
void* kokkos_malloc(std::size_t bytes) {
  return weft::allocate<Space>(bytes);
}

template <class Space = DefaultExecutionSpace::memory_space>
void* kokkos_realloc(void* data, std::size_t bytes) {
  return weft::reallocate<Space>(data, bytes);
}

template <class Space = DefaultExecutionSpace::memory_space>
void kokkos_free(void* data) {
  weft::deallocate<Space>(data);
}

}  // namespace Kokkos

#if KOKKOS_VERSION >= 50000
namespace weft::impl {
template <Index T>
inline constexpr bool truncates_real_index<T> = true;
}
#endif

#include <weft/Base/RestoreMacros.hpp>
