#pragma once

#include <memory>
#include <optional>
#include <weft/Gpu/GpuInternal.hpp>
#include <weft/Runtime/Backend.hpp>

namespace weft::impl {

// The driver of the build's vendor, defined in that vendor's folder.
Driver& gpu_driver();

// The device that the settings ask for, among `count`; by default, the node-local MPI rank's turn.
int select_device(const InitializationSettings& settings, int count);

class GpuBackend final : public Backend {
 public:
  explicit GpuBackend(Driver& driver) : driver_(driver) {}

  void start(const InitializationSettings& settings) override;
  void stop() noexcept override;
  void wait() override { driver_.wait_for_device(device_->id()); }
  Instance& default_instance() override { return *default_instance_; }
  MemoryResource* memory(MemoryKind kind, const Instance* instance) override;
  int device_id() const override { return device_->id(); }
  int device_count(const InitializationSettings& settings) const override;

  GpuDevice& device() { return *device_; }

  // Points the translation units that have not yet been told at the device's lock array.
  void share_locks();

 private:
  Driver& driver_;
  std::unique_ptr<GpuDevice> device_;  // kept after the stop, for Views that are freed later
  std::unique_ptr<GpuInternal> default_instance_;
  std::optional<GrowingBuffer> locks_;
};

}  // namespace weft::impl
