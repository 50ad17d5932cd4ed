// Platforms and their devices. They can be listed and described before `initialize`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>
#include <weft/Device/Description.hpp>

namespace weft::impl {
class CachingAllocator;
class DeviceContext;
class PlatformRecord;
}  // namespace weft::impl

namespace weft::runtime {

class Device;

// One driver: Host, the build's GPU back end, or a plug-in.
class Platform {
 public:
  // Internal: a handle of the record.
  explicit Platform(impl::PlatformRecord& record) : record_(&record) {}

  // Every platform, with or without devices, highest priority first.
  static std::vector<Platform> all() {
    std::vector<Platform> platforms;
    for_each([&](const Platform& platform) { platforms.push_back(platform); });
    return platforms;
  }
  // The one of that name, in any letter case. Throws, listing the names, if there is none.
  static Platform named(std::string_view name);
  // The one of highest priority that has a device.
  static Platform preferred();
  // Adds the plug-in at that path, unless it is there already. It stays until the process ends. Throws, and changes
  // nothing, if the file is not a sound plug-in or its name is taken.
  static Platform load(const std::string& path);

  // `Host`, `Cuda`, `HIP`, `Sim`, or what a plug-in calls itself.
  const char* name() const;
  // Its place in `all()`. At first Host has 0, and the GPU back end 100.
  int priority() const;
  // Changes that place for the whole process. The default execution space stays as it is.
  void set_priority(int priority) const;

  // 0 if it has no device, or the system has no driver for it.
  int device_count() const;
  // The driver's reason for having no device; empty if there is one.
  std::string why_no_device() const;
  // They are numbered from 0. Throws if there is none of that number.
  Device device(int id) const;
  // That of the default execution space, if it is this platform's; otherwise the first.
  Device default_device() const;

  // Whether the two are handles of one platform.
  bool operator==(const Platform&) const = default;

  impl::PlatformRecord& impl_record() const { return *record_; }

 private:
  static void for_each(const std::function<void(const Platform&)>& take);

  impl::PlatformRecord* record_;
};

// Where a Buffer's bytes lie, and who can use them.
enum class Memory : std::uint8_t {
  device,      // the device's own; the host can use only that of the platform Host
  pinned,      // on the host, locked so that copies are asynchronous
  mapped,      // pinned, and kernels can use it
  unified,     // moves to its user
  registered,  // the program's own, locked for a while
  host         // the program's own
};

// The cache that Buffers and Views take one kind of a device's memory from.
class Allocator {
 public:
  // Internal: a handle of the allocator.
  explicit Allocator(impl::CachingAllocator& allocator) : allocator_(&allocator) {}

  // Its accounts at this moment.
  AllocatorStatistics statistics() const;
  // Starts the peak and the counts afresh.
  void reset_statistics() const;
  // The most bytes that it keeps of freed blocks; it gives back the excess now. 0 turns the cache off.
  void set_cache_limit(std::size_t bytes) const;
  // Gives every cached block back to the driver, waiting for the work that may still use one.
  void empty_cache() const;

  impl::CachingAllocator& impl_allocator() const { return *allocator_; }

 private:
  impl::CachingAllocator* allocator_;
};

// One device of a platform. Naming and describing it needs no `initialize`; using it does.
class Device {
 public:
  // Throws if the platform has none of that number.
  Device(const Platform& platform, int id);
  // Internal: the device of the context.
  explicit Device(impl::DeviceContext& context);

  // The one that this thread selected, or else the preferred platform's default.
  static Device current();
  // Makes it this thread's `current()`, and the current device of the vendor's runtime. The default execution space
  // stays where it is.
  void select() const;

  // The one that drives it.
  Platform platform() const { return platform_; }
  // Its number in the platform, from 0.
  int id() const { return id_; }
  // For messages, such as "Cuda device 1".
  std::string name() const;
  // Its product name, limits and abilities.
  DeviceDescription description() const;
  // Asks the driver how much of its memory is free now.
  MemoryUse memory_use() const;

  // The cache of one kind of its memory; pinned and mapped memory share one. Throws for `registered` and `host`.
  Allocator allocator(Memory kind = Memory::device) const;
  // What its allocators hold of every kind, in use or cached.
  std::size_t bytes_held() const;

  // Waits for all its streams.
  void synchronize() const;
  // Clears a fault. Throws, and changes nothing, while the program holds anything on the device.
  void reset() const;

  // Whether this device's kernels can use the peer's memory, once that is enabled. Copies need neither.
  bool can_access(const Device& peer) const;
  // Lets this device's kernels use the peer's memory, until either is reset. Throws unless `can_access(peer)`.
  void enable_access_to(const Device& peer) const;

  // Whether the two are the same device of the same platform.
  bool operator==(const Device&) const = default;

  // Throws unless the library is running. `action` is a noun phrase.
  impl::DeviceContext& impl_context(const char* action) const;

 private:
  Platform platform_;
  int id_;
};

}  // namespace weft::runtime
