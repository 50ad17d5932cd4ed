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
#include <weft/Process/Internal.hpp>
#include <weft/Sim/Fiber.hpp>

namespace weft::impl::sim {

struct SimStream;

// Runs the streams of all simulated devices on one thread of its own, taking turns among them at random. Work
// starts late, as on a GPU: when the host waits for something, or else after a delay.
class Scheduler {
 public:
  // Does some of its work and returns whether it is finished. If it throws, its device has faulted.
  using Operation = std::function<bool(FiberPool&)>;

  // A place in a stream: reached once everything queued before it is finished.
  struct Position {
    std::shared_ptr<SimStream> stream;
    std::uint64_t operations = 0;
  };

  explicit Scheduler(std::uint32_t seed);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  // Finishes what is queued.
  ~Scheduler();

  SimStream& create_stream(int device, Priority priority);
  void destroy(SimStream& stream);
  // Throws Error if `address` is not that of a stream.
  int device_of(const void* address);
  void clear_fault(int device);

  // The rest throw Error once the device has faulted.
  void submit(SimStream& stream, Operation operation);
  // These hold the stream's later work back: until the position is reached, or the call has returned on a thread of its
  // own.
  void order_after(SimStream& stream, const Position& position);
  void call_on_host(SimStream& stream, std::function<void()> call);
  Position end_of(SimStream& stream);
  bool is_reached(const Position& position);
  void wait(const Position& position);
  // Returns the device's streams that had work, and those of them that are at the addresses in `also`.
  std::vector<Position> wait_for_device(int device, const std::vector<const void*>& also);
  // Starts what is queued without its delay. This one never throws.
  void hurry();

 private:
  using Clock = std::chrono::steady_clock;

  // `may_start` is called with the lock.
  void submit(SimStream& stream, Operation operation, std::function<bool()> may_start);
  void serve();
  // A stream, picked at random, whose next operation may run; null when stopping with none left.
  std::shared_ptr<SimStream> await_work(std::unique_lock<std::mutex>& lock);
  // Warns, once, if no thread of any kernel has ended for a long time.
  void watch_for_stall(std::unique_lock<std::mutex>& lock);
  void note_idle(const SimStream& stream);
  void record_fault(int device, const std::string& what);
  void check_device(int device) const;

  std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::condition_variable work_finished_;
  std::map<const void*, std::shared_ptr<SimStream>> streams_;  // that have not been destroyed
  std::vector<std::shared_ptr<SimStream>> busy_;               // that have work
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
