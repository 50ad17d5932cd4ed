#include <algorithm>
#include <weft/Base/Error.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Device/StreamSet.hpp>
#include <weft/Process/Deferral.hpp>
#include <weft/Process/RecordingHooks.hpp>

namespace weft::impl {

// An event on each stream that was busy.
class StreamSet::BusyStreams final : public PendingWork {
 public:
  explicit BusyStreams(StreamSet& set) : set_(set) {}
  BusyStreams(const BusyStreams&) = delete;
  BusyStreams& operator=(const BusyStreams&) = delete;
  ~BusyStreams() override {
    for (const Mark& mark : marks_) set_.give_back(mark.event);
  }

  void mark(const Internal* owner, const OwnedStream& busy) {
    marks_.reserve(set_.streams_.size());
    marks_.push_back({owner, busy.lifetime, set_.take_event(busy.stream.device)});
    set_.driver_.record(marks_.back().event, busy.stream);
  }

  bool is_finished(const Internal* ordered_on) override {
    return std::ranges::all_of(marks_, [&](const Mark& mark) {
      return mark.owner == ordered_on || mark.stream.expired() || set_.driver_.has_happened(mark.event);
    });
  }

  void wait() noexcept override {
    try {
      for (const Mark& mark : marks_)
        if (!mark.stream.expired()) set_.driver_.wait(mark.event);
    } catch (const std::exception&) {
      set_.wait_regardless();
    }
  }

 private:
  struct Mark {
    const Internal* owner;
    std::weak_ptr<void> stream;  // ROCm's events read their stream, even after it has been destroyed
    DriverEvent event;
  };

  StreamSet& set_;
  std::vector<Mark> marks_;
};

// Where there are too many streams to ask at every free, several frees share the answer that the last of them gets.
struct StreamSet::Batch {
  std::size_t frees = 0;
  std::atomic<bool> is_asked = false, is_done = false;
  std::unique_ptr<PendingWork> busy;

  void ask(StreamSet& set) noexcept {
    const std::lock_guard lock(set.mutex_);
    if (is_asked) return;
    busy = set.ask_each_stream();
    is_asked = true;
  }
};

class StreamSet::BatchedFree final : public PendingWork {
 public:
  BatchedFree(StreamSet& set, std::shared_ptr<Batch> batch) : set_(set), batch_(std::move(batch)) {}

  bool is_finished(const Internal* /*ordered_on*/) override {
    if (!batch_->is_done && batch_->is_asked && (!batch_->busy || batch_->busy->is_finished(nullptr)))
      batch_->is_done = true;
    return batch_->is_done;
  }
  void wait() noexcept override {
    batch_->ask(set_);
    if (!batch_->is_done && batch_->busy) batch_->busy->wait();
    batch_->is_done = true;
  }
  bool covers_later_work() const override { return true; }

 private:
  StreamSet& set_;
  std::shared_ptr<Batch> batch_;
};

void StreamSet::close() noexcept {
  const std::lock_guard lock(mutex_);
  for (const auto& [device, events] : spare_events_)
    for (const DriverEvent event : events) driver_.destroy(event);
  spare_events_.clear();
  open_batch_.reset();
}

void StreamSet::add(const Internal& owner, DriverStream stream) {
  const std::lock_guard lock(mutex_);
  has_had_streams_ = true;
  std::size_t& on_device = streams_by_device_[stream.device];
  streams_.emplace(&owner, OwnedStream{stream});
  ++on_device;
}

void StreamSet::remove(const Internal& owner) noexcept {
  const std::lock_guard lock(mutex_);
  const auto entry = streams_.extract(&owner);
  if (!entry) return;
  --streams_by_device_[entry.mapped().stream.device];
  if (batcher) batcher->forget(entry.mapped().stream);
}

std::vector<DriverStream> StreamSet::all() {
  start_held_launches();
  const std::lock_guard lock(mutex_);
  std::vector<DriverStream> streams;
  streams.reserve(streams_.size());
  for (const auto& [owner, entry] : streams_) streams.push_back(entry.stream);
  return streams;
}

std::unique_ptr<PendingWork> StreamSet::pending_work() noexcept {
  constexpr std::size_t most_asked = 128;
  if (!has_had_streams_) return nullptr;
  const std::lock_guard lock(mutex_);
  if (streams_.size() <= most_asked) return ask_each_stream();
  try {
    auto batch = open_batch_.lock();
    if (!batch || batch->is_asked) open_batch_ = batch = std::make_shared<Batch>();
    if (++batch->frees * most_asked >= streams_.size()) batch->ask(*this);
    return std::make_unique<BatchedFree>(*this, std::move(batch));
  } catch (const std::bad_alloc&) {
    return ask_each_stream();
  }
}

std::unique_ptr<PendingWork> StreamSet::ask_each_stream() noexcept {
  start_held_launches();
  const std::lock_guard lock(mutex_);
  std::unique_ptr<BusyStreams> busy;
  try {
    // Asking the stream, rather than counting launches, also sees work that the program queued on it itself.
    for (const auto& [owner, entry] : streams_) {
      if (driver_.is_idle(entry.stream)) continue;
      if (!busy) busy = std::make_unique<BusyStreams>(*this);
      busy->mark(owner, entry);
    }
  } catch (const std::exception&) {
    wait_regardless();
    return nullptr;
  }
  return busy;
}

bool StreamSet::try_while_idle(const std::function<void()>& action) noexcept try {
  if (in_host_callback() || is_capturing_graph() || unlisted_work > 0) return false;
  const std::shared_lock no_capture(capture_mutex_, std::try_to_lock);
  if (!no_capture) return false;
  start_held_launches();
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [owner, entry] : streams_)
      if (driver_.is_capturing(entry.stream)) return false;
    for (const auto& [owner, entry] : streams_)
      if (!driver_.is_idle(entry.stream)) return false;
  }
  action();
  return true;
} catch (const std::exception&) {
  return false;
}

// The lock is not held during a wait, and nothing is allocated.
std::optional<int> StreamSet::device_after(int device) {
  const std::lock_guard lock(mutex_);
  for (auto next = streams_by_device_.upper_bound(device); next != streams_by_device_.end(); ++next)
    if (next->second > 0) return next->first;
  return std::nullopt;
}

void StreamSet::wait_for_devices() {
  for (auto device = device_after(-1); device; device = device_after(*device)) wait_for_device(*device);
}

void StreamSet::wait_for_device(int device) {
  refuse_in_callback("waiting");
  if (is_capturing_graph()) refuse_during_any_recording("waiting for a device");
  const std::shared_lock no_capture(capture_mutex_);
  start_held_launches();
  driver_.wait_for_device(device);
  report_held_launches();
}

void StreamSet::call_outside_captures(std::function<void()> call) {
  if (is_capturing_graph()) return defer_release([this, later = std::move(call)] { call_outside_captures(later); });
  const std::shared_lock no_capture(capture_mutex_);
  call();
}

void StreamSet::wait_regardless() noexcept {
  start_held_launches();
  for (auto device = device_after(-1); device; device = device_after(*device)) {
    try {
      driver_.wait_for_device(*device);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    }
  }
}

DriverEvent StreamSet::take_event(int device) {
  const std::lock_guard lock(mutex_);
  std::vector<DriverEvent>& spare = spare_events_[device];
  if (spare.empty()) return driver_.create_event(device);
  const DriverEvent event = spare.back();
  spare.pop_back();
  return event;
}

void StreamSet::give_back(DriverEvent event) noexcept {
  const std::lock_guard lock(mutex_);
  try {
    spare_events_[event.device].push_back(event);
  } catch (const std::bad_alloc&) {
    driver_.destroy(event);
  }
}

}  // namespace weft::impl
