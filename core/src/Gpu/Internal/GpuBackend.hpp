#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <weft/Device/PlatformRecord.hpp>
#include <weft/Gpu/Internal/GpuInternal.hpp>
#include <weft/Process/Backend.hpp>

namespace weft::impl {

// The driver of the build's vendor, defined in that vendor's folder.
Driver& gpu_driver();

// The device that the settings ask for, among `count`; by default, the node-local MPI rank's turn.
int select_device(const InitializationSettings& settings, int count);

class GpuBackend final : public Backend, public PlatformRecord {
 public:
  explicit GpuBackend(Driver& driver);
  ~GpuBackend() override;

  void start(const InitializationSettings& settings) override;
  void stop() noexcept override;
  void wait() override;
  Internal& default_instance() override;
  MemoryResource* memory(MemoryKind kind, const Internal* instance) override;
  int device_id() const override { return default_instance_->device().id(); }
  int device_count(const InitializationSettings& settings) const override;
  PlatformRecord* platform() override { return this; }

  int default_device() const override { return default_instance_ != nullptr ? device_id() : 0; }
  SharedHandle new_instance(int id, Priority stream_priority, StreamFlags flags = {}) override;
  void reset(int id) override;

  // Makes it ready for kernels on first use. Throws if there is none.
  DeviceContext& device(int id);
  // Sets the DeviceGlobals of one translation unit, or of the registered ones that are new to the device.
  void set_globals(int id, DeviceSymbol symbol);
  void set_registered_globals(int id);
  // While `hold` lives, the device cannot be reset.
  unsigned* global_tokens(int id, SharedHandle& hold);

 private:
  struct OpenDevice;

  OpenDevice& open(int id);
  void open_default(int id);

  std::mutex mutex_;
  std::map<int, std::unique_ptr<OpenDevice>> devices_;
  GpuInternal* default_instance_ = nullptr;
  // Keeps it, closed, after the stop or a reset that failed.
  SharedHandle default_owner_;
};

}  // namespace weft::impl
