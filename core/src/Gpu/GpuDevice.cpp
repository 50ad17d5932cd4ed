#include <algorithm>
#include <weft/Base/Error.hpp>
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
  std::unique_ptr<PendingWork> pending_work() noexcept override { return device_.pending_work(); }

  // Shared memory takes room on the device too, so each kind's cache can starve the other.
  void make_room() noexcept override {
    if (kind_ != MemoryKind::pinned)
      device_.memory(kind_ == MemoryKind::device ? MemoryKind::shared : MemoryKind::device).try_empty();
  }

 private:
  GpuDevice& device_;
  MemoryKind kind_;
};

// An event on each stream that was busy.
class GpuDevice::BusyStreams final : public PendingWork {
 public:
  explicit BusyStreams(GpuDevice& device) : device_(device) {}
  BusyStreams(const BusyStreams&) = delete;
  BusyStreams& operator=(const BusyStreams&) = delete;
  ~BusyStreams() override {
    for (const Mark& mark : marks_) device_.give_back(mark.event);
  }

  void mark(const OwnedStream& busy) {
    marks_.push_back({busy.owner, device_.take_event()});
    device_.driver_.record(marks_.back().event, busy.stream);
  }

  bool is_finished(const Instance* ordered_on) override {
    return std::ranges::all_of(
        marks_, [&](const Mark& mark) { return mark.owner == ordered_on || device_.driver_.has_happened(mark.event); });
  }

  void wait() noexcept override {
    try {
      for (const Mark& mark : marks_) device_.driver_.wait(mark.event);
    } catch (const Error&) {
      wait_regardless(device_);
    }
  }

  // For when the driver fails under a caller that cannot throw. A device that cannot even be waited for has faulted:
  // it runs nothing more, and the next call reports it.
  static void wait_regardless(const GpuDevice& device) noexcept {
    try {
      device.driver_.wait_for_device(device.id_);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
    }
  }

 private:
  struct Mark {
    const Instance* owner;
    Event event;
  };

  GpuDevice& device_;
  std::vector<Mark> marks_;
};

GpuDevice::GpuDevice(Driver& driver, int id, const InitializationSettings& settings)
    : driver_(driver),
      id_(id),
      description_(driver.describe(id)),
      device_memory_(MemoryKind::device, std::make_unique<Blocks>(*this, MemoryKind::device)),
      pinned_memory_(MemoryKind::pinned, std::make_unique<Blocks>(*this, MemoryKind::pinned)),
      shared_memory_(MemoryKind::shared, std::make_unique<Blocks>(*this, MemoryKind::shared)) {
  device_memory_.configure(settings, description_.memory_bytes / 16);
  pinned_memory_.configure(settings, default_host_cache_limit);
  shared_memory_.configure(settings, default_host_cache_limit);
}

void GpuDevice::close() noexcept {
  for (CachingAllocator* allocator : {&device_memory_, &pinned_memory_, &shared_memory_}) allocator->set_limit(0);
  const std::lock_guard lock(mutex_);
  for (const Event event : spare_events_) driver_.destroy(event);
  spare_events_.clear();
}

CachingAllocator& GpuDevice::memory(MemoryKind kind) {
  if (kind == MemoryKind::device) return device_memory_;
  return kind == MemoryKind::pinned ? pinned_memory_ : shared_memory_;
}

std::vector<Instance*> GpuDevice::instances() {
  const std::lock_guard lock(mutex_);
  std::vector<Instance*> owners(streams_.size());
  std::ranges::transform(streams_, owners.begin(), &OwnedStream::owner);
  return owners;
}

void GpuDevice::add_stream(Instance& owner, Stream stream) {
  const std::lock_guard lock(mutex_);
  streams_.push_back({&owner, stream});
}

void GpuDevice::remove_stream(const Instance& owner) noexcept {
  const std::lock_guard lock(mutex_);
  std::erase_if(streams_, [&](const OwnedStream& entry) { return entry.owner == &owner; });
}

std::unique_ptr<PendingWork> GpuDevice::pending_work() noexcept {
  const std::lock_guard lock(mutex_);
  std::unique_ptr<BusyStreams> busy;
  try {
    // Asking the stream, rather than counting launches, also sees work that the program queued on it itself.
    for (const OwnedStream& entry : streams_) {
      if (driver_.is_idle(entry.stream)) continue;
      if (!busy) busy = std::make_unique<BusyStreams>(*this);
      busy->mark(entry);
    }
  } catch (const std::exception&) {
    BusyStreams::wait_regardless(*this);
    return nullptr;
  }
  return busy;
}

Event GpuDevice::take_event() {
  const std::lock_guard lock(mutex_);
  if (spare_events_.empty()) return driver_.create_event(id_);
  const Event event = spare_events_.back();
  spare_events_.pop_back();
  return event;
}

void GpuDevice::give_back(Event event) noexcept {
  const std::lock_guard lock(mutex_);
  spare_events_.push_back(event);
}

}  // namespace weft::impl
