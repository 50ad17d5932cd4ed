#include <weft/Device/Allocator/HostMemory.hpp>
#include <weft/Host/Internal/HostBackend.hpp>

namespace weft::impl {

void HostBackend::start(const InitializationSettings& settings) {
  internal_ = make_internal(settings).release();
  owner_ = SharedHandle(internal_);
  internal_->work().leave_to_backend();
  host_memory().configure(settings, default_host_cache_limit);
}

void HostBackend::stop() noexcept {
  internal_ = nullptr;
  owner_ = {};
  host_memory().set_limit(0);
}

void HostBackend::wait() {
  internal_->work().wait();
  HostWork::wait_for_others();
}

MemoryResource* HostBackend::memory(MemoryKind kind, const Internal* /*instance*/) {
  return kind == MemoryKind::host ? &host_memory() : nullptr;
}

}  // namespace weft::impl
