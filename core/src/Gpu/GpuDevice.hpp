#pragma once

#include <memory>
#include <mutex>
#include <vector>
#include <weft/Device/CachingAllocator.hpp>
#include <weft/Device/Driver.hpp>

namespace weft::impl {

// What the instances on one device share: its description, its allocators, and the list of their streams, from
// which the allocators learn what may still use a freed block.
class GpuDevice {
 public:
  GpuDevice(Driver& driver, int id, const InitializationSettings& settings);
  GpuDevice(const GpuDevice&) = delete;
  GpuDevice& operator=(const GpuDevice&) = delete;
  ~GpuDevice() { close(); }

  // Gives back all that is cached. Blocks still in use can be freed afterwards.
  void close() noexcept;

  Driver& driver() const { return driver_; }
  int id() const { return id_; }
  const DeviceDescription& description() const { return description_; }
  CachingAllocator& memory(MemoryKind kind);

  // The owners of the streams, oldest first.
  std::vector<Instance*> instances();
  void add_stream(Instance& owner, Stream stream);
  void remove_stream(const Instance& owner) noexcept;

 private:
  class Blocks;
  class BusyStreams;

  struct OwnedStream {
    Instance* owner;
    Stream stream;
  };

  std::unique_ptr<PendingWork> pending_work() noexcept;
  Event take_event();
  void give_back(Event event) noexcept;

  Driver& driver_;
  int id_;
  DeviceDescription description_;
  std::recursive_mutex mutex_;
  std::vector<OwnedStream> streams_;
  std::vector<Event> spare_events_;
  CachingAllocator device_memory_;
  CachingAllocator pinned_memory_;
  CachingAllocator shared_memory_;
};

}  // namespace weft::impl
