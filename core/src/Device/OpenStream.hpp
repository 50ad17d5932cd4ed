#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <weft/Base/Fork.hpp>
#include <weft/Device/DeviceContext.hpp>
#include <weft/Device/SpentCallbacks.hpp>
#include <weft/Process/PlatformStartup.hpp>

namespace weft::impl {

// Whether this thread is running a stream's callback.
bool in_host_callback() noexcept;

// The driver's stream behind an instance, and its callbacks.
class OpenStream : public DeviceObject {
 public:
  // Unless `owner` is capturing, blocks that are freed are held back until the stream is done with them. If this
  // throws, it has destroyed a stream that it was to own.
  OpenStream(DeviceContext& device, const Internal& owner, DriverStream stream, bool owns_stream, Priority priority);
  virtual ~OpenStream() { close(); }

  Driver& driver() const { return device().driver(); }
  // Held launches start first, so ask again for each use and do not keep it.
  DriverStream stream() const {
    require_open();
    device().streams().start_held_launches();
    return stream_;
  }
  // Whether only Weft queues work on it. Otherwise launches are not held, since other work would overtake them; and do
  // not overlap, since some libraries' kernels read before they wait. A capturing stream starts without this.
  bool is_private() const { return is_private_.load(std::memory_order_relaxed); }
  void set_private(bool is_private) { is_private_ = is_private; }
  // For the program, which may use it at any time.
  DriverStream hand_out() {
    set_private(false);
    return stream();
  }
  // `functor` may be null. A launch that `is_awaited` is with the driver on return.
  void launch(const KernelCall& call, const std::type_info* functor, bool is_awaited);
  Priority priority() const { return priority_; }
  StreamFlags flags() const { return flags_ ? *flags_ : driver().flags_of(stream()); }
  // For its maker, who knows them.
  void note_flags(StreamFlags made_with) { flags_ = made_with; }

  void finish() const;
  // For a caller that is about to give up memory that the work uses, and has no way to report another failure.
  void finish_regardless() const noexcept;

  // The function is destroyed by a later call on this queue, by a fence of everything, or as a stream is made.
  void call_back(std::function<void()> function);
  // Throws what a callback has thrown since the last time, if one has.
  void report_callbacks();

 protected:
  // Completes the work.
  void release() noexcept override;
  // Called in between, once the work is done and while the stream is still there.
  virtual void release_buffers() noexcept {}

 private:
  struct Callback final : HostCallback {
    explicit Callback(SpentCallbacks::Ticket issued) : ticket(std::move(issued)) {}
    void run() noexcept override;

    SpentCallbacks::Ticket ticket;
    std::exception_ptr failure;
    std::atomic<bool> has_run = false;
  };

  void require_open() const {
    if (!is_open() || is_forked()) [[unlikely]]
      throw_closed();
  }
  [[noreturn]] void throw_closed() const;
  void wait_until_idle() const noexcept;
  // Returns whether none is left.
  bool forget_finished_callbacks() noexcept;
  void await_callbacks_aloud() noexcept;

  const Internal& owner_;
  DriverStream stream_;
  bool owns_stream_;
  bool runs_work_;  // rather than capturing it
  std::atomic<bool> is_private_;
  std::optional<CountedStream> counted_;
  Priority priority_;
  std::optional<StreamFlags> flags_;
  std::mutex callbacks_mutex_;
  std::list<Callback> callbacks_;
  const std::shared_ptr<SpentCallbacks> spent_ = std::make_shared<SpentCallbacks>();
  std::exception_ptr first_failure_;
};

}  // namespace weft::impl
