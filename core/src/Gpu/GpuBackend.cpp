#include <optional>
#include <random>
#include <weft/Base/LockArray.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Gpu/GpuBackend.hpp>
#include <weft/Runtime/SettingsParser.hpp>

namespace weft::impl {
namespace {

std::string there_are(std::size_t count) {
  return concatenate("there ", count == 1 ? "is " : "are ", count, count == 1 ? " device" : " devices",
                     ", numbered from 0");
}

}  // namespace

struct GpuBackend::OpenDevice {
  OpenDevice(GpuBackend& backend, int id) : device(backend.driver_, id, backend.settings_, backend.streams_) {
    locks = zeroed(lock_buffer, lock_count);
  }

  unsigned* zeroed(std::optional<GrowingBuffer>& buffer, std::size_t words) {
    GrowingBuffer& made = buffer.emplace(device.memory(MemoryKind::device), first_instance);
    made.reserve(words * sizeof(unsigned));
    first_instance.zero(made.data(), made.bytes());
    first_instance.wait();
    return static_cast<unsigned*>(made.data());
  }

  GpuDevice device;
  GpuInternal first_instance{device};
  std::optional<GrowingBuffer> lock_buffer, token_buffer;
  unsigned* locks = nullptr;
  unsigned* tokens = nullptr;
};

int select_device(const InitializationSettings& settings, int count) {
  if (settings.has_device_id()) {
    if (settings.get_device_id() >= count)
      fail("the setting device_id is ", settings.get_device_id(), ", but ", there_are(count));
    return settings.get_device_id();
  }
  if (settings.get_map_device_id_by() == "random") return static_cast<int>(std::random_device()() % count);
  return local_mpi_rank() % count;
}

GpuBackend::GpuBackend(Driver& driver) : driver_(driver) {}

GpuBackend::~GpuBackend() = default;

void GpuBackend::start(const InitializationSettings& settings) {
  std::string why_none;
  const int count = driver_.device_count(settings, why_none);
  if (count == 0) fail("there is no ", driver_.name(), " device: ", why_none);
  const int id = select_device(settings, count);
  settings_ = settings;
  streams_ = std::make_shared<StreamSet>(driver_);
  devices_.resize(count);
  driver_.start(settings);
  try {
    default_instance_ = &open(id).first_instance;
  } catch (...) {
    streams_.reset();
    driver_.stop();
    throw;
  }
}

void GpuBackend::stop() noexcept {
  for (Instance* instance : streams_->owners()) static_cast<GpuInternal*>(instance)->close();
  for (const auto& open : devices_) {
    if (!open) continue;
    open->lock_buffer.reset();
    open->token_buffer.reset();
    open->device.close();
  }
  streams_->close();
  driver_.stop();
}

void GpuBackend::wait() { streams_->wait_for_devices(); }

GpuBackend::OpenDevice& GpuBackend::open(int id) {
  if (id < 0 || static_cast<std::size_t>(id) >= devices_.size())
    fail("an instance was asked for on device ", id, ", but ", there_are(devices_.size()));
  if (!devices_[id]) devices_[id] = std::make_unique<OpenDevice>(*this, id);
  return *devices_[id];
}

GpuDevice& GpuBackend::device(int id) {
  const std::lock_guard lock(mutex_);
  return open(id).device;
}

void GpuBackend::share_locks(int id) {
  const std::lock_guard lock(mutex_);
  OpenDevice& target = open(id);
  target.device.lock_pointers_set = LockPointer::set_after(
      target.device.lock_pointers_set,
      [](unsigned** symbol, void* context) {
        const auto& opened = *static_cast<OpenDevice*>(context);
        opened.device.driver().write_symbol(opened.device.id(), static_cast<void*>(symbol),
                                            static_cast<const void*>(&opened.locks), sizeof opened.locks);
      },
      &target);
}

unsigned* GpuBackend::global_tokens(int id) {
  const std::lock_guard lock(mutex_);
  OpenDevice& target = open(id);
  if (target.tokens == nullptr) target.tokens = target.zeroed(target.token_buffer, target.first_instance.concurrency());
  return target.tokens;
}

MemoryResource* GpuBackend::memory(MemoryKind kind, const Instance* instance) {
  if (kind == MemoryKind::host) return nullptr;
  const bool is_ours = instance != nullptr && instance->is_gpu();
  return &(is_ours ? static_cast<const GpuInternal*>(instance) : default_instance_)->device().memory(kind);
}

int GpuBackend::device_count(const InitializationSettings& settings) const {
  std::string why_none;
  return driver_.device_count(settings, why_none);
}

Backend& gpu_backend() {
  static Backend& backend = *new GpuBackend(gpu_driver());
  return backend;
}

}  // namespace weft::impl
