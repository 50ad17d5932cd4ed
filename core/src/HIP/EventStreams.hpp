#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <utility>
#include <weft/Device/Driver.hpp>

namespace weft::impl {

// Which stream each event was last recorded on. ROCm reads that stream whenever the event is asked about or waited for,
// even if it has been destroyed.
class EventStreams {
 public:
  // After the event has been recorded.
  void note(DriverEvent event, DriverStream stream) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<Life>& life = of_stream_[key_of(stream)];
    if (!life) life = std::make_shared<Life>();
    of_event_[event.handle] = life;
  }

  void forget(DriverEvent event) noexcept {
    const std::lock_guard lock(mutex_);
    of_event_.erase(event.handle);
  }

  // The stream is not retired during the call. If it has been, the event has happened, and the call is not made.
  template <class Call>
  void unless_retired(DriverEvent event, const Call& call) {
    const std::shared_ptr<Life> life = life_of(event);
    if (!life) return call();
    const std::shared_lock lock(life->mutex);
    if (!life->has_ended) call();
  }

  // `finish` waits for the stream, if any event has been recorded on it: another instance may share it.
  template <class Finish>
  void retire(DriverStream stream, const Finish& finish) noexcept {
    const std::shared_ptr<Life> life = take(stream);
    if (!life) return;
    finish();
    const std::lock_guard lock(life->mutex);
    life->has_ended = true;
  }

 private:
  struct Life {
    std::shared_mutex mutex;
    bool has_ended = false;
  };
  // Every device has a null stream.
  using StreamKey = std::pair<int, void*>;

  static StreamKey key_of(DriverStream stream) { return {stream.device, stream.handle}; }

  std::shared_ptr<Life> life_of(DriverEvent event) {
    const std::lock_guard lock(mutex_);
    const auto known = of_event_.find(event.handle);
    return known != of_event_.end() ? known->second : nullptr;
  }

  std::shared_ptr<Life> take(DriverStream stream) {
    const std::lock_guard lock(mutex_);
    const auto entry = of_stream_.extract(key_of(stream));
    return entry ? entry.mapped() : nullptr;
  }

  std::mutex mutex_;
  std::map<StreamKey, std::shared_ptr<Life>> of_stream_;
  std::map<void*, std::shared_ptr<Life>> of_event_;
};

}  // namespace weft::impl
