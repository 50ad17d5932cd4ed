#include <algorithm>
#include <optional>
#include <weft/Base/Message.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Graph/Recorder.hpp>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Runtime/Platform.hpp>
#include <weft/Runtime/Registry.hpp>
#include <weft/Settings/SettingsParser.hpp>

namespace weft::runtime {
namespace {
constinit thread_local std::optional<Device> selected_device;

// Not Platform::all: the linker may keep the program's copy of that, whose vector may be a debugging one.
std::vector<Platform> platforms_by_priority() {
  std::vector<Platform> platforms;
  for (impl::PlatformRecord* record : impl::all_platforms()) {
    const Platform platform(*record);
    platforms.insert(std::ranges::upper_bound(platforms, platform.priority(), std::greater(), &Platform::priority),
                     platform);
  }
  return platforms;
}

}  // namespace

void Platform::for_each(const std::function<void(const Platform&)>& take) {
  std::ranges::for_each(platforms_by_priority(), take);
}

Platform Platform::named(std::string_view name) {
  std::string known;
  for (const Platform& platform : platforms_by_priority()) {
    if (impl::folded(platform.name()) == impl::folded(name)) return platform;
    known += impl::concatenate(known.empty() ? "" : ", ", platform.name());
  }
  impl::fail("there is no platform named \"", name, "\"; there are: ", known);
}

Platform Platform::preferred() {
  const std::vector<Platform> platforms = platforms_by_priority();
  // Host always has one.
  return *std::ranges::find_if(platforms, [](const Platform& platform) { return platform.device_count() > 0; });
}

Platform Platform::load(const std::string& path) { return Platform(impl::add_plugin(path)); }

const char* Platform::name() const { return record_->driver().name(); }

int Platform::priority() const { return record_->priority; }

void Platform::set_priority(int priority) const { record_->priority = priority; }

int Platform::device_count() const {
  std::string why_none;
  return record_->count_devices(why_none);
}

std::string Platform::why_no_device() const {
  std::string why_none;
  return record_->count_devices(why_none) == 0 ? why_none : std::string();
}

Device Platform::device(int id) const { return {*this, id}; }

Device Platform::default_device() const { return device(record_->default_device()); }

AllocatorStatistics Allocator::statistics() const { return allocator_->statistics(); }

void Allocator::reset_statistics() const { allocator_->reset_statistics(); }

void Allocator::set_cache_limit(std::size_t bytes) const {
  impl::require_running("setting a cache's limit");
  impl::refuse_in_callback("setting a cache's limit");
  allocator_->set_limit(bytes);
}

void Allocator::empty_cache() const {
  impl::refuse_in_callback("emptying a cache");
  allocator_->empty();
}

Device::Device(const Platform& platform, int id) : platform_(platform), id_(id) {
  platform.impl_record().require_device(id);
}

Device::Device(impl::DeviceContext& context) : platform_(impl::platform_of(context.driver())), id_(context.id()) {}

Device Device::current() { return selected_device ? *selected_device : Platform::preferred().default_device(); }

void Device::select() const {
  impl_context("selecting a device").driver().make_current(id_);
  selected_device = *this;
}

std::string Device::name() const { return impl::concatenate(platform_.name(), " device ", id_); }

DeviceDescription Device::description() const {
  impl::PlatformRecord& record = platform_.impl_record();
  const impl::DeviceContext* const open = record.open_context(id_);
  return open != nullptr ? open->description() : record.driver().describe(id_);
}

MemoryUse Device::memory_use() const { return impl_context("asking for a device's memory").driver().memory_use(id_); }

Allocator Device::allocator(Memory kind) const {
  if (kind == Memory::registered || kind == Memory::host)
    impl::fail("registered and host memory is the program's own, and has no allocator");
  return Allocator(impl_context("using a device's allocator")
                       .memory(kind == Memory::device    ? impl::MemoryKind::device
                               : kind == Memory::unified ? impl::MemoryKind::shared
                                                         : impl::MemoryKind::pinned));
}

std::size_t Device::bytes_held() const {
  std::size_t bytes = 0;
  for (const impl::CachingAllocator* allocator : impl_context("asking for a device's memory").allocators()) {
    const AllocatorStatistics statistics = allocator->statistics();
    bytes += statistics.bytes_in_use + statistics.bytes_cached;
  }
  return bytes;
}

void Device::synchronize() const {
  impl::refuse_during_any_recording("waiting for a device");
  impl_context("waiting for a device").streams().wait_for_device(id_);
}

void Device::reset() const {
  impl::require_running("resetting a device");
  impl::refuse_in_callback("resetting a device");
  impl::refuse_during_any_recording("resetting a device");
  platform_.impl_record().reset(id_);
}

bool Device::can_access(const Device& peer) const {
  if (platform_ != peer.platform_) return false;
  return id_ == peer.id_ || platform_.impl_record().driver().can_access_peer(id_, peer.id_);
}

void Device::enable_access_to(const Device& peer) const {
  impl::DeviceContext& context = impl_context("enabling peer access");
  if (!can_access(peer)) impl::fail(name(), " cannot access the memory of ", peer.name());
  context.enable_access_to(peer.id_);
}

impl::DeviceContext& Device::impl_context(const char* action) const {
  impl::require_running(action);
  return platform_.impl_record().context(id_);
}

}  // namespace weft::runtime
