// How the threads of a kernel wait for each other. One that has a core to itself spins and yields, which ends the wait
// soonest. Beside a busy process each yield would cost it a whole time slice, so there it sleeps until it is woken.
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <chrono>
#include <climits>
#include <thread>
#include <weft/Host/Internal/HostJob.hpp>

namespace weft::impl {

alignas(cache_line) constinit int turn_sleepers = 0;

namespace {

using TurnClock = std::chrono::steady_clock;

constinit thread_local TurnClock::time_point core_is_shared_until;

const std::uint32_t* low_half(const std::uint64_t& word) {
  return reinterpret_cast<const std::uint32_t*>(&word) + (std::endian::native == std::endian::big ? 1 : 0);
}

// The sleep is short, since no one wakes it when the job fails, and `pass_turn` has no fence.
void sleep_while(const std::uint64_t& turn, std::uint64_t seen) {
  constexpr timespec longest{0, 2'000'000};
  ++std::atomic_ref(turn_sleepers);
  syscall(SYS_futex, low_half(turn), FUTEX_WAIT_PRIVATE, static_cast<std::uint32_t>(seen), &longest);
  --std::atomic_ref(turn_sleepers);
}

[[gnu::noinline]] void give_way(const std::uint64_t& turn, std::uint64_t seen) {
  constexpr std::chrono::microseconds least_time_slice(500);
  constexpr TurnClock::duration longest_memory = std::chrono::milliseconds(200);
  const auto before = TurnClock::now();
  if (before < core_is_shared_until) return sleep_while(turn, seen);
  std::this_thread::yield();
  // The next yield, which finds out whether the core is still shared, then wastes a fiftieth of the time.
  if (const auto lost = TurnClock::now() - before; lost > least_time_slice)
    core_is_shared_until = before + std::min(50 * lost, longest_memory);
}

}  // namespace

bool await_turn(const JobProgress& progress, const std::uint64_t& turn, std::uint64_t part) {
  constexpr int spins_before_giving_way = 4096;
  for (int spins = 0;;) {
    const std::uint64_t seen = __atomic_load_n(&turn, __ATOMIC_ACQUIRE);
    if (seen == part) return true;
    if (progress.has_failed()) return false;
    if (spins < spins_before_giving_way) ++spins;
    else give_way(turn, seen);
  }
}

void wake_for_turn(const std::uint64_t& turn) noexcept {
  syscall(SYS_futex, low_half(turn), FUTEX_WAKE_PRIVATE, INT_MAX);
}

}  // namespace weft::impl
