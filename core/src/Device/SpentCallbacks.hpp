#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

namespace weft::impl {

// The functions of one stream's callbacks that have run. They may own anything, that stream included, so the driver's
// thread does not destroy them; nor can they be left to the stream's next use, which may never come.
class SpentCallbacks : public std::enable_shared_from_this<SpentCallbacks> {
 public:
  // A callback's function, with the room to hand it in, so that the driver's thread allocates nothing.
  struct Ticket {
    std::list<std::function<void()>> function;
    std::list<std::shared_ptr<SpentCallbacks>> listing;
  };

  Ticket issue(std::function<void()> function);
  // Around the time in which the driver has the callback.
  void expect() noexcept;
  static void hand_in(Ticket& ticket) noexcept;

  // Both also wait for another thread that is destroying some of theirs.
  void destroy() noexcept;
  // Those of every stream whose callbacks have all run. In a callback it does nothing.
  static void destroy_all() noexcept {
    if (has_listed_streams_.load(std::memory_order_acquire)) destroy_listed();
  }

 private:
  using List = std::list<std::shared_ptr<SpentCallbacks>>;
  struct Shared;

  [[gnu::noinline]] static void destroy_listed() noexcept;

  static std::atomic<bool> has_listed_streams_;  // spares a fence the mutex
  std::recursive_mutex destroying_;
  // The rest is guarded by one mutex for all streams.
  std::list<std::function<void()>> functions_;
  std::size_t expected_ = 0;
  bool is_listed_ = false;
  List::iterator listing_;
};

}  // namespace weft::impl
