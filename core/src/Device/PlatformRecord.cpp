#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Device/PlatformRecord.hpp>
#include <weft/Device/StreamInternal.hpp>
#include <weft/Settings/SettingsParser.hpp>

namespace weft::impl {

std::string there_are_devices(int count) {
  return concatenate("there ", count == 1 ? "is " : "are ", count, count == 1 ? " device" : " devices",
                     ", numbered from 0");
}

PlatformRecord::PlatformRecord(Driver& driver, int initial_priority, CachingAllocator* only_memory)
    : priority(initial_priority),
      driver_(driver),
      only_memory_(only_memory),
      streams_(std::make_shared<StreamSet>(driver)) {}

void PlatformRecord::start_devices(const InitializationSettings& settings) {
  driver_.start(settings);
  const std::lock_guard lock(contexts_mutex_);
  settings_ = settings;
}

std::vector<DeviceContext*> PlatformRecord::open_contexts() {
  const std::lock_guard lock(contexts_mutex_);
  std::vector<DeviceContext*> all;
  all.reserve(contexts_.size());
  for (const auto& [id, device] : contexts_) all.push_back(device.get());
  return all;
}

DeviceContext* PlatformRecord::context_after(int id) noexcept {
  const std::lock_guard lock(contexts_mutex_);
  const auto next = contexts_.upper_bound(id);
  return next != contexts_.end() ? next->second.get() : nullptr;
}

void PlatformRecord::stop_devices() noexcept {
  for (auto* device = context_after(-1); device != nullptr; device = context_after(device->id()))
    device->close_objects();
  for (auto* device = context_after(-1); device != nullptr; device = context_after(device->id()))
    device->close_caches();
  streams_->close();
  streams_->batcher.reset();
  driver_.stop();
}

void PlatformRecord::forget_devices() noexcept {
  const std::lock_guard lock(contexts_mutex_);
  contexts_.clear();
  settings_.reset();
}

int PlatformRecord::count_devices(std::string& why_none) {
  const std::lock_guard lock(contexts_mutex_);
  return driver_.device_count(settings_ ? *settings_ : resolve_settings({}, {}).settings, why_none);
}

void PlatformRecord::require_device(int id) {
  if (open_context(id) != nullptr) return;
  std::string why_none;
  const int count = count_devices(why_none);
  if (count == 0) fail("there is no ", driver_.name(), " device: ", why_none);
  if (id < 0 || id >= count) fail(driver_.name(), " was asked for device ", id, ", but ", there_are_devices(count));
}

DeviceContext* PlatformRecord::open_context(int id) {
  refuse_if_forked("a device or a stream");
  const std::lock_guard lock(contexts_mutex_);
  const auto known = contexts_.find(id);
  return known != contexts_.end() ? known->second.get() : nullptr;
}

DeviceContext* PlatformRecord::context_with(const MemoryResource* allocator) {
  for (DeviceContext* device : open_contexts())
    for (const CachingAllocator* each : device->allocators())
      if (each == allocator) return device;
  return nullptr;
}

DeviceContext& PlatformRecord::context(int id) {
  if (DeviceContext* const known = open_context(id)) return *known;
  require_device(id);
  const std::lock_guard lock(contexts_mutex_);
  if (!contexts_.contains(id))
    contexts_.emplace(id, std::make_unique<DeviceContext>(driver_, id, settings_.value_or(InitializationSettings()),
                                                          streams_, only_memory_));
  return *contexts_[id];
}

SharedHandle PlatformRecord::new_instance(int device, Priority stream_priority, StreamFlags flags) {
  DeviceContext& opened = context(device);
  return SharedHandle(
      new StreamInternal(opened, driver_.create_stream_with(device, stream_priority, flags), true, stream_priority));
}

void PlatformRecord::require_no_objects(DeviceContext& device, const DeviceObject* own) const {
  for (const DeviceObject* object : device.objects())
    if (object != own)
      fail(driver_.name(), " device ", device.id(), " cannot be reset while the program holds ", object->noun(),
           " of it");
}

void PlatformRecord::require_no_memory(DeviceContext& device, std::size_t own_bytes) const {
  std::size_t in_use = 0;
  for (const CachingAllocator* allocator : device.allocators()) in_use += allocator->statistics().bytes_in_use;
  if (in_use > own_bytes)
    fail(driver_.name(), " device ", device.id(), " cannot be reset while Views and Buffers hold ", in_use - own_bytes,
         " bytes of its memory");
}

void PlatformRecord::reset_unused(DeviceContext& device) {
  // A block in any device's cache may hold an event of this one.
  for (DeviceContext* each : open_contexts())
    for (CachingAllocator* allocator : each->allocators()) allocator->empty();
  streams_->close();
  device.forget_kernels();
  for (DeviceContext* each : open_contexts()) each->forget_access(device.id());
  driver_.reset(device.id());
}

void PlatformRecord::reset(int device) {
  DeviceContext& opened = context(device);
  require_no_objects(opened, nullptr);
  require_no_memory(opened, 0);
  reset_unused(opened);
}

}  // namespace weft::impl
