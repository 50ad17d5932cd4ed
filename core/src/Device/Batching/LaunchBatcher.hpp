#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <weft/Device/Batching/ChainCache.hpp>

namespace weft::impl {

// Holds a stream's launches back, so that those of a repeating run can go to the driver as one. A run is the launches
// between two uses of any stream; its first goes at once, to keep the device busy meanwhile.
class LaunchBatcher {
 public:
  static constexpr std::size_t most_held = 16;
  static constexpr std::chrono::microseconds default_patience{500};

  // A thread of its own starts what has been held for between one and two times `patience`.
  explicit LaunchBatcher(Driver& driver, std::chrono::microseconds patience = default_patience);
  LaunchBatcher(const LaunchBatcher&) = delete;
  LaunchBatcher& operator=(const LaunchBatcher&) = delete;
  ~LaunchBatcher();

  // One that `is_awaited` ends the run, and throws as `report_failure` does: no other thread can take its error.
  void launch(DriverStream stream, const KernelCall& call, const std::type_info* functor, bool is_awaited);
  // Gives the driver what is held. A launch that fails is kept for `report_failure`.
  void end_run() noexcept {
    if (is_in_run_.load(std::memory_order_acquire)) end_open_run();
  }
  // Throws, once, the error of the first held launch that failed. It names the kernel.
  void report_failure();

  // The stream is about to be destroyed.
  void forget(DriverStream stream) noexcept;
  // A library has been loaded, whose kernels may have the addresses of one that was unloaded.
  void forget_kernels() noexcept;

 private:
  void end_open_run() noexcept;
  void hold(const KernelCall& call, const std::type_info* functor, bool is_last);
  void submit() noexcept;
  void throw_failure();
  void launch_alone(const HeldLaunch& launch);
  void watch() noexcept;

  Driver& driver_;
  const std::chrono::microseconds patience_;
  std::mutex mutex_;
  std::atomic<bool> is_in_run_ = false, has_failed_ = false;
  DriverStream stream_;
  std::array<HeldLaunch, most_held> held_;
  std::size_t held_count_ = 0;
  std::uint64_t batches_begun_ = 0;
  ChainCache chains_;
  std::exception_ptr failure_;
  std::condition_variable watcher_is_needed_;
  bool watcher_is_asleep_ = false, is_stopping_ = false;
  std::thread watcher_;
};

}  // namespace weft::impl
