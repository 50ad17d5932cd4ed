#pragma once

#include <string_view>
#include <weft/Gpu/GpuBox.hpp>
#include <weft/Gpu/GpuFor.hpp>
#include <weft/Gpu/GpuOffsets.hpp>
#include <weft/Gpu/GpuReduce.hpp>
#include <weft/Gpu/GpuScan.hpp>
#include <weft/Parallel/ExecutionSpace.hpp>
#include <weft/View/Layout.hpp>

namespace weft::impl {

template <class Vendor>
struct GpuExecutor {
  template <class Range, class Functor>
  static void run_for(Instance& instance, std::string_view label, const Range& range, const Functor& functor) {
    gpu_for<Vendor>(instance, label, range, functor);
  }

  template <class Range, class Functor, class Reduction>
  static void run_reduce(Instance& instance, std::string_view label, const Range& range, const Functor& functor,
                         const Reduction& reduction) {
    gpu_reduce<Vendor>(instance, label, range, functor, reduction);
  }

  template <class Range, class Functor, class Reduction>
  static void run_scan(Instance& instance, std::string_view label, const Range& range, const Functor& functor,
                       const Reduction& reduction) {
    gpu_scan<Vendor>(instance, label, range, functor, reduction);
  }

  template <class Action>
  static void for_each_offset(Instance& instance, std::string_view label, const CopyPlan& plan, const Action& action) {
    gpu_for_each_offset<Vendor>(instance, label, plan, action);
  }
};

// The execution space of a GPU vendor: weft::Cuda, weft::HIP or weft::Sim.
template <class Vendor>
class GpuSpace : public ExecutionSpace<GpuSpace<Vendor>, MemorySpace<MemoryKind::device>, LayoutLeft, gpu_backend> {
 public:
  using GpuSpace::ExecutionSpace::ExecutionSpace;
  using impl_executor = GpuExecutor<Vendor>;

  static constexpr const char* name() { return WEFT_IMPL_GPU_NAME; }
};

// An instance with a stream of its own, on the default instance's device.
SharedHandle new_gpu_instance();

}  // namespace weft::impl
