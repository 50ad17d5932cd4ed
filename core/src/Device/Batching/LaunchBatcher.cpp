#include <algorithm>
#include <iostream>
#include <utility>
#include <weft/Base/Fork.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Device/Batching/LaunchBatcher.hpp>
#include <weft/Process/KernelNames.hpp>

namespace weft::impl {

LaunchBatcher::LaunchBatcher(Driver& driver, std::chrono::microseconds patience)
    : driver_(driver), patience_(patience), chains_(driver), watcher_([this] { watch(); }) {}

LaunchBatcher::~LaunchBatcher() {
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  watcher_is_needed_.notify_one();
  watcher_.join();
  try {
    throw_failure();
  } catch (const std::exception& error) {
    std::cerr << error.what() << " (no call was left to throw this)\n";
  }
}

void LaunchBatcher::launch(DriverStream stream, const KernelCall& call, const std::type_info* functor,
                           bool is_awaited) {
  const std::lock_guard lock(mutex_);
  if (is_in_run_.load(std::memory_order_relaxed) && stream.handle == stream_.handle) {
    hold(call, functor, is_awaited);
  } else {
    submit();
    stream_ = stream;
    driver_.launch(stream, call.entry, call.shape, call.arguments);
  }
  is_in_run_.store(!is_awaited, std::memory_order_release);
  if (is_awaited) throw_failure();
}

void LaunchBatcher::hold(const KernelCall& call, const std::type_info* functor, bool is_last) {
  held_[held_count_].assign(call, functor);
  if (++held_count_ == most_held || is_last) submit();
  if (held_count_ != 1) return;
  ++batches_begun_;
  if (std::exchange(watcher_is_asleep_, false)) watcher_is_needed_.notify_one();
}

void LaunchBatcher::end_open_run() noexcept {
  if (is_forked()) return;
  const std::lock_guard lock(mutex_);
  submit();
  is_in_run_.store(false, std::memory_order_release);
}

void LaunchBatcher::submit() noexcept {
  const std::span<const HeldLaunch> launches(held_.data(), std::exchange(held_count_, 0));
  if (chains_.try_launch(stream_, launches)) return;
  for (const HeldLaunch& launch : launches) {
    try {
      launch_alone(launch);
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
      has_failed_ = true;
    }
  }
}

void LaunchBatcher::launch_alone(const HeldLaunch& launch) try {
  driver_.launch(stream_, launch.entry, launch.shape, launch.call().arguments);
} catch (const Error&) {
  rethrow_during("launching the held kernel",
                 launch.label.empty() && launch.functor != nullptr ? label_from_types(launch.functor) : launch.label);
}

void LaunchBatcher::report_failure() {
  if (!has_failed_.load(std::memory_order_acquire)) return;
  const std::lock_guard lock(mutex_);
  throw_failure();
}

void LaunchBatcher::throw_failure() {
  if (!failure_) return;
  has_failed_ = false;
  std::rethrow_exception(std::exchange(failure_, nullptr));
}

void LaunchBatcher::forget(DriverStream stream) noexcept {
  const std::lock_guard lock(mutex_);
  chains_.forget(stream);
}

void LaunchBatcher::forget_kernels() noexcept {
  const std::lock_guard lock(mutex_);
  chains_.forget_all();
}

// It polls while launches keep coming, since waking it would cost the launching thread more than a launch.
void LaunchBatcher::watch() noexcept {
  constexpr int quiet_looks_before_sleep = 100;
  std::unique_lock lock(mutex_);
  for (int quiet_looks = quiet_looks_before_sleep; !is_stopping_;) {
    watcher_is_asleep_ = quiet_looks >= quiet_looks_before_sleep && held_count_ == 0;
    watcher_is_needed_.wait(lock, [&] { return !watcher_is_asleep_ || is_stopping_; });
    const std::uint64_t batch = batches_begun_;
    watcher_is_needed_.wait_for(lock, patience_, [&] { return is_stopping_; });
    quiet_looks = batch == batches_begun_ ? std::min(quiet_looks + 1, quiet_looks_before_sleep) : 0;
    if (batch != batches_begun_ || held_count_ == 0) continue;
    quiet_looks = 0;
    driver_.start_watching(stream_.device);
    submit();
    is_in_run_.store(false, std::memory_order_release);
  }
}

}  // namespace weft::impl
