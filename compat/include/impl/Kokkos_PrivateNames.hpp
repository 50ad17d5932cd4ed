// Names from Kokkos::Impl that its documentation or real programs spell.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <impl/Kokkos_Error.hpp>
#include <type_traits>
#include <weft/Core.hpp>

namespace Kokkos {

template <class Layout>
struct layout_iterate_type_selector {
  static constexpr weft::Iterate outer_iteration_pattern =
      std::is_same_v<Layout, weft::LayoutLeft>    ? weft::Iterate::Left
      : std::is_same_v<Layout, weft::LayoutRight> ? weft::Iterate::Right
                                                  : weft::Iterate::Default;
  static constexpr weft::Iterate inner_iteration_pattern = outer_iteration_pattern;
};

namespace Impl {

// NOLINTBEGIN(misc-unused-using-decls)
using Kokkos::layout_iterate_type_selector;
using std::is_same;
using weft::impl::PerTeamValue, weft::impl::PerThreadValue;
// NOLINTEND(misc-unused-using-decls)

template <class T>
using ExecutionSpaceOf = typename T::execution_space;
template <class T>
using MemorySpaceOf = typename T::memory_space;

template <class Index, class Member>
using TeamThreadRangeBoundariesStruct = weft::impl::TeamThreadBounds<Index, Member>;
template <class Index, class Member>
using TeamVectorRangeBoundariesStruct = weft::impl::TeamVectorBounds<Index, Member>;
template <class Index, class Member>
using ThreadVectorRangeBoundariesStruct = weft::impl::ThreadVectorBounds<Index, Member>;

template <class Space>
using HostThreadTeamMember = weft::impl::TeamMember<Space>;
#ifdef KOKKOS_ENABLE_CUDA
using CudaTeamMember = weft::impl::TeamMember<weft::Cuda>;
#endif
#ifdef KOKKOS_ENABLE_HIP
using HIPTeamMember = weft::impl::TeamMember<weft::HIP>;
#endif

KOKKOS_INLINE_FUNCTION int bit_count(unsigned bits) { return weft::popcount(bits); }

// A counter that advances quickly, in no set unit. Programs seed generators with it.
KOKKOS_INLINE_FUNCTION std::uint64_t clock_tic() noexcept {
#ifdef WEFT_IMPL_DEVICE_PASS
  return static_cast<std::uint64_t>(clock64());
#else
  return static_cast<std::uint64_t>(weft::impl::steady_nanoseconds());
#endif
}

}  // namespace Impl
}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
