#include <atomic>
#include <utility>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Device/SpentCallbacks.hpp>

namespace weft::impl {
namespace {
constinit thread_local bool destroys_callbacks = false;
}  // namespace

constinit std::atomic<bool> SpentCallbacks::has_listed_streams_ = false;

struct SpentCallbacks::Shared {
  std::mutex mutex;
  List listed;

  static Shared& get();
};

SpentCallbacks::Shared& SpentCallbacks::Shared::get() {
  static NeverDestroyed<Shared> one;
  return *one;
}

SpentCallbacks::Ticket SpentCallbacks::issue(std::function<void()> function) {
  Ticket ticket{{}, {shared_from_this()}};
  ticket.function.push_back(std::move(function));
  return ticket;
}

void SpentCallbacks::expect() noexcept {
  const std::lock_guard lock(Shared::get().mutex);
  ++expected_;
}

void SpentCallbacks::hand_in(Ticket& ticket) noexcept {
  auto& [mutex, listed] = Shared::get();
  const std::lock_guard lock(mutex);
  SpentCallbacks& spent = *ticket.listing.front();
  spent.functions_.splice(spent.functions_.end(), ticket.function);
  if (--spent.expected_ > 0 || std::exchange(spent.is_listed_, true)) return;
  spent.listing_ = ticket.listing.begin();
  listed.splice(listed.end(), ticket.listing);
  has_listed_streams_ = true;
}

void SpentCallbacks::destroy() noexcept {
  const auto kept_alive = shared_from_this();
  // A function's destructor may come back here, and must not then wait for a thread that is doing the same.
  std::unique_lock turn(destroying_, std::defer_lock);
  if (!destroys_callbacks) turn.lock();
  else if (!turn.try_lock()) return;

  auto& [mutex, listed] = Shared::get();
  std::unique_lock lock(mutex);
  const bool was_destroying = std::exchange(destroys_callbacks, true);
  while (!functions_.empty()) {
    auto taken = std::exchange(functions_, {});
    lock.unlock();
    taken.clear();
    lock.lock();
  }
  destroys_callbacks = was_destroying;
  if (std::exchange(is_listed_, false)) listed.erase(listing_);
  has_listed_streams_ = !listed.empty();
}

void SpentCallbacks::destroy_listed() noexcept {
  if (destroys_callbacks || in_host_callback()) return;
  auto& [mutex, listed] = Shared::get();
  std::unique_lock lock(mutex);
  // Others may keep joining the list, at its end.
  for (std::size_t left = listed.size(); left > 0 && !listed.empty(); --left) {
    const auto oldest = listed.front();
    lock.unlock();
    oldest->destroy();
    lock.lock();
  }
}

}  // namespace weft::impl
