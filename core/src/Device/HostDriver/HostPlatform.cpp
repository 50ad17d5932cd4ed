#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Device/Allocator/HostMemory.hpp>
#include <weft/Device/HostDriver/HostDriver.hpp>
#include <weft/Device/PlatformRecord.hpp>
#include <weft/Process/Backend.hpp>

namespace weft::impl {
namespace {

class HostPlatform final : public PlatformRecord {
 public:
  HostPlatform() : PlatformRecord(host_driver(), 0, &host_memory()) {}

  SharedHandle new_instance(int device, Priority stream_priority, StreamFlags /*flags*/) override {
    require_device(device);
    Internal& whole = default_host_backend().default_instance();
    Internal* const instance = whole.new_sibling(whole.concurrency());
    SharedHandle owner(instance);
    instance->open_stream(stream_priority);
    return owner;
  }

  // It has only caches to lose, and its memory is the program's. The blocks go first, since they give events back.
  void reset(int device) override {
    host_memory().empty();
    context(device).streams().close();
  }
};

}  // namespace

PlatformRecord& host_platform() {
  static NeverDestroyed<HostPlatform> platform;
  return *platform;
}

}  // namespace weft::impl
