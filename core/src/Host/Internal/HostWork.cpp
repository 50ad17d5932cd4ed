#include <vector>
#include <weft/Base/Fork.hpp>
#include <weft/Base/InKernel.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Host/Internal/HostWork.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft::impl {

struct HostWork::Lists {
  std::mutex mutex;
  List idle, maybe_busy, of_backends;

  static Lists& get();
  static std::mutex& guard() { return get().mutex; }

  // The threads that were running kernels and streams are the parent's.
  static void forget_work() {
    for (const List* list : {&get().idle, &get().maybe_busy, &get().of_backends})
      for (const auto& entry : *list)
        if (const auto work = entry.lock()) {
          work->kernel_.reset();
          if (const OpenStream* const stream = work->stream_.exchange(nullptr)) abandon(stream);
        }
  }
};

HostWork::Lists& HostWork::Lists::get() {
  static NeverDestroyed<Lists> one;
  return *one;
}

constinit std::atomic<bool> HostWork::has_listed_ = false;

std::shared_ptr<HostWork> HostWork::make() {
  [[maybe_unused]] static const bool outlives_forks =
      hold_across_forks<Lists::guard>() && call_around_forks(nullptr, nullptr, Lists::forget_work);
  auto work = std::make_shared<HostWork>();
  const std::lock_guard lock(Lists::guard());
  List& idle = Lists::get().idle;
  work->entry_ = idle.emplace(idle.begin(), work);
  work->holder_ = &idle;
  return work;
}

HostWork::~HostWork() {
  delete stream_.load();
  const std::lock_guard lock(Lists::guard());
  if (holder_ != nullptr) holder_->erase(entry_);
  has_listed_.store(!Lists::get().maybe_busy.empty(), std::memory_order_release);
}

void HostWork::move_to(List& list) noexcept {
  list.splice(list.begin(), *holder_, entry_);
  holder_ = &list;
  is_listed_.store(&list != &Lists::get().idle, std::memory_order_relaxed);
  has_listed_.store(!Lists::get().maybe_busy.empty(), std::memory_order_release);
}

void HostWork::leave_to_backend() {
  const std::lock_guard lock(Lists::guard());
  move_to(Lists::get().of_backends);
}

void HostWork::enlist() noexcept {
  const std::lock_guard lock(Lists::guard());
  if (holder_ == &Lists::get().idle) move_to(Lists::get().maybe_busy);
}

// A stream may get work at any time.
void HostWork::unlist_if_idle() noexcept {
  const std::unique_lock no_kernel(kernel_, std::try_to_lock);
  const std::lock_guard lock(Lists::guard());
  if (no_kernel && stream_ == nullptr) move_to(Lists::get().idle);
}

void HostWork::wait_for_listed() {
  if (in_host_kernel) return;
  // From a copy, since a kernel that is waited for may use another instance.
  std::unique_lock lock(Lists::guard());
  const std::vector listed(Lists::get().maybe_busy.begin(), Lists::get().maybe_busy.end());
  lock.unlock();
  for (const auto& entry : listed)
    if (const auto work = entry.lock()) {
      work->wait();
      work->unlist_if_idle();
    }
}

void HostWork::finish_stream() const {
  if (const OpenStream* const stream = stream_.load(std::memory_order_acquire)) stream->finish();
}

void HostWork::wait_if_busy() {
  if (in_host_kernel) return;
  finish_stream();
  // Each kernel is complete when its call returns, so only another thread's can be running.
  if (!kernel_.is_held()) return;
  kernel_.lock();
  kernel_.unlock();
}

}  // namespace weft::impl
