#include <weft/Host/HostInternal.hpp>
#include <weft/Serial/Serial.hpp>

namespace weft::impl {
namespace {

class SerialBackend final : public HostBackend {
  std::unique_ptr<HostInternal> make_internal(const InitializationSettings& /*settings*/) override {
    return std::make_unique<HostInternal>(Serial::name(), 1);
  }
};

}  // namespace

Backend& serial_backend() {
  static Backend& backend = *new SerialBackend;
  return backend;
}

}  // namespace weft::impl
