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
  explicit Platform(impl::PlatformRecord& record) : record_(&record) {}

  // Highest priority first.
  static std::vector<Platform> all() {
    std::vector<Platform> platforms;
    for_each([&](const Platform& platform) { platforms.push_back(platform); });
    return platforms;
  }
  // In any letter case.
  static Platform named(std::string_view name);
  // The first that has a device.
  static Platform preferred();
  // Adds the plug-in at that path, unless it is there already.
  static Platform load(const std::string& path);

  const char* name() const;
  int priority() const;
  void set_priority(int priority) const;

  int device_count() const;
  // Empty if there is one.
  std::string why_no_device() const;
  Device device(int id) const;
  // That of the default execution space, if it is this platform's; otherwise the first.
  Device default_device() const;

  bool operator==(const Platform&) const = default;
  impl::PlatformRecord& impl_record() const { return *record_; }

 private:
  static void for_each(const std::function<void(const Platform&)>& take);

  impl::PlatformRecord* record_;
};

enum class Memory : std::uint8_t {
  device,
  pinned,      // on the host, locked so that copies are asynchronous
  mapped,      // pinned, and kernels can use it
  unified,     // moves to its user
  registered,  // the program's own, locked for a while
  host         // the program's own
};

// The cache that Buffers and Views take one kind of a device's memory from.
class Allocator {
 public:
  explicit Allocator(impl::CachingAllocator& allocator) : allocator_(&allocator) {}

  AllocatorStatistics statistics() const;
  // Starts the peak and the counts afresh.
  void reset_statistics() const;
  // 0 turns the cache off.
  void set_cache_limit(std::size_t bytes) const;
  void empty_cache() const;

  impl::CachingAllocator& impl_allocator() const { return *allocator_; }

 private:
  impl::CachingAllocator* allocator_;
};

class Device {
 public:
  // Throws if the platform has none of that number.
  Device(const Platform& platform, int id);
  explicit Device(impl::DeviceContext& context);

  // The one that this thread selected, or else the preferred platform's default.
  static Device current();
  // Also makes it the current device of the vendor's runtime. The default execution space stays where it is.
  void select() const;

  Platform platform() const { return platform_; }
  int id() const { return id_; }
  // Such as "Cuda device 1".
  std::string name() const;
  DeviceDescription description() const;
  MemoryUse memory_use() const;

  Allocator allocator(Memory kind = Memory::device) const;
  // Of every kind, in use or cached.
  std::size_t bytes_held() const;

  // Waits for all its streams.
  void synchronize() const;
  // Clears a fault. Throws, and changes nothing, while the program holds anything on the device.
  void reset() const;

  // Whether this device's kernels can use the peer's memory, once that is enabled. Copies need neither.
  bool can_access(const Device& peer) const;
  void enable_access_to(const Device& peer) const;

  bool operator==(const Device&) const = default;
  // Throws unless the library is running. `action` is a noun phrase.
  impl::DeviceContext& impl_context(const char* action) const;

 private:
  Platform platform_;
  int id_;
};

}  // namespace weft::runtime
