#include <sys/resource.h>
#include <unistd.h>

#include <utility>
#include <weft/Base/Message.hpp>
#include <weft/Device/HostDriver/Worker.hpp>

namespace weft::impl {

Worker::Worker(Priority priority) : thread_(&Worker::serve, this, priority) {}

void Worker::stop() noexcept {
  {
    const std::lock_guard lock(mutex_);
    if (std::exchange(is_stopping_, true)) return;
  }
  task_arrived_.notify_one();
  thread_.join();
}

void Worker::submit(std::function<void()> task) {
  {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
  }
  task_arrived_.notify_one();
}

std::uint64_t Worker::end() {
  const std::lock_guard lock(mutex_);
  return finished_ + tasks_.size();
}

bool Worker::has_reached(std::uint64_t place) {
  const std::lock_guard lock(mutex_);
  return finished_ >= place;
}

void Worker::wait(std::uint64_t place) {
  std::unique_lock lock(mutex_);
  task_finished_.wait(lock, [&] { return finished_ >= place; });
}

void Worker::report_failure() {
  const std::lock_guard lock(mutex_);
  if (const auto failure = std::exchange(failure_, std::nullopt)) fail(*failure);
}

void Worker::serve(Priority priority) {
  // A thread can lower its own priority without privileges, but not raise it.
  if (priority == Priority::low) setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + 10);
  for (std::unique_lock lock(mutex_);;) {
    task_arrived_.wait(lock, [&] { return is_stopping_ || !tasks_.empty(); });
    if (tasks_.empty()) return;
    std::function<void()> task = std::move(tasks_.front());
    lock.unlock();
    std::optional<std::string> failure;
    try {
      std::exchange(task, nullptr)();
    } catch (const std::exception& error) {
      failure = error.what();
    }
    lock.lock();
    if (!failure_) failure_ = std::move(failure);
    tasks_.pop_front();
    ++finished_;
    task_finished_.notify_all();
  }
}

}  // namespace weft::impl
