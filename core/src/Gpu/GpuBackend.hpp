#pragma once

#include <memory>
#include <mutex>
#include <vector>
#include <weft/Gpu/GpuInternal.hpp>
#include <weft/Runtime/Backend.hpp>

namespace weft::impl {

// The driver of the build's vendor, defined in that vendor's folder.
Driver& gpu_driver();

// The device that the settings ask for, among `count`; by default, the node-local MPI rank's turn.
int select_device(const InitializationSettings& settings, int count);

class GpuBackend final : public Backend {
 public:
  explicit GpuBackend(Driver& driver);
  ~GpuBackend() override;

  void start(const InitializationSettings& settings) override;
  void stop() noexcept override;
  void wait() override;
  Instance& default_instance() override { return *default_instance_; }
  MemoryResource* memory(MemoryKind kind, const Instance* instance) override;
  int device_id() const override { return default_instance_->device().id(); }
  int device_count(const InitializationSettings& settings) const override;

  // Opens it on first use, so that a process takes nothing on the devices of others. Throws if there is none.
  GpuDevice& device(int id);
  // Points the translation units that have not yet been told at the device's lock array.
  void share_locks(int id);
  unsigned* global_tokens(int id);

 private:
  struct OpenDevice;

  OpenDevice& open(int id);

  Driver& driver_;
  InitializationSettings settings_;
  std::shared_ptr<StreamSet> streams_;
  std::mutex mutex_;
  // By number; null until opened. Kept after the stop, for Views that are freed later.
  std::vector<std::unique_ptr<OpenDevice>> devices_;
  GpuInternal* default_instance_ = nullptr;
};

}  // namespace weft::impl
