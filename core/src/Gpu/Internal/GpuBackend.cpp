#include <optional>
#include <random>
#include <weft/Atomics/LockArray.hpp>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Device/Allocator/HostMemory.hpp>
#include <weft/Gpu/Internal/GpuBackend.hpp>
#include <weft/Gpu/Internal/ProcessExit.hpp>
#include <weft/Settings/SettingsParser.hpp>

namespace weft::impl {

struct GpuBackend::OpenDevice {
  // In a default member initialiser, g++ 12 does not free what `new` took if the constructor throws.
  explicit OpenDevice(DeviceContext& opened) : device(opened), first_instance(*new GpuInternal(opened)) {
    locks = zeroed(lock_buffer, lock_count);
  }
  OpenDevice(const OpenDevice&) = delete;
  OpenDevice& operator=(const OpenDevice&) = delete;
  ~OpenDevice() { first_instance.close(); }

  unsigned* zeroed(std::optional<GrowingBuffer>& buffer, std::size_t words) {
    GrowingBuffer& made = buffer.emplace(device.memory(MemoryKind::device), first_instance);
    made.reserve(words * sizeof(unsigned));
    // Not through the instance, which the thread may be recording on.
    device.driver().zero(first_instance.stream(), made.data(), made.bytes());
    first_instance.finish();
    return static_cast<unsigned*>(made.data());
  }

  void set_globals(DeviceSymbol symbol) const {
    const DeviceGlobals globals{locks, device.driver().ordinary_pages(device.id())};
    device.driver().write_symbol(device.id(), symbol, &globals, sizeof globals);
    if (const auto& batcher = device.streams().batcher) batcher->forget_kernels();
  }

  std::size_t bytes_held() const {
    const CachingAllocator& memory = device.memory(MemoryKind::device);
    return memory.bytes_of(locks) + (tokens != nullptr ? memory.bytes_of(tokens) : 0);
  }

  DeviceContext& device;
  GpuInternal& first_instance;
  SharedHandle owner{&first_instance};
  std::optional<GrowingBuffer> lock_buffer, token_buffer;
  unsigned* locks = nullptr;
  unsigned* tokens = nullptr;
};

int select_device(const InitializationSettings& settings, int count) {
  if (settings.has_device_id()) {
    if (settings.get_device_id() >= count)
      fail("the setting device_id is ", settings.get_device_id(), ", but ", there_are_devices(count));
    return settings.get_device_id();
  }
  if (settings.get_map_device_id_by() == "random") return static_cast<int>(std::random_device()() % count);
  return local_mpi_rank() % count;
}

GpuBackend::GpuBackend(Driver& driver) : PlatformRecord(driver, 100) {}

GpuBackend::~GpuBackend() = default;

void GpuBackend::start(const InitializationSettings& settings) {
  std::string why_none;
  const int count = driver().device_count(settings, why_none);
  if (count == 0) fail("there is no ", driver().name(), " device: ", why_none);
  const int id = select_device(settings, count);
  // From an `initialize` that failed after this back end had started.
  default_instance_ = nullptr;
  default_owner_ = {};
  forget_devices();
  start_devices(settings);
  try {
    if (settings.get_batch_launches() && driver().has_chains())
      streams().batcher = std::make_unique<LaunchBatcher>(driver());
    open_default(id);
    host_page_locks().start(default_instance_->device(), settings);
  } catch (...) {
    stop();
    throw;
  }
  if (driver().shuts_down_at_exit()) finish_work_at_exit(*this);
}

void GpuBackend::stop() noexcept {
  host_page_locks().stop();
  devices_.clear();
  stop_devices();
}

// A forked child has queued nothing.
void GpuBackend::wait() {
  if (is_forked()) return;
  streams().wait_for_devices();
  host_page_locks().free_retired();
}

Internal& GpuBackend::default_instance() {
  refuse_if_forked(WEFT_IMPL_GPU_NAME);
  return *default_instance_;
}

GpuBackend::OpenDevice& GpuBackend::open(int id) {
  if (!devices_.contains(id)) devices_.emplace(id, std::make_unique<OpenDevice>(context(id)));
  return *devices_[id];
}

void GpuBackend::open_default(int id) {
  const OpenDevice& opened = open(id);
  default_instance_ = &opened.first_instance;
  default_owner_ = opened.owner;
}

DeviceContext& GpuBackend::device(int id) {
  refuse_if_forked(WEFT_IMPL_GPU_NAME);
  const std::lock_guard lock(mutex_);
  return open(id).device;
}

SharedHandle GpuBackend::new_instance(int id, Priority stream_priority, StreamFlags flags) {
  return SharedHandle(new GpuInternal(device(id), stream_priority, flags));
}

void GpuBackend::reset(int id) {
  SpentCallbacks::destroy_all();
  const std::lock_guard lock(mutex_);
  // The profiler keeps events.
  if (has_tool()) fail(driver().name(), " device ", id, " cannot be reset while a tool or the profiler is attached");
  if (!devices_.contains(id)) return PlatformRecord::reset(id);

  OpenDevice& opened = *devices_[id];
  DeviceContext& target = opened.device;
  const bool is_default = &opened.first_instance == default_instance_;
  const bool is_shared = opened.first_instance.use_count() > (is_default ? 2 : 1);
  require_no_objects(target, is_shared ? nullptr : &opened.first_instance);
  opened.first_instance.shed();
  require_no_memory(target, opened.bytes_held());
  host_page_locks().unlock_all();
  devices_.erase(id);
  reset_unused(target);
  if (is_default) open_default(id);
}

void GpuBackend::set_globals(int id, DeviceSymbol symbol) {
  const std::lock_guard lock(mutex_);
  open(id).set_globals(symbol);
}

void GpuBackend::set_registered_globals(int id) {
  const std::lock_guard lock(mutex_);
  OpenDevice& target = open(id);
  target.device.globals_set = RegisteredGlobals::set_after(
      target.device.globals_set,
      [](DeviceSymbol symbol, void* opened) { static_cast<OpenDevice*>(opened)->set_globals(symbol); }, &target);
}

unsigned* GpuBackend::global_tokens(int id, SharedHandle& hold) {
  const std::lock_guard lock(mutex_);
  OpenDevice& target = open(id);
  if (target.tokens == nullptr)
    target.tokens = target.zeroed(target.token_buffer, target.first_instance.concurrency() + 1);
  hold = target.owner;
  return target.tokens;
}

MemoryResource* GpuBackend::memory(MemoryKind kind, const Internal* instance) {
  if (kind == MemoryKind::host) return nullptr;
  refuse_if_forked(WEFT_IMPL_GPU_NAME "'s memory");
  const bool is_ours = instance != nullptr && instance->is_gpu();
  return &(is_ours ? static_cast<const GpuInternal*>(instance) : default_instance_)->device().memory(kind);
}

int GpuBackend::device_count(const InitializationSettings& settings) const {
  std::string why_none;
  return driver().device_count(settings, why_none);
}

Backend& gpu_backend() {
  static NeverDestroyed<GpuBackend> backend(gpu_driver());
  return *backend;
}

}  // namespace weft::impl
