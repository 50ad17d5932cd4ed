// How a kernel template gets its buffers from a GPU Internal, and is launched on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <typeinfo>
#include <weft/Device/Launch.hpp>
#include <weft/Process/Internal.hpp>

namespace weft::impl {

// In device memory. Kernels leave them ready for the next, so a launch needs no clearing and can be replayed.
struct GpuCounters {
  std::uint64_t finished_blocks;  // of a reduction; 0 between kernels
  std::uint64_t scan_ticket;      // the scan's epoch in the high half; its next tile, 0 between kernels, in the low
};

// Pinned memory through which a kernel hands a result to the host.
struct Mailbox {
  void* data = nullptr;
  std::uint64_t* is_full = nullptr;
};

struct Slices {
  void* data;
  std::uint32_t count;
};

class GpuInternal;

// The use of an Internal for one kernel. Asking for any buffer reserves its workspace until this is destroyed; a
// launch that needs none takes no lock. Errors name the kernel, by its functor if it has no label.
class GpuDispatch {
 public:
  GpuDispatch(Internal& instance, std::string_view label);
  GpuDispatch(const GpuDispatch&) = delete;
  GpuDispatch& operator=(const GpuDispatch&) = delete;
  ~GpuDispatch();

  const DeviceLimits& limits() const { return limits_; }

  KernelLimits prepare(KernelCode code, const std::type_info* functor);

  // Each of these may be called once. Buffers are aligned to memory_alignment.
  GpuCounters* counters();
  void* scratch(std::size_t bytes);
  // Fewer than wanted, but at least one, if memory is short.
  Slices team_scratch(std::size_t slice_bytes, std::uint32_t wanted);
  // Words that are zero or carry the stamp of an earlier scan.
  std::uint64_t* scan_flags(std::size_t words);
  Mailbox mailbox(std::size_t bytes);
  // A copy in device memory, for the launches of this dispatch.
  const void* upload(const void* functor, std::size_t bytes);

  void launch(KernelCode code, const std::type_info* functor, LaunchShape shape, const KernelArguments& arguments);

  // For a kernel that fills the mailbox after all its other work.
  void await_mailbox();
  void await_stream();

 private:
  template <class Step>
  auto with_workspace(const Step& step);

  // Returns whether the kernel can overlap an earlier one.
  bool load(KernelCode code) const;
  [[noreturn]] void rethrow_naming(const char* action, const std::type_info* functor) const;

  GpuInternal& internal_;
  const DeviceLimits& limits_;
  std::string_view label_;
  bool holds_workspace_ = false;
  bool has_mailbox_ = false;
};

[[noreturn]] void throw_scan_too_long(std::string_view label, std::uint64_t count, std::uint64_t most);

}  // namespace weft::impl
