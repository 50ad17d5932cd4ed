#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <mutex>
#include <weft/Base/InKernel.hpp>
#include <weft/Host/Internal/KernelLock.hpp>

namespace weft::impl {

class OpenStream;

// What a fence of a host instance waits for. A fence of everything visits only those that have a stream, or have been
// used since the last one, so idle instances cost it nothing.
class HostWork {
 public:
  static std::shared_ptr<HostWork> make();
  HostWork() = default;
  HostWork(const HostWork&) = delete;
  HostWork& operator=(const HostWork&) = delete;
  ~HostWork();

  // For one that its back end waits for by itself.
  void leave_to_backend();
  static void wait_for_others() {
    if (has_listed_.load(std::memory_order_acquire)) wait_for_listed();
  }

  // Around a kernel, which runs on the caller's thread. It takes its turn after the stream's work and others' kernels.
  void begin_kernel() {
    if (stream_.load(std::memory_order_acquire) != nullptr) [[unlikely]]
      finish_stream();
    // The functor's copy constructor, destructor, join and final run under the lock too, and may fence or dispatch.
    in_host_kernel = true;
    kernel_.lock();
    if (!is_listed_.load(std::memory_order_relaxed)) [[unlikely]]
      enlist();
  }
  void end_kernel() noexcept {
    kernel_.unlock();
    in_host_kernel = false;
  }

  // The instance's stream, from `make_queue` on first use.
  template <class MakeStream>
  OpenStream& open_stream(const MakeStream& make_stream) {
    std::call_once(stream_is_made_, [&] {
      stream_ = make_stream();
      enlist();
    });
    return *stream_;
  }

  void wait() {
    if (stream_.load(std::memory_order_acquire) != nullptr || kernel_.is_held()) wait_if_busy();
  }

 private:
  struct Lists;
  using List = std::list<std::weak_ptr<HostWork>>;

  // Out of line, so that the usual fence saves no registers.
  [[gnu::noinline]] static void wait_for_listed();
  [[gnu::noinline]] void wait_if_busy();
  void finish_stream() const;
  [[gnu::noinline]] void enlist() noexcept;
  void unlist_if_idle() noexcept;
  // With the lists' mutex.
  void move_to(List& list) noexcept;

  static std::atomic<bool> has_listed_;

  KernelLock kernel_;
  std::atomic<bool> is_listed_ = false;
  std::atomic<OpenStream*> stream_ = nullptr;
  std::once_flag stream_is_made_;
  // Its entry moves from list to list, so that a dispatch allocates nothing.
  List::iterator entry_;
  List* holder_ = nullptr;
};

}  // namespace weft::impl
