#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>
#include <weft/Device/CachingAllocator.hpp>
#include <weft/Device/Driver.hpp>

namespace weft::impl {

// The streams of all instances, on all devices: any of them may still be using a block that is freed.
class StreamSet {
 public:
  explicit StreamSet(Driver& driver) : driver_(driver) {}
  StreamSet(const StreamSet&) = delete;
  StreamSet& operator=(const StreamSet&) = delete;
  ~StreamSet() { close(); }

  // Destroys the spare events.
  void close() noexcept;

  void add(Instance& owner, Stream stream);
  void remove(const Instance& owner) noexcept;
  std::vector<Instance*> owners();

  // Null if every stream is idle.
  std::unique_ptr<PendingWork> pending_work() noexcept;
  // Waits for every device that has a stream here.
  void wait_for_devices();

 private:
  class BusyStreams;

  struct OwnedStream {
    Instance* owner;
    Stream stream;
  };

  std::optional<int> device_after(int device);
  void wait_regardless() noexcept;
  Event take_event(int device);
  void give_back(Event event) noexcept;

  Driver& driver_;
  std::recursive_mutex mutex_;
  std::vector<OwnedStream> streams_;
  std::map<int, std::vector<Event>> spare_events_;
};

}  // namespace weft::impl
