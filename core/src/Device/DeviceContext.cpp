#include <utility>
#include <weft/Device/Allocator/HostMemory.hpp>
#include <weft/Device/Allocator/PlacedBlocks.hpp>
#include <weft/Device/DeviceContext.hpp>

namespace weft::impl {
namespace {
constinit std::atomic<std::uint64_t> device_lives = 0;
}

class DeviceContext::Blocks final : public BlockSource {
 public:
  Blocks(DeviceContext& device, MemoryKind kind) : device_(device), kind_(kind) {}

  void* acquire(std::size_t bytes) override { return device_.driver_.allocate(device_.id_, kind_, bytes); }
  void release(void* block, std::size_t /*bytes*/) noexcept override {
    device_.driver_.deallocate(device_.id_, kind_, block);
  }
  std::unique_ptr<PendingWork> pending_work() noexcept override { return device_.streams_->pending_work(); }

  // Shared memory takes room on the device too, so each kind's cache can starve the other.
  void make_room() noexcept override {
    if (kind_ != MemoryKind::pinned)
      device_.memory(kind_ == MemoryKind::device ? MemoryKind::shared : MemoryKind::device).try_empty();
  }

 private:
  DeviceContext& device_;
  MemoryKind kind_;
};

DeviceObject::DeviceObject(DeviceContext& device, const char* noun) : device_(device), noun_(noun) {
  const std::lock_guard lock(device.objects_mutex_);
  number_ = ++device.objects_made_;
  device.objects_.emplace(number_, this);
}

void DeviceObject::leave() noexcept {
  if (!is_open()) return;
  const std::lock_guard lock(device_.objects_mutex_);
  device_.objects_.erase(std::exchange(number_, 0));
}

void DeviceObject::close() noexcept {
  if (!is_open()) return;
  leave();
  release();
}

CountedStream::CountedStream(DeviceContext& device) : device_(device) { ++device_.counted_streams_; }

CountedStream::~CountedStream() { --device_.counted_streams_; }

DeviceContext::DeviceContext(Driver& driver, int id, const InitializationSettings& settings,
                             std::shared_ptr<StreamSet> streams, CachingAllocator* only_memory)
    : driver_(driver),
      id_(id),
      description_(driver.describe(id)),
      streams_(std::move(streams)),
      life_(++device_lives),
      wants_overlap_(!settings.has_overlap_launches() || settings.get_overlap_launches()),
      only_memory_(only_memory),
      device_memory_(new_allocator(MemoryKind::device, settings)),
      pinned_memory_(new_allocator(MemoryKind::pinned, settings)),
      shared_memory_(new_allocator(MemoryKind::shared, settings)) {
  device_memory_.configure(settings, description_.limits.memory_bytes / 16);
  pinned_memory_.configure(settings, default_host_cache_limit);
  shared_memory_.configure(settings, default_host_cache_limit);
}

CachingAllocator DeviceContext::new_allocator(MemoryKind kind, const InitializationSettings& settings) {
  std::unique_ptr<BlockSource> source = std::make_unique<Blocks>(*this, kind);
  // With the cache off, a memory checker should see each block as it is.
  const bool is_cached = !settings.has_allocation_cache() || settings.get_allocation_cache();
  if (kind == MemoryKind::device && is_cached && driver_.atomic_stride() > 0)
    source = std::make_unique<PlacedBlocks>(std::move(source), driver_.atomic_stride());
  return {kind, std::move(source), driver_.is_of_backend() ? nullptr : driver_.name()};
}

void DeviceContext::close_objects() noexcept {
  // Closing one may destroy others.
  for (std::unique_lock lock(objects_mutex_); !objects_.empty(); lock.lock()) {
    DeviceObject* const newest = objects_.rbegin()->second;
    lock.unlock();
    newest->close();
  }
}

void DeviceContext::close_caches() noexcept {
  for (CachingAllocator* allocator : {&device_memory_, &pinned_memory_, &shared_memory_}) allocator->set_limit(0);
}

std::vector<const DeviceObject*> DeviceContext::objects() {
  const std::lock_guard lock(objects_mutex_);
  std::vector<const DeviceObject*> all;
  all.reserve(objects_.size());
  for (const auto& [number, object] : objects_) all.push_back(object);
  return all;
}

std::vector<CachingAllocator*> DeviceContext::allocators() {
  if (only_memory_ != nullptr) return {only_memory_};
  return {&device_memory_, &pinned_memory_, &shared_memory_};
}

void DeviceContext::forget_kernels() {
  const std::lock_guard lock(prepared_mutex_);
  prepared_.clear();
  globals_set = 0;
  life_ = ++device_lives;
}

void DeviceContext::enable_access_to(int peer) {
  if (peer == id_) return;
  const std::lock_guard lock(peers_mutex_);
  driver_.enable_peer_access(id_, peer);
  peers_.insert(peer);
}

bool DeviceContext::has_access_to(int peer) {
  if (peer == id_) return true;
  const std::lock_guard lock(peers_mutex_);
  return peers_.contains(peer);
}

void DeviceContext::forget_access(int reset_device) {
  const std::lock_guard lock(peers_mutex_);
  if (reset_device == id_) peers_.clear();
  else peers_.erase(reset_device);
}

KernelLimits DeviceContext::prepare(KernelEntry kernel) {
  const std::lock_guard lock(prepared_mutex_);
  if (const auto known = prepared_.find(kernel); known != prepared_.end()) return known->second;
  return prepared_.emplace(kernel, driver_.prepare(id_, kernel)).first->second;
}

CachingAllocator& DeviceContext::memory(MemoryKind kind) {
  if (only_memory_ != nullptr) return *only_memory_;
  if (kind == MemoryKind::device) return device_memory_;
  return kind == MemoryKind::pinned ? pinned_memory_ : shared_memory_;
}

}  // namespace weft::impl
