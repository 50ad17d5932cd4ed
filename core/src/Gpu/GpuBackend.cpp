#include <random>
#include <weft/Base/LockArray.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Gpu/GpuBackend.hpp>
#include <weft/Gpu/GpuSpace.hpp>
#include <weft/Runtime/SettingsParser.hpp>

namespace weft::impl {

int select_device(const InitializationSettings& settings, int count) {
  if (settings.has_device_id()) {
    if (settings.get_device_id() >= count)
      fail("the setting device_id is ", settings.get_device_id(), ", but there ", count == 1 ? "is " : "are ", count,
           count == 1 ? " device" : " devices", ", numbered from 0");
    return settings.get_device_id();
  }
  if (settings.get_map_device_id_by() == "random") return static_cast<int>(std::random_device()() % count);
  return local_mpi_rank() % count;
}

void GpuBackend::start(const InitializationSettings& settings) {
  std::string why_none;
  const int count = driver_.device_count(settings, why_none);
  if (count == 0) fail("there is no ", driver_.name(), " device: ", why_none);
  const int id = select_device(settings, count);
  driver_.start(settings);
  try {
    device_ = std::make_unique<GpuDevice>(driver_, id, settings);
    default_instance_ = std::make_unique<GpuInternal>(*device_);
    GrowingBuffer& locks = locks_.emplace(device_->memory(MemoryKind::device), *default_instance_);
    locks.reserve(lock_count * sizeof(unsigned));
    default_instance_->zero(locks.data(), locks.bytes());
    default_instance_->wait();
  } catch (...) {
    locks_.reset();
    default_instance_.reset();
    device_.reset();
    driver_.stop();
    throw;
  }
}

void GpuBackend::stop() noexcept {
  for (Instance* instance : device_->instances()) static_cast<GpuInternal*>(instance)->close();
  locks_.reset();
  default_instance_.reset();
  device_->close();
  driver_.stop();
}

void GpuBackend::share_locks() {
  LockPointer::set_all(
      [](unsigned** symbol, void* context) {
        auto& self = *static_cast<GpuBackend*>(context);
        const void* const locks = self.locks_->data();
        self.driver_.write_symbol(self.device_id(), static_cast<void*>(symbol), static_cast<const void*>(&locks),
                                  sizeof locks);
      },
      this);
}

MemoryResource* GpuBackend::memory(MemoryKind kind, const Instance* /*instance*/) {
  return kind == MemoryKind::host ? nullptr : &device_->memory(kind);
}

int GpuBackend::device_count(const InitializationSettings& settings) const {
  std::string why_none;
  return driver_.device_count(settings, why_none);
}

Backend& gpu_backend() {
  static Backend& backend = *new GpuBackend(gpu_driver());
  return backend;
}

SharedHandle new_gpu_instance() {
  require_running("the creation of an instance");
  return SharedHandle(new GpuInternal(static_cast<GpuBackend&>(gpu_backend()).device()));
}

}  // namespace weft::impl
