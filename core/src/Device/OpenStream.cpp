#include <algorithm>
#include <chrono>
#include <iostream>
#include <thread>
#include <utility>
#include <weft/Base/Message.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Process/Deadlock.hpp>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Utility/Diagnostics.hpp>

namespace weft::impl {
namespace {
constinit thread_local bool runs_callback = false;
}

bool in_host_callback() noexcept { return runs_callback; }

void refuse_in_callback(std::string_view action) {
  if (runs_callback) fail(action, " is not allowed in a stream's callback");
}

OpenStream::OpenStream(DeviceContext& device, const Internal& owner, DriverStream stream, bool owns_stream,
                       Priority priority) try
    : DeviceObject(device, "a stream"),
      owner_(owner),
      stream_(stream),
      owns_stream_(owns_stream),
      runs_work_(!owner.is_capturing()),
      is_private_(runs_work_),
      priority_(priority) {
  if (!runs_work_) return;
  device.streams().add(owner, stream);
  counted_.emplace(device);
} catch (...) {
  if (owns_stream) device.driver().destroy(stream);
}

void OpenStream::throw_closed() const {
  refuse_if_forked("a stream");
  fail("a stream of ", driver().name(), " was used after its device was closed");
}

void OpenStream::launch(const KernelCall& call, const std::type_info* functor, bool is_awaited) {
  LaunchBatcher* const batcher = device().streams().batcher.get();
  if (batcher == nullptr || !runs_work_ || !is_private())
    return driver().launch(stream(), call.entry, call.shape, call.arguments);
  require_open();
  batcher->launch(stream_, call, functor, is_awaited);
}

void OpenStream::finish() const {
  refuse_in_callback("waiting");
  driver().wait(stream());
  device().streams().report_held_launches();
}

void OpenStream::finish_regardless() const noexcept {
  if (is_open() && !runs_callback && !is_forked()) wait_until_idle();
}

void OpenStream::wait_until_idle() const noexcept {
  if (!runs_work_) return;
  device().streams().start_held_launches();
  // The first may only report a kernel's exception, and that is no reason to wait for other streams.
  for (int attempt = 0; attempt < 2; ++attempt) {
    try {
      return driver().wait(stream_);
    } catch (const std::exception& error) {
      if (!driver().keeps_faults()) std::cerr << error.what() << " (no call was left to throw this)\n";
    }
  }
  device().streams().wait_regardless();
}

void OpenStream::Callback::run() noexcept {
  runs_callback = true;
  try {
    ticket.function.front()();
  } catch (...) {
    failure = std::current_exception();
  }
  runs_callback = false;
  // What it owns may be this queue, whose release waits for `has_run`.
  SpentCallbacks::hand_in(ticket);
  has_run.store(true, std::memory_order_release);
}

bool OpenStream::forget_finished_callbacks() noexcept {
  const std::lock_guard lock(callbacks_mutex_);
  for (; !callbacks_.empty() && callbacks_.front().has_run.load(std::memory_order_acquire); callbacks_.pop_front())
    if (!first_failure_) first_failure_ = callbacks_.front().failure;
  return callbacks_.empty();
}

void OpenStream::call_back(std::function<void()> function) {
  spent_->destroy();
  forget_finished_callbacks();
  std::list<Callback> added;
  Callback& callback = added.emplace_back(spent_->issue(std::move(function)));
  // Under the lock, so that the list has the stream's order.
  const std::lock_guard lock(callbacks_mutex_);
  spent_->expect();
  try {
    driver().call_back(stream(), callback);
  } catch (...) {
    SpentCallbacks::hand_in(callback.ticket);
    throw;
  }
  callbacks_.splice(callbacks_.end(), added);
}

void OpenStream::report_callbacks() {
  spent_->destroy();
  forget_finished_callbacks();
  const std::lock_guard lock(callbacks_mutex_);
  if (first_failure_) std::rethrow_exception(std::exchange(first_failure_, nullptr));
}

// No call of the program's shows this wait, and the callback may be waiting for what the program was to do next.
void OpenStream::await_callbacks_aloud() noexcept try {
  using namespace std::chrono_literals;
  constexpr int seconds_before_warning = 5, seconds_of_proof = 3;
  auto next_second = std::chrono::steady_clock::now() + 1s;
  int seconds = 0, seconds_blocked = 0;
  for (auto nap = 10us; !forget_finished_callbacks(); nap = std::min<decltype(nap)>(nap + nap / 4, 10ms)) {
    std::this_thread::sleep_for(nap);
    if (std::chrono::steady_clock::now() < next_second) continue;
    next_second = std::chrono::steady_clock::now() + 1s;
    if (driver().is_idle(stream_)) return;
    const std::string finding = concatenate("a stream of ", driver().name(), " is being destroyed",
                                            std::uncaught_exceptions() > 0 ? " while an exception propagates" : "",
                                            ", and waits for a callback");
    // Only a program that is failing anyway is ended: a signal could yet wake a thread.
    seconds_blocked = std::uncaught_exceptions() > 0 && all_other_threads_are_blocked() ? seconds_blocked + 1 : 0;
    if (seconds_blocked == seconds_of_proof)
      abort_on_host(concatenate("weft: ", finding, " that cannot return, since every thread is blocked. Let the ",
                                "callback end before the stream's last handle goes")
                        .c_str());
    if (++seconds == seconds_before_warning) warn(finding + " that has not returned");
  }
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the wait that follows meets the fault too
}

void OpenStream::release() noexcept {
  await_callbacks_aloud();
  wait_until_idle();
  release_buffers();
  device().streams().remove(owner_);
  counted_.reset();
  driver().retire(stream_);
  if (owns_stream_) driver().destroy(stream_);

  // After a fault nothing tells whether the driver may yet run the others.
  if (!forget_finished_callbacks()) static_cast<void>(new (std::nothrow) std::list(std::move(callbacks_)));
  try {
    if (first_failure_) std::rethrow_exception(first_failure_);
  } catch (const std::exception& error) {
    std::cerr << "weft: a callback failed, and its stream was never synchronised: " << error.what() << '\n';
  } catch (...) {
    std::cerr << "weft: a callback failed, and its stream was never synchronised\n";
  }
  spent_->destroy();
}

}  // namespace weft::impl
