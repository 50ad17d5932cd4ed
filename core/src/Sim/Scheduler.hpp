#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <random>
#include <string>
#include <thread>
#include <weft/Runtime/Instance.hpp>
#include <weft/Sim/Fiber.hpp>

namespace weft::impl::sim {

// Runs the streams of all simulated devices on one thread of its own, taking turns among them at random. Work
// starts late, as on a GPU: when the host waits for something, or else after a delay.
class Scheduler {
 public:
  // Does some of its work and returns whether it is finished. If it throws, its device has faulted.
  using Operation = std::function<bool(FiberPool&)>;

  struct Queue;
  // A place in a queue: reached once everything queued before it is finished.
  struct Position {
    std::shared_ptr<Queue> queue;
    std::uint64_t operations = 0;
  };

  explicit Scheduler(std::uint32_t seed);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  // Finishes what is queued.
  ~Scheduler();

  Queue& create_queue(int device, Priority priority);
  void destroy(Queue& queue);
  // Throws Error if `address` is not that of a queue.
  int device_of(const void* address);
  void clear_fault(int device);

  // The rest throw Error once the device has faulted.
  void submit(Queue& queue, Operation operation);
  // These hold the queue's later work back: until the position is reached, or the call has returned on a thread of its
  // own.
  void order_after(Queue& queue, const Position& position);
  void call_on_host(Queue& queue, std::function<void()> call);
  Position end_of(Queue& queue);
  bool is_reached(const Position& position);
  void wait(const Position& position);
  // Returns the device's queues that had work, and those of them that are at the addresses in `also`.
  std::vector<Position> wait_for_device(int device, const std::vector<const void*>& also);
  // Starts what is queued without its delay. This one never throws.
  void hurry();

 private:
  using Clock = std::chrono::steady_clock;

  // `may_start` is called with the lock.
  void submit(Queue& queue, Operation operation, std::function<bool()> may_start);
  void serve();
  // A queue, picked at random, whose next operation may run; null when stopping with none left.
  std::shared_ptr<Queue> await_work(std::unique_lock<std::mutex>& lock);
  // Warns, once, if no thread of any kernel has ended for a long time.
  void watch_for_stall(std::unique_lock<std::mutex>& lock);
  void note_idle(const Queue& queue);
  void record_fault(int device, const std::string& what);
  void check_device(int device) const;

  std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::condition_variable work_finished_;
  std::map<const void*, std::shared_ptr<Queue>> queues_;  // that have not been destroyed
  std::vector<std::shared_ptr<Queue>> busy_;              // that have work
  std::uint64_t operations_finished_ = 0, progress_seen_ = 0;
  std::optional<Clock::time_point> stalled_since_;
  bool has_warned_of_stall_ = false;
  std::map<int, std::string> faults_;
  std::minstd_rand random_;
  bool is_stopping_ = false;
  int host_calls_running_ = 0;
  std::thread worker_;
};

}  // namespace weft::impl::sim
