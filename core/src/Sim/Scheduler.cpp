#include <algorithm>
#include <optional>
#include <weft/Base/AtomicWord.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Base/SharedHandle.hpp>
#include <weft/Runtime/Lifecycle.hpp>
#include <weft/Sim/Checker/Watch.hpp>
#include <weft/Sim/Scheduler.hpp>
#include <weft/Sim/SimThread.hpp>

namespace weft::impl::sim {
namespace {

// Long enough for a host that forgot to fence to read stale data.
constexpr std::chrono::milliseconds start_delay(2);
// A host that never waits is held back, as by a real driver's queue.
constexpr std::uint64_t queue_depth = 1024;
// The queues to pick among, so that a turn takes no longer with thousands.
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

struct Scheduler::Queue : std::enable_shared_from_this<Queue> {
  struct Entry {
    Operation operation;
    Clock::time_point due;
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

Scheduler::Queue& Scheduler::create_queue(int device, Priority priority) {
  const std::lock_guard lock(mutex_);
  const auto queue = std::make_shared<Queue>();
  queue->device = device;
  queue->weight = 1U << 2 * static_cast<int>(priority);
  queues_.emplace(queue.get(), queue);
  return *queue;
}

void Scheduler::destroy(Queue& queue) {
  const std::lock_guard lock(mutex_);
  queues_.erase(&queue);
}

int Scheduler::device_of(const void* address) {
  const std::lock_guard lock(mutex_);
  const auto entry = queues_.find(address);
  if (entry == queues_.end()) fail("the stream ", address, " is not one that Sim knows");
  return entry->second->device;
}

void Scheduler::clear_fault(int device) {
  const std::lock_guard lock(mutex_);
  faults_.erase(device);
}

void Scheduler::submit(Queue& queue, Operation operation) { submit(queue, std::move(operation), nullptr); }

void Scheduler::order_after(Queue& queue, const Position& position) {
  if (!position.queue) return;
  submit(
      queue, [](FiberPool&) { return true; }, [position] { return position.queue->finished >= position.operations; });
}

void Scheduler::call_on_host(Queue& queue, std::function<void()> call) {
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
  submit(queue, start_or_end, [stage] { return *stage != Stage::running; });
}

void Scheduler::submit(Queue& queue, Operation operation, std::function<bool()> may_start) {
  if (const Position end = end_of(queue); end.operations > queue_depth) wait({end.queue, end.operations - queue_depth});
  const std::lock_guard lock(mutex_);
  check_device(queue.device);
  if (busy_.size() == busy_.capacity()) busy_.reserve(2 * busy_.size() + 1);
  queue.pending.push_back({std::move(operation), Clock::now() + start_delay, std::move(may_start)});
  if (queue.pending.size() > 1) return;
  queue.place_among_busy = busy_.size();
  busy_.push_back(queue.shared_from_this());
  work_arrived_.notify_one();
}

void Scheduler::note_idle(const Queue& queue) {
  busy_.back()->place_among_busy = queue.place_among_busy;
  std::swap(busy_[queue.place_among_busy], busy_.back());
  busy_.pop_back();
}

Scheduler::Position Scheduler::end_of(Queue& queue) {
  const std::lock_guard lock(mutex_);
  check_device(queue.device);
  return {queue.shared_from_this(), queue.finished + queue.pending.size()};
}

bool Scheduler::is_reached(const Position& position) {
  if (!position.queue) return true;
  const std::lock_guard lock(mutex_);
  check_device(position.queue->device);
  return position.queue->finished >= position.operations;
}

void Scheduler::wait(const Position& position) {
  if (is_reached(position)) return;
  std::unique_lock lock(mutex_);
  // Only what is waited for is hurried, so that a missing wait on another stream still shows.
  position.queue->awaited = std::max(position.queue->awaited, position.operations);
  work_arrived_.notify_one();
  const auto is_done = [&] { return position.queue->finished >= position.operations; };
  // The scheduler's thread watches too, but is held up by a kernel that never yields.
  while (!work_finished_.wait_for(lock, std::chrono::seconds(1), is_done)) watch_for_stall(lock);
  check_device(position.queue->device);
}

std::vector<Scheduler::Position> Scheduler::wait_for_device(int device, const std::vector<const void*>& also) {
  std::vector<Position> ends;
  const auto await = [&](const std::shared_ptr<Queue>& queue) {
    if (queue->device != device) return;
    queue->awaited = queue->finished + queue->pending.size();
    ends.push_back({queue, queue->awaited});
  };
  {
    const std::lock_guard lock(mutex_);
    check_device(device);
    std::ranges::for_each(busy_, await);
    for (const void* address : also)
      if (const auto entry = queues_.find(address); entry != queues_.end() && entry->second->pending.empty())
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
  for (const auto& queue : busy_) queue->awaited = queue->finished + queue->pending.size();
  work_arrived_.notify_one();
}

void Scheduler::serve() {
  const CountingScope on_device(Counting::off);
  const Unwatched outside_kernels;
  before_atomic = yield;
  FiberPool fibers;
  std::unique_lock lock(mutex_);
  while (const std::shared_ptr<Queue> queue = await_work(lock)) {
    const Operation& operation = queue->pending.front().operation;
    try {
      lock.unlock();
      const bool is_finished = operation(fibers);
      lock.lock();
      if (!is_finished) {
        watch_for_stall(lock);
        continue;
      }
      queue->pending.pop_front();
      ++queue->finished;
      ++operations_finished_;
      if (queue->pending.empty()) note_idle(*queue);
    } catch (const std::exception& error) {
      lock.lock();
      record_fault(queue->device, error.what());
    }
    work_finished_.notify_all();
  }
}

std::shared_ptr<Scheduler::Queue> Scheduler::await_work(std::unique_lock<std::mutex>& lock) {
  for (;;) {
    const Clock::time_point now = Clock::now();
    std::optional<Clock::time_point> next_due;
    std::shared_ptr<Queue> picked;
    unsigned weights = 0;
    const std::size_t first = busy_.size() > most_candidates ? random_() : 0;
    for (std::size_t k = 0; k < busy_.size() && (!picked || k < most_candidates); ++k) {
      const std::shared_ptr<Queue>& queue = busy_[(first + k) % busy_.size()];
      const auto& [operation, due, may_start] = queue->pending.front();
      if (may_start && !may_start()) continue;
      if (due > now && queue->awaited <= queue->finished && !is_stopping_)
        next_due = std::min(due, next_due.value_or(due));
      else {
        weights += queue->weight;
        if (random_() % weights < queue->weight) picked = queue;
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
    const std::shared_ptr<Queue> queue = busy_[k];
    if (queue->device != device) continue;
    queue->finished += queue->pending.size();
    queue->pending.clear();
    note_idle(*queue);
  }
}

void Scheduler::check_device(int device) const {
  if (const auto fault = faults_.find(device); fault != faults_.end())
    fail("a kernel faulted on Sim device ", device, ", which cannot be used again until it is reset: ", fault->second);
}

}  // namespace weft::impl::sim
