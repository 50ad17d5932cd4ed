#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <utility>
#include <weft/Base/Fork.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Gpu/Internal/ProcessExit.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft::impl {
namespace {

constinit PlatformRecord* exiting_platform = nullptr;
constinit std::atomic<bool> have_libraries_shut_down = false;

// The wait is bounded, since a program may be exiting because a kernel will never end.
void finish_queued_work() noexcept try {
  constexpr std::chrono::seconds patience(10);
  if (!is_initialized() || is_forked() || in_host_callback()) return;
  Driver& driver = exiting_platform->driver();
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (const DriverStream stream : exiting_platform->streams().all()) {
    for (; !driver.is_idle(stream); std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
      if (std::chrono::steady_clock::now() < deadline) continue;
      std::fprintf(stderr, "weft: the program is exiting, and work on %s is still running; it is abandoned\n",
                   driver.name());
      return;
    }
    driver.wait(stream);  // which prints what its kernels have written
  }
  exiting_platform->streams().report_held_launches();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s (at exit)\n", error.what());
}

}  // namespace

void finish_work_at_exit(PlatformRecord& platform) {
  if (std::exchange(exiting_platform, &platform) == nullptr) std::atexit(finish_queued_work);
}

void watch_for_exit() {
  std::atexit([] { have_libraries_shut_down = true; });
}

bool libraries_are_shut_down() noexcept { return have_libraries_shut_down; }

}  // namespace weft::impl
