#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>
#include <weft/Device/StreamSet.hpp>

namespace weft::impl {

class DeviceContext;

// Holds something of a driver's. One that outlives the library is closed by `finalize`.
class DeviceObject {
 public:
  DeviceObject(const DeviceObject&) = delete;
  DeviceObject& operator=(const DeviceObject&) = delete;

  DeviceContext& device() const { return device_; }
  const char* noun() const { return noun_; }
  bool is_open() const { return number_ != 0; }
  // Calls `release`, the first time. The destructor of the most derived class must call this.
  void close() noexcept;

 protected:
  // `noun` is for messages, such as "a stream".
  DeviceObject(DeviceContext& device, const char* noun);
  // Not virtual: it is never destroyed as a DeviceObject.
  ~DeviceObject() { leave(); }

  virtual void release() noexcept = 0;

 private:
  void leave() noexcept;

  DeviceContext& device_;
  const char* noun_;
  std::uint64_t number_;
};

// While it lives, the device has one more stream whose work may have to run beside another's.
class CountedStream {
 public:
  explicit CountedStream(DeviceContext& device);
  CountedStream(const CountedStream&) = delete;
  CountedStream& operator=(const CountedStream&) = delete;
  ~CountedStream();

 private:
  DeviceContext& device_;
};

// What the users of one device share: its description and its allocators.
class DeviceContext {
 public:
  // `only_memory`, if given, serves for every kind of memory.
  DeviceContext(Driver& driver, int id, const InitializationSettings& settings, std::shared_ptr<StreamSet> streams,
                CachingAllocator* only_memory = nullptr);

  // Closes the objects, newest first.
  void close_objects() noexcept;
  // Gives back all that is cached. Blocks still in use can be freed afterwards.
  void close_caches() noexcept;
  std::vector<const DeviceObject*> objects();

  Driver& driver() const { return driver_; }
  int id() const { return id_; }
  const DeviceDescription& description() const { return description_; }
  CachingAllocator& memory(MemoryKind kind);
  // Each one once.
  std::vector<CachingAllocator*> allocators();
  StreamSet& streams() const { return *streams_; }

  // Asks the driver only the first time. The address is the key, since each file may have its own copy of a kernel.
  KernelLimits prepare(KernelEntry kernel);
  // Whether the file's kernels can overlap an earlier one; nothing until `note_loaded`.
  std::optional<bool> can_overlap(const DeviceFile& file) const {
    const std::uint64_t state = __atomic_load_n(&file.state_by_device[slot_in(file)], __ATOMIC_ACQUIRE);
    return state / 2 == life_ ? std::optional(state % 2 != 0) : std::nullopt;
  }
  void note_loaded(DeviceFile& file, bool can_overlap) const {
    __atomic_store_n(&file.state_by_device[slot_in(file)], 2 * life_ + (can_overlap ? 1 : 0), __ATOMIC_RELEASE);
  }
  // Blocks that wait for an earlier kernel take room that another stream's could use, or that it may be waiting for.
  bool lets_kernels_overlap() const { return wants_overlap_ && counted_streams_.load(std::memory_order_relaxed) == 1; }
  // After the driver's reset.
  void forget_kernels();

  // Lets this device's kernels use the memory of another of the platform's.
  void enable_access_to(int peer);
  // Whether they may: it is this device, or access has been enabled.
  bool has_access_to(int peer);
  // The reset of a device ends access both from it and to it.
  void forget_access(int reset_device);

  // How many RegisteredGlobals there had been when they were last set on this device.
  std::atomic<std::uint64_t> globals_set = 0;

 private:
  friend class CountedStream;
  friend class DeviceObject;
  class Blocks;

  CachingAllocator new_allocator(MemoryKind kind, const InitializationSettings& settings);
  std::size_t slot_in(const DeviceFile& file) const {
    return static_cast<std::size_t>(id_) % std::size(file.state_by_device);
  }

  Driver& driver_;
  int id_;
  DeviceDescription description_;
  std::shared_ptr<StreamSet> streams_;
  std::uint64_t life_;  // no other device has it, nor this one after a reset
  bool wants_overlap_;
  std::atomic<int> counted_streams_ = 0;
  std::mutex prepared_mutex_;
  std::unordered_map<KernelEntry, KernelLimits> prepared_;
  std::mutex peers_mutex_;
  std::set<int> peers_;
  std::mutex objects_mutex_;
  std::uint64_t objects_made_ = 0;
  std::map<std::uint64_t, DeviceObject*> objects_;
  CachingAllocator* only_memory_;
  CachingAllocator device_memory_;
  CachingAllocator pinned_memory_;
  CachingAllocator shared_memory_;
};

}  // namespace weft::impl
