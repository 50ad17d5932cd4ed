#include <weft/Host/HostBackend.hpp>
#include <weft/Parallel/PartitionSpace.hpp>
#include <weft/Serial/Serial.hpp>

namespace weft::impl {
namespace {

class SerialInternal final : public HostInternal {
 public:
  SerialInternal() : HostInternal(Serial::name(), 1) {}

  Instance* new_sibling(int /*threads*/) override { return new SerialInternal; }
};

class SerialBackend final : public HostBackend {
  std::unique_ptr<HostInternal> make_internal(const InitializationSettings& /*settings*/) override {
    return std::make_unique<SerialInternal>();
  }
};

}  // namespace

Backend& serial_backend() {
  static Backend& backend = *new SerialBackend;
  return backend;
}

}  // namespace weft::impl

weft::Serial::Serial(NewInstance) : Serial(partition_space(Serial(), 1)[0]) {}
