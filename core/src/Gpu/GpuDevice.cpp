#include <utility>
#include <weft/Device/HostMemory.hpp>
#include <weft/Gpu/GpuDevice.hpp>

namespace weft::impl {

class GpuDevice::Blocks final : public BlockSource {
 public:
  Blocks(GpuDevice& device, MemoryKind kind) : device_(device), kind_(kind) {}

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
  GpuDevice& device_;
  MemoryKind kind_;
};

GpuDevice::GpuDevice(Driver& driver, int id, const InitializationSettings& settings, std::shared_ptr<StreamSet> streams)
    : driver_(driver),
      id_(id),
      description_(driver.describe(id)),
      streams_(std::move(streams)),
      device_memory_(MemoryKind::device, std::make_unique<Blocks>(*this, MemoryKind::device)),
      pinned_memory_(MemoryKind::pinned, std::make_unique<Blocks>(*this, MemoryKind::pinned)),
      shared_memory_(MemoryKind::shared, std::make_unique<Blocks>(*this, MemoryKind::shared)) {
  device_memory_.configure(settings, description_.limits.memory_bytes / 16);
  pinned_memory_.configure(settings, default_host_cache_limit);
  shared_memory_.configure(settings, default_host_cache_limit);
}

void GpuDevice::close() noexcept {
  for (CachingAllocator* allocator : {&device_memory_, &pinned_memory_, &shared_memory_}) allocator->set_limit(0);
}

CachingAllocator& GpuDevice::memory(MemoryKind kind) {
  if (kind == MemoryKind::device) return device_memory_;
  return kind == MemoryKind::pinned ? pinned_memory_ : shared_memory_;
}

}  // namespace weft::impl
