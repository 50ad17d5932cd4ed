#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Dispatch/PartitionSpace.hpp>
#include <weft/Host/Internal/HostBackend.hpp>
#include <weft/Serial/Serial.hpp>

namespace weft::impl {
namespace {

class SerialInternal final : public HostInternal {
 public:
  SerialInternal() : HostInternal(InternalKind::serial, Serial::name(), 1) {}

  Internal* new_sibling(int /*threads*/) override { return new SerialInternal; }
};

class SerialBackend final : public HostBackend {
  std::unique_ptr<HostInternal> make_internal(const InitializationSettings& /*settings*/) override {
    return std::make_unique<SerialInternal>();
  }
};

}  // namespace

Backend& serial_backend() {
  static NeverDestroyed<SerialBackend> backend;
  return *backend;
}

}  // namespace weft::impl

weft::Serial::Serial(NewInstance) : Serial(partition_space(Serial(), 1)[0]) {}
