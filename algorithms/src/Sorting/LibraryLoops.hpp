// Loops on an instance whose side is known only at run time. For files of the library that the device compiler sees.
#pragma once

#include <cstddef>
#include <weft/Algorithms/Sorting/SortArrays.hpp>
#include <weft/Dispatch/Executor.hpp>
#include <weft/Host/Kernels/HostFor.hpp>
#include <weft/Host/Kernels/HostOffsets.hpp>

#ifdef WEFT_IMPL_GPU_HEADER
#include WEFT_IMPL_GPU_HEADER
#endif

namespace weft::impl {

// The body is a few instructions, so a short loop stays on one host thread.
template <class Body>
void run_light_loop(Internal& instance, std::size_t count, const Body& body) {
  constexpr std::size_t least_items_per_thread = 8192;
  const Range<LoopTraits<std::size_t>> range{{}, 0, count, least_items_per_thread};
#ifdef WEFT_IMPL_GPU_HEADER
  if (instance.is_gpu()) return gpu_for<GpuVendor>(instance, sort_label, range, body);
#endif
  host_for(instance, range, body);
}

template <class Action>
void run_on_offsets(Internal& instance, const CopyPlan& plan, const Action& action) {
#ifdef WEFT_IMPL_GPU_HEADER
  if (instance.is_gpu()) return gpu_for_each_offset<GpuVendor>(instance, sort_label, plan, action);
#endif
  host_for_each_offset(instance, plan, action);
}

}  // namespace weft::impl
