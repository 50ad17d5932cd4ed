#pragma once

#include <optional>
#include <weft/Device/StreamInternal.hpp>
#include <weft/Gpu/Internal/Workspace.hpp>

namespace weft::impl {

// One instance of the GPU back end: a stream on a device, and the workspace of its kernels.
class GpuInternal final : public StreamInternal {
 public:
  // With a stream of its own.
  explicit GpuInternal(DeviceContext& device, Priority priority = Priority::normal, StreamFlags flags = {});
  GpuInternal(DeviceContext& device, DriverStream stream, bool owns_stream, Priority priority,
              bool is_capturing = false);
  ~GpuInternal() override { close(); }

  Workspace& workspace();
  // Frees all that it can make again on demand.
  void shed();

  Internal* new_sibling(int /*threads*/) override { return new GpuInternal(device()); }
  StreamInternal* new_capturing_sibling() override;
  void renew_workspace() override { workspace_.emplace(*this); }
  void copy(const CopyPlan& plan, void* to, const void* from, std::size_t word_bytes) override;
  void fill(const CopyPlan& plan, void* to, const void* word, std::size_t word_bytes) override;
  void zero(void* to, std::size_t bytes) override;

 private:
  // The word by which a kernel would write those adjacent bytes sooner than the driver, or 0.
  std::size_t word_of_small_kernel(const void* to, const void* from, std::size_t bytes);
  void release_buffers() noexcept override;

  std::optional<Workspace> workspace_;
};

}  // namespace weft::impl
