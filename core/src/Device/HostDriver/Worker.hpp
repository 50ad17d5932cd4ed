#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <weft/Process/Internal.hpp>

namespace weft::impl {

// A stream of the Host driver: a thread that runs tasks in order.
class Worker {
 public:
  explicit Worker(Priority priority);
  ~Worker() { stop(); }

  // Completes the tasks. Places can still be asked about afterwards.
  void stop() noexcept;

  void submit(std::function<void()> task);
  // A place is a count of tasks.
  std::uint64_t end();
  bool has_reached(std::uint64_t place);
  void wait(std::uint64_t place);
  // Throws Error, once, if a task has thrown. Later tasks run all the same.
  void report_failure();

 private:
  void serve(Priority priority);

  std::mutex mutex_;
  std::condition_variable task_arrived_, task_finished_;
  std::deque<std::function<void()>> tasks_;  // with the one that is running
  std::uint64_t finished_ = 0;
  std::optional<std::string> failure_;
  bool is_stopping_ = false;
  std::thread thread_;
};

}  // namespace weft::impl
