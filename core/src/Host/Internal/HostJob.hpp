// A loop as the host's threads see it, and how they wait for each other in one.
#pragma once

#include <cstddef>
#include <cstdint>

namespace weft::impl {

inline constexpr std::size_t cache_line = 64;
inline constexpr std::size_t page_size = 4096;

// [begin, begin + count) cut into `parts` pieces of `part_size` indices, give or take a grain; the last may be shorter.
struct Partition {
  std::uint64_t begin = 0;
  std::uint64_t count = 0;
  std::uint64_t part_size = 1;
  std::uint64_t parts = 0;
  bool is_dynamic = false;  // free threads take the next part; otherwise thread t takes t, t + threads, and so on
  std::uint8_t grain = 1;   // each cut between two parts moves down to a multiple of this power of two
  // Each thread has one call, `run_part(job, thread, 0, threads)`, and goes through its parts by itself.
  bool is_walked_by_job = false;
  int together = 1;  // each run of this many parts is on different threads, at the same time

  // The end of the range, for the part after the last.
  std::uint64_t start_of(std::uint64_t part) const {
    if (part == 0) return begin;
    return part == parts ? begin + count : (begin + part * part_size) & ~std::uint64_t{grain - 1U};
  }
};

// What the threads of a job change. In a loop with a fixed schedule they only read it, so it stays in all their caches.
struct JobProgress {
  std::uint64_t next_part = 0;
  void* failure = nullptr;  // set once a part has thrown; the parts not yet begun are then skipped

  bool has_failed() const { return __atomic_load_n(&failure, __ATOMIC_RELAXED) != nullptr; }
};

// A loop. Each thread runs its parts in rising order, so a part may wait for an earlier one.
struct HostJob {
  using RunPart = void (*)(HostJob& job, std::uint64_t part, std::uint64_t first, std::uint64_t last);

  HostJob(RunPart run, const Partition& cut) : run_part(run), partition(cut) {}

  RunPart run_part;
  Partition partition;
  JobProgress* progress = nullptr;  // set when it is run
};

// Waits until `turn` is `part`. Returns false if the job failed first.
bool await_turn(const JobProgress& progress, const std::uint64_t& turn, std::uint64_t part);

// How many threads are asleep in `await_turn`.
extern int turn_sleepers;
[[gnu::cold]] void wake_for_turn(const std::uint64_t& turn) noexcept;

inline void pass_turn(std::uint64_t& turn, std::uint64_t part) {
  __atomic_store_n(&turn, part, __ATOMIC_RELEASE);
  if (__atomic_load_n(&turn_sleepers, __ATOMIC_RELAXED) > 0) [[unlikely]]
    wake_for_turn(turn);
}

}  // namespace weft::impl
