// How a loop template hands its work to a host Internal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <weft/Process/Internal.hpp>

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
  int together = 1;         // each run of this many parts is on different threads, at the same time

  // The end of the range, for the part after the last.
  std::uint64_t start_of(std::uint64_t part) const {
    if (part == 0) return begin;
    return part == parts ? begin + count : (begin + part * part_size) & ~std::uint64_t{grain - 1U};
  }
};

// A scan's parts are made of pieces, whose sums are joined in order. Only the pieces decide how a sum is rounded.
struct ScanCuts {
  static constexpr std::uint64_t most_pieces = 4;  // in a part

  Partition partition;
  std::uint64_t piece_size;
};

// How many points of each plane of a box to take at a time, so that several planes of several arrays fit a core's
// cache.
std::uint64_t points_in_a_band();

// A loop. Each thread runs its parts in rising order, so a part may wait for an earlier one.
struct alignas(cache_line) HostJob {
  using RunPart = void (*)(HostJob& job, std::uint64_t part, std::uint64_t first, std::uint64_t last);

  HostJob(RunPart run, const Partition& cut) : run_part(run), partition(cut) {}

  RunPart run_part;
  Partition partition;
  std::uint64_t next_part = 0;
  void* failure = nullptr;  // set once a part has thrown; the parts not yet begun are then skipped
};

inline bool has_failed(const HostJob& job) { return __atomic_load_n(&job.failure, __ATOMIC_RELAXED) != nullptr; }

// Waits until `turn` is `part`. Returns false if the job failed first.
bool await_turn(const HostJob& job, const std::uint64_t& turn, std::uint64_t part);

// How many threads are asleep in `await_turn`.
extern int turn_sleepers;
[[gnu::cold]] void wake_for_turn(const std::uint64_t& turn) noexcept;

inline void pass_turn(std::uint64_t& turn, std::uint64_t part) {
  __atomic_store_n(&turn, part, __ATOMIC_RELEASE);
  if (__atomic_load_n(&turn_sleepers, __ATOMIC_RELAXED) > 0) [[unlikely]]
    wake_for_turn(turn);
}

// Memory that only grows, and loses its contents when it does.
class HostBuffer {
 public:
  HostBuffer() = default;
  HostBuffer(const HostBuffer&) = delete;
  HostBuffer& operator=(const HostBuffer&) = delete;
  ~HostBuffer();

  // Aligned to a page, or to `alignment` if that is more and this is the first call.
  void* reserve(std::size_t bytes, std::size_t alignment);

 private:
  void* data_ = nullptr;
  std::size_t bytes_ = 0;
};

class HostInternal;

// The use of an Internal for one kernel. Kernels on an instance run one at a time, except that a dispatch from inside
// a kernel takes no lock and runs on the calling thread.
class HostDispatch {
 public:
  explicit HostDispatch(Internal& instance);
  HostDispatch(const HostDispatch&) = delete;
  HostDispatch& operator=(const HostDispatch&) = delete;
  ~HostDispatch();

  // Cuts depend on the instance's thread count alone, never on how many threads are granted, so results repeat.
  // Parts are multiples of `chunk`, unless it is 0. A dynamic cut that `keeps_partials` has a bounded number of them.
  Partition split(std::uint64_t begin, std::uint64_t count, std::uint64_t chunk, bool is_dynamic, bool keeps_partials,
                  int threads_per_part = 1) const;
  // Parts small enough that the second pass over one finds it in the cache.
  ScanCuts split_for_scan(std::uint64_t begin, std::uint64_t count) const;

  // Uninitialised, and valid until this is destroyed. Call each at most once.
  void* scratch(std::size_t bytes, std::size_t alignment);
  void* team_scratch(std::size_t bytes);

  // `job_room` bytes on cache lines that only jobs use, or null inside a kernel.
  static constexpr std::size_t job_room = 512;
  void* place_for_job() const { return place_for_job_; }

  const Internal& instance() const;

  // Runs every part. If any throws, so does this.
  void run(HostJob& job);

 private:
  [[gnu::noinline]] void run_timed(HostJob& job);

  HostInternal& internal_;
  bool is_nested_;
  void* place_for_job_ = nullptr;
  HostBuffer own_scratch_, own_team_scratch_;
};

// A job, off the stack if it is small. Other cores read it, so on the stack each later call would have to take those
// cache lines back, and the next kernel would take them once more.
template <class Job>
class PlacedJob {
 public:
  template <class... Arguments>
  explicit PlacedJob(HostDispatch& dispatch, Arguments&&... arguments)
      : job_(::new(fits && dispatch.place_for_job() != nullptr ? dispatch.place_for_job() : own_room_)
                 Job(static_cast<Arguments&&>(arguments)...)) {}
  PlacedJob(const PlacedJob&) = delete;
  PlacedJob& operator=(const PlacedJob&) = delete;
  ~PlacedJob() { job_->~Job(); }

  Job& operator*() const { return *job_; }
  Job* operator->() const { return job_; }

 private:
  static constexpr bool fits = sizeof(Job) <= HostDispatch::job_room && alignof(Job) == cache_line;

  alignas(Job) unsigned char own_room_[sizeof(Job)];
  Job* job_;
};

}  // namespace weft::impl
