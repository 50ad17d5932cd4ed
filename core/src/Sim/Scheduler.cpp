#include <algorithm>
#include <optional>
#include <weft/Atomics/AtomicWord.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Base/SharedHandle.hpp>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Sim/Checker/Watch.hpp>
#include <weft/Sim/Scheduler.hpp>
#include <weft/Sim/SimThread.hpp>

namespace weft::impl::sim {
namespace {

// Long enough for a host that forgot to fence to read stale data.
constexpr std::chrono::milliseconds start_delay(2);
// A host that never waits is held back, as by a real driver's queue.
constexpr std::uint64_t queue_depth = 1024;
// The streams to pick among, so that a turn takes no longer with thousands.
constexpr std::size_t most_candidates = 64;
constexpr std::chrono::seconds stall_before_warning(10);

// It is no error, since a kernel may be waiting for another host thread or another process.
void warn_of_stall() noexcept try {
  const std::string unfinished = describe_unfinished_work();
  warn(concatenate(
      "on Sim, no thread has ended for ", stall_before_warning.count(),
      " s: ", unfinished.empty() ? "a stream's callback has not returned" : unfinished,
      ". A kernel that waits for a later one on its instance, or for a host that waits for it, waits for ever"));
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
}

}  // namespace

struct SimStream : std::enable_shared_from_this<SimStream> {
  struct Entry {
    Scheduler::Operation operation;
    std::chrono::steady_clock::time_point due;
    std::function<bool()> may_start;  // or empty
  };

  int device = 0;
  unsigned weight = 1;
  std::size_t place_among_busy = 0;
  std::deque<Entry> pending;
  std::uint64_t finished = 0;
  std::uint64_t awaited = 0;  // the furthest position that a host has waited for
};

Scheduler::Scheduler(std::uint32_t seed) : random_(seed), worker_([this] { serve(); }) {}

Scheduler::~Scheduler() {
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  work_arrived_.notify_one();
  worker_.join();
}

SimStream& Scheduler::create_stream(int device, Priority priority) {
  const std::lock_guard lock(mutex_);
  const auto stream = std::make_shared<SimStream>();
  stream->device = device;
  stream->weight = 1U << 2 * static_cast<int>(priority);
  streams_.emplace(stream.get(), stream);
  return *stream;
}

void Scheduler::destroy(SimStream& stream) {
  const std::lock_guard lock(mutex_);
  streams_.erase(&stream);
}

int Scheduler::device_of(const void* address) {
  const std::lock_guard lock(mutex_);
  const auto entry = streams_.find(address);
  if (entry == streams_.end()) fail("the stream ", address, " is not one that Sim knows");
  return entry->second->device;
}

void Scheduler::clear_fault(int device) {
  const std::lock_guard lock(mutex_);
  faults_.erase(device);
}

void Scheduler::submit(SimStream& stream, Operation operation) { submit(stream, std::move(operation), nullptr); }

void Scheduler::order_after(SimStream& stream, const Position& position) {
  if (!position.stream) return;
  submit(
      stream, [](FiberPool&) { return true; }, [position] { return position.stream->finished >= position.operations; });
}

void Scheduler::call_on_host(SimStream& stream, std::function<void()> call) {
  enum class Stage : std::uint8_t { queued, running, done };
  const auto stage = std::make_shared<Stage>(Stage::queued);
  const auto run = [this, stage, call = std::move(call)] {
    call();
    const std::lock_guard lock(mutex_);
    *stage = Stage::done;
    --host_calls_running_;
    work_arrived_.notify_one();
  };
  const auto start_or_end = [this, stage, run](FiberPool&) {
    const std::lock_guard lock(mutex_);
    if (*stage == Stage::done) return true;
    std::thread(run).detach();
    *stage = Stage::running;
    ++host_calls_running_;
    return false;
  };
  submit(stream, start_or_end, [stage] { return *stage != Stage::running; });
}

void Scheduler::submit(SimStream& stream, Operation operation, std::function<bool()> may_start) {
  if (const Position end = end_of(stream); end.operations > queue_depth)
    wait({end.stream, end.operations - queue_depth});
  const std::lock_guard lock(mutex_);
  check_device(stream.device);
  if (busy_.size() == busy_.capacity()) busy_.reserve(2 * busy_.size() + 1);
  stream.pending.push_back({std::move(operation), Clock::now() + start_delay, std::move(may_start)});
  if (stream.pending.size() > 1) return;
  stream.place_among_busy = busy_.size();
  busy_.push_back(stream.shared_from_this());
  work_arrived_.notify_one();
}

void Scheduler::note_idle(const SimStream& stream) {
  busy_.back()->place_among_busy = stream.place_among_busy;
  std::swap(busy_[stream.place_among_busy], busy_.back());
  busy_.pop_back();
}

Scheduler::Position Scheduler::end_of(SimStream& stream) {
  const std::lock_guard lock(mutex_);
  check_device(stream.device);
  return {stream.shared_from_this(), stream.finished + stream.pending.size()};
}

bool Scheduler::is_reached(const Position& position) {
  if (!position.stream) return true;
  const std::lock_guard lock(mutex_);
  check_device(position.stream->device);
  return position.stream->finished >= position.operations;
}

void Scheduler::wait(const Position& position) {
  if (is_reached(position)) return;
  std::unique_lock lock(mutex_);
  // Only what is waited for is hurried, so that a missing wait on another stream still shows.
  position.stream->awaited = std::max(position.stream->awaited, position.operations);
  work_arrived_.notify_one();
  const auto is_done = [&] { return position.stream->finished >= position.operations; };
  // The scheduler's thread watches too, but is held up by a kernel that never yields.
  while (!work_finished_.wait_for(lock, std::chrono::seconds(1), is_done)) watch_for_stall(lock);
  check_device(position.stream->device);
}

std::vector<Scheduler::Position> Scheduler::wait_for_device(int device, const std::vector<const void*>& also) {
  std::vector<Position> ends;
  const auto await = [&](const std::shared_ptr<SimStream>& stream) {
    if (stream->device != device) return;
    stream->awaited = stream->finished + stream->pending.size();
    ends.push_back({stream, stream->awaited});
  };
  {
    const std::lock_guard lock(mutex_);
    check_device(device);
    std::ranges::for_each(busy_, await);
    for (const void* address : also)
      if (const auto entry = streams_.find(address); entry != streams_.end() && entry->second->pending.empty())
        await(entry->second);
  }
  for (const Position& end : ends) wait(end);
  return ends;
}

void Scheduler::watch_for_stall(std::unique_lock<std::mutex>& lock) {
  const std::uint64_t progress = operations_finished_ + threads_ended.load(std::memory_order_relaxed);
  if (std::exchange(progress_seen_, progress) != progress) {
    stalled_since_.reset();
    has_warned_of_stall_ = false;
    return;
  }
  const Clock::time_point now = Clock::now();
  if (!stalled_since_) stalled_since_ = now;
  if (now - *stalled_since_ < stall_before_warning || std::exchange(has_warned_of_stall_, true)) return;
  lock.unlock();
  warn_of_stall();
  lock.lock();
}

void Scheduler::hurry() {
  const std::lock_guard lock(mutex_);
  for (const auto& stream : busy_) stream->awaited = stream->finished + stream->pending.size();
  work_arrived_.notify_one();
}

void Scheduler::serve() {
  const CountingScope on_device(Counting::off);
  const Unwatched outside_kernels;
  before_atomic = yield;
  FiberPool fibers;
  std::unique_lock lock(mutex_);
  while (const std::shared_ptr<SimStream> stream = await_work(lock)) {
    const Operation& operation = stream->pending.front().operation;
    try {
      lock.unlock();
      const bool is_finished = operation(fibers);
      lock.lock();
      if (!is_finished) {
        watch_for_stall(lock);
        continue;
      }
      stream->pending.pop_front();
      ++stream->finished;
      ++operations_finished_;
      if (stream->pending.empty()) note_idle(*stream);
    } catch (const std::exception& error) {
      lock.lock();
      record_fault(stream->device, error.what());
    }
    work_finished_.notify_all();
  }
}

std::shared_ptr<SimStream> Scheduler::await_work(std::unique_lock<std::mutex>& lock) {
  for (;;) {
    const Clock::time_point now = Clock::now();
    std::optional<Clock::time_point> next_due;
    std::shared_ptr<SimStream> picked;
    unsigned weights = 0;
    const std::size_t first = busy_.size() > most_candidates ? random_() : 0;
    for (std::size_t k = 0; k < busy_.size() && (!picked || k < most_candidates); ++k) {
      const std::shared_ptr<SimStream>& stream = busy_[(first + k) % busy_.size()];
      const auto& [operation, due, may_start] = stream->pending.front();
      if (may_start && !may_start()) continue;
      if (due > now && stream->awaited <= stream->finished && !is_stopping_)
        next_due = std::min(due, next_due.value_or(due));
      else {
        weights += stream->weight;
        if (random_() % weights < stream->weight) picked = stream;
      }
    }
    if (picked || (is_stopping_ && host_calls_running_ == 0)) return picked;
    if (next_due) work_arrived_.wait_until(lock, *next_due);
    else work_arrived_.wait(lock);
  }
}

void Scheduler::record_fault(int device, const std::string& what) {
  faults_.emplace(device, what);
  for (std::size_t k = busy_.size(); k-- > 0;) {
    const std::shared_ptr<SimStream> stream = busy_[k];
    if (stream->device != device) continue;
    stream->finished += stream->pending.size();
    stream->pending.clear();
    note_idle(*stream);
  }
}

void Scheduler::check_device(int device) const {
  if (const auto fault = faults_.find(device); fault != faults_.end())
    fail("a kernel faulted on Sim device ", device, ", which cannot be used again until it is reset: ", fault->second);
}

}  // namespace weft::impl::sim
