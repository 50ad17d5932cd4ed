#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <vector>
#include <weft/Device/Allocator/CachingAllocator.hpp>
#include <weft/Device/Batching/LaunchBatcher.hpp>
#include <weft/Device/Driver.hpp>

namespace weft::impl {

// The streams of all of a platform's instances, on all its devices: any of them may still be using a block that is
// freed.
class StreamSet {
 public:
  explicit StreamSet(Driver& driver) : driver_(driver) {}
  StreamSet(const StreamSet&) = delete;
  StreamSet& operator=(const StreamSet&) = delete;
  ~StreamSet() { close(); }

  // Destroys the spare events.
  void close() noexcept;

  void add(const Internal& owner, DriverStream stream);
  // The stream must be idle.
  void remove(const Internal& owner) noexcept;

  // Null unless launches are batched. Set it while there is no stream.
  std::unique_ptr<LaunchBatcher> batcher;
  // Whatever uses a stream, or asks about one, calls this first. The functions below do.
  void start_held_launches() const noexcept {
    if (batcher) batcher->end_run();
  }
  // After a wait, throws if one of them could not be launched.
  void report_held_launches() const {
    if (batcher) batcher->report_failure();
  }

  std::vector<DriverStream> all();
  // Null if every stream is known to be idle.
  std::unique_ptr<PendingWork> pending_work() noexcept;
  // Calls `action` and returns true if no stream has work or is capturing, so that a vendor's call which waits for the
  // device waits for nothing of Weft's.
  bool try_while_idle(const std::function<void()>& action) noexcept;
  // How many operations of Weft's have work on streams that are not listed here.
  std::atomic<int> unlisted_work = 0;
  // Waits for the work that is queued now. Unlike `wait_for_device`, it may be called during a capture.
  void wait_for_queued_work() noexcept {
    if (const auto pending = ask_each_stream()) pending->wait();
  }
  // For when the driver fails under a caller that cannot throw. A device that cannot even be waited for has faulted: it
  // runs nothing more, and the next call reports it.
  void wait_regardless() noexcept;
  // Waits for every device that has a stream here.
  void wait_for_devices();
  void wait_for_device(int device);
  // Vendors forbid waiting for a device while one of its streams is capturing, so those two calls wait for this lock.
  std::unique_lock<std::shared_mutex> hold_off_device_waits() { return std::unique_lock(capture_mutex_); }
  // For a vendor's call that waits for a device by itself. If this thread is capturing, the call is made when the
  // graph lets go of what it has captured; otherwise now, once no other thread is.
  void call_outside_captures(std::function<void()> call);

 private:
  class BusyStreams;
  struct Batch;
  class BatchedFree;

  struct OwnedStream {
    DriverStream stream;
    std::shared_ptr<void> lifetime = std::make_shared<char>();
  };

  std::unique_ptr<PendingWork> ask_each_stream() noexcept;
  std::optional<int> device_after(int device);
  DriverEvent take_event(int device);
  void give_back(DriverEvent event) noexcept;

  Driver& driver_;
  std::shared_mutex capture_mutex_;
  std::atomic<bool> has_had_streams_ = false;  // spares the host's allocator the mutex
  std::recursive_mutex mutex_;
  std::map<const Internal*, OwnedStream> streams_;
  std::map<int, std::size_t> streams_by_device_;
  std::weak_ptr<Batch> open_batch_;
  std::map<int, std::vector<DriverEvent>> spare_events_;
};

}  // namespace weft::impl
