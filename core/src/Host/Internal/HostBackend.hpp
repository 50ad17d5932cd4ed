#pragma once

#include <memory>
#include <weft/Host/Internal/HostInternal.hpp>
#include <weft/Process/Backend.hpp>

namespace weft::impl {

class HostBackend : public Backend {
 public:
  void start(const InitializationSettings& settings) override;
  void stop() noexcept override;
  void wait() override;
  Internal& default_instance() override { return *internal_; }
  MemoryResource* memory(MemoryKind kind, const Internal* instance) override;

 private:
  virtual std::unique_ptr<HostInternal> make_internal(const InitializationSettings& settings) = 0;

  HostInternal* internal_ = nullptr;
  SharedHandle owner_;  // a DriverStream or a Graph may own it too
};

}  // namespace weft::impl
