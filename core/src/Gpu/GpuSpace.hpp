// The members of a GPU's execution space.
#pragma once

#include <string_view>
#include <weft/Dispatch/ExecutionSpace.hpp>
#include <weft/Gpu/Internal/GpuTokens.hpp>
#include <weft/Gpu/Kernels/GpuBox.hpp>
#include <weft/Gpu/Kernels/GpuFor.hpp>
#include <weft/Gpu/Kernels/GpuLeague.hpp>
#include <weft/Gpu/Kernels/GpuOffsets.hpp>
#include <weft/Gpu/Kernels/GpuReduce.hpp>
#include <weft/Gpu/Kernels/GpuScan.hpp>
#include <weft/Memory/Layout.hpp>
#include <weft/Utility/Diagnostics.hpp>

namespace weft::impl {

template <class Vendor>
struct GpuExecutor {
  using Team = GpuTeam<Vendor>;
  using Tokens = GpuTokens<Vendor>;

  template <class Range, class Functor>
  static void run_for(Internal& instance, std::string_view label, const Range& range, const Functor& functor) {
    gpu_for<Vendor>(instance, label, range, functor);
  }

  template <class Range, class Functor, class Reduction>
  static void run_reduce(Internal& instance, std::string_view label, const Range& range, const Functor& functor,
                         const Reduction& reduction) {
    gpu_reduce<Vendor>(instance, label, range, functor, reduction);
  }

  template <class Range, class Functor, class Reduction>
  static void run_scan(Internal& instance, std::string_view label, const Range& range, const Functor& functor,
                       const Reduction& reduction) {
    gpu_scan<Vendor>(instance, label, range, functor, reduction);
  }

  template <class Action>
  static void for_each_offset(Internal& instance, std::string_view label, const CopyPlan& plan, const Action& action) {
    gpu_for_each_offset<Vendor>(instance, label, plan, action);
  }

  static TeamLimits team_limits(Internal& instance, const TeamRequest& request) {
    return team_reduce_limits<LaunchBounds<>>(instance, request);
  }
  template <class Space, class Tag, class Bounds, class Functor>
  static TeamLimits team_for_limits(Internal& instance, const TeamRequest& request) {
    const KernelBody body = kernel_body<Vendor, TeamForKernel<Vendor, Space, Tag, Bounds>, Functor>(nullptr);
    GpuDispatch dispatch(instance, {});
    return gpu_team_limits(dispatch.limits(), kernel_limits(dispatch, body), request);
  }
  template <class Bounds>
  static TeamLimits team_reduce_limits(Internal& instance, const TeamRequest& request) {
    return certain_team_limits<Vendor, Bounds>(GpuDispatch(instance, {}).limits(), request);
  }

  static int largest_automatic_team(const TeamRequest& request) {
    return gpu_largest_automatic_team(request, Vendor::tuning.team_threads);
  }
  static int recommended_team_size(Internal& instance, const TeamRequest& request, const TeamLimits& limits) {
    return gpu_recommended_team_size(GpuDispatch(instance, {}).limits(), request, limits, Vendor::tuning.team_threads);
  }
};

SharedHandle new_gpu_instance(int device);
SharedHandle new_gpu_instance(void* stream, bool takes_ownership);
void* stream_of(Internal& instance);
int device_of(Internal& instance);

// The execution space of a GPU: `Cuda`, `HIP` or `Sim`. An instance is a stream, and a dispatch may return before its
// kernel is done.
template <class Vendor>
class GpuSpace : public ExecutionSpace<GpuSpace<Vendor>, MemorySpace<MemoryKind::device>, LayoutLeft, gpu_backend>,
                 public Vendor::template Spellings<GpuSpace<Vendor>> {
 public:
  using GpuSpace::ExecutionSpace::ExecutionSpace;
  using impl_executor = GpuExecutor<Vendor>;
  using impl_vendor = Vendor;
  // The vendor's stream: `cudaStream_t`, `hipStream_t`, or a pointer to one of Sim's.
  using stream_type = typename Vendor::NativeStream;

  // The default instance, on the device that `initialize` chose.
  constexpr GpuSpace() = default;

  // An instance on the program's stream, and so on that stream's device. Unless it takes ownership, the stream must
  // outlive every copy of the instance.
  explicit GpuSpace(stream_type stream, bool takes_ownership = false)
      : GpuSpace(new_gpu_instance(stream, takes_ownership)) {}

  // A new instance with a stream of its own on that device. Throws if there is no such device.
  static GpuSpace on_device(int device) { return GpuSpace(new_gpu_instance(device)); }

  // The text `"Cuda"`, `"HIP"` or `"Sim"`.
  static constexpr const char* name() noexcept { return WEFT_IMPL_GPU_NAME; }
  // As `weft::num_devices`.
  static unsigned detect_device_count() { return static_cast<unsigned>(num_devices()); }
  // Whether the caller is in a kernel.
  WEFT_FUNCTION static bool in_parallel() {
    bool is_on_device = false;
    WEFT_IF_ON_DEVICE((is_on_device = true;))
    return is_on_device;
  }

  // The instance's stream, for the program's own work on it. The library must be running.
  stream_type stream() const {
    require_running("stream");
    return static_cast<stream_type>(stream_of(this->impl_internal()));
  }

  // The number of the instance's device. The library must be running.
  int device_id() const {
    require_running("device_id");
    return device_of(this->impl_internal());
  }
};

}  // namespace weft::impl
