#pragma once

#include <weft/Process/Internal.hpp>
#include <weft/Process/MemoryKind.hpp>
#include <weft/Settings/Settings.hpp>

namespace weft::impl {

class PlatformRecord;

// The life cycle of one back end. Config.hpp names those that the build has.
class Backend {
 public:
  virtual ~Backend() = default;

  // If this throws, the back end holds nothing and may be started again.
  virtual void start(const InitializationSettings& settings) = 0;
  // Releases everything. Called once the work has been waited for.
  virtual void stop() noexcept = 0;

  // Waits for every instance.
  virtual void wait() = 0;
  virtual Internal& default_instance() = 0;
  // The resource for `kind` nearest to `instance` (which may be null, or another back end's), if it has that kind.
  virtual MemoryResource* memory(MemoryKind kind, const Internal* instance) = 0;

  // -1 for host back ends. Devices can be counted before the start.
  virtual int device_id() const { return -1; }
  virtual int device_count(const InitializationSettings& /*settings*/) const { return -1; }
  // Null for host back ends, which share the Host platform.
  virtual PlatformRecord* platform() { return nullptr; }
};

Backend& default_backend();
Backend& default_host_backend();
// A fence of everything that tools are not told of.
void wait_for_backends();
MemoryResource& memory_resource(MemoryKind kind, const Internal* instance);

}  // namespace weft::impl
