#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>
#include <weft/Device/DeviceContext.hpp>

namespace weft::impl {

// A driver, and those of its devices that have been used. One is never destroyed, since memory may be freed at any
// time.
class PlatformRecord {
 public:
  PlatformRecord(Driver& driver, int initial_priority, CachingAllocator* only_memory = nullptr);
  virtual ~PlatformRecord() = default;

  Driver& driver() const { return driver_; }
  StreamSet& streams() const { return *streams_; }

  // If this throws, nothing is held and it may be called again.
  void start_devices(const InitializationSettings& settings);
  // Completes the work and releases everything.
  void stop_devices() noexcept;
  // After a start that came to nothing.
  void forget_devices() noexcept;

  // Also before the start.
  int count_devices(std::string& why_none);
  // Throws, saying how many there are, unless there is one of that number.
  void require_device(int id);
  // Opens it on first use, so that a process takes nothing on the devices of others.
  DeviceContext& context(int id);
  // Null if it has not been opened.
  DeviceContext* open_context(int id);
  // The one that has that allocator, or null.
  DeviceContext* context_with(const MemoryResource* allocator);

  // The device that the settings chose.
  virtual int default_device() const { return 0; }
  // A new Internal, with a stream of its own.
  virtual SharedHandle new_instance(int device, Priority stream_priority, StreamFlags flags = {});
  // Throws, and leaves the device usable, if the program still holds anything on it.
  virtual void reset(int device);

  std::atomic<int> priority;

 protected:
  // The steps of a reset. `own` and `own_bytes` are what the caller holds, and will release in between.
  void require_no_objects(DeviceContext& device, const DeviceObject* own) const;
  void require_no_memory(DeviceContext& device, std::size_t own_bytes) const;
  void reset_unused(DeviceContext& device);

 private:
  std::vector<DeviceContext*> open_contexts();
  // The same one by one, for when nothing may be allocated. Null after the last.
  DeviceContext* context_after(int id) noexcept;

  Driver& driver_;
  CachingAllocator* only_memory_;
  std::shared_ptr<StreamSet> streams_;
  std::mutex contexts_mutex_;
  std::optional<InitializationSettings> settings_;
  std::map<int, std::unique_ptr<DeviceContext>> contexts_;
};

// "there are 2 devices, numbered from 0"
std::string there_are_devices(int count);

PlatformRecord& host_platform();

}  // namespace weft::impl
