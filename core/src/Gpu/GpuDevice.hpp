#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <weft/Gpu/StreamSet.hpp>

namespace weft::impl {

// What the instances on one device share: its description and its allocators.
class GpuDevice {
 public:
  GpuDevice(Driver& driver, int id, const InitializationSettings& settings, std::shared_ptr<StreamSet> streams);

  // Gives back all that is cached. Blocks still in use can be freed afterwards.
  void close() noexcept;

  Driver& driver() const { return driver_; }
  int id() const { return id_; }
  const DeviceDescription& description() const { return description_; }
  CachingAllocator& memory(MemoryKind kind);
  StreamSet& streams() const { return *streams_; }

  // How many LockPointers had been registered when they were last set on this device.
  std::atomic<std::uint64_t> lock_pointers_set = 0;

 private:
  class Blocks;

  Driver& driver_;
  int id_;
  DeviceDescription description_;
  std::shared_ptr<StreamSet> streams_;
  CachingAllocator device_memory_;
  CachingAllocator pinned_memory_;
  CachingAllocator shared_memory_;
};

}  // namespace weft::impl
