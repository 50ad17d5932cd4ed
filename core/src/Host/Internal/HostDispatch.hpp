// How a loop template hands its work to a host Internal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <weft/Base/Integer.hpp>
#include <weft/Host/Internal/HostJob.hpp>
#include <weft/Process/Internal.hpp>

namespace weft::impl {

// A scan's parts are made of pieces, whose sums are joined in order. Only the pieces decide how a sum is rounded.
struct ScanCuts {
  struct Span {
    std::uint64_t first = 0, count = 0;
  };

  Partition partition;
  std::uint64_t piece_size;

  // 0 for a part past the last.
  std::uint64_t pieces_in(std::uint64_t part) const {
    if (part >= partition.parts) return 0;
    return divide_up(lesser(partition.part_size, partition.count - part * partition.part_size), piece_size);
  }

  Span span_of(std::uint64_t part, std::uint64_t piece) const {
    const std::uint64_t offset = part * partition.part_size + piece * piece_size;
    return {partition.begin + offset, lesser(piece_size, partition.count - offset)};
  }
};

// How many points of each plane of a box to take at a time, so that several planes of several arrays fit a core's
// cache.
std::uint64_t points_in_a_band();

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

// Destroys a job's copy, if there is one. As a member template it would draw a warning about visibility under nvcc.
template <class Job>
struct PostedJob {
  Job* copy;

  [[gnu::always_inline]] ~PostedJob() {
    if (copy != nullptr) copy->~Job();
  }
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
  // Parts small enough that the second pass over one finds it in a cache.
  ScanCuts split_for_scan(std::uint64_t begin, std::uint64_t count, std::uint64_t most_pieces) const;

  // Uninitialised, and valid until this is destroyed. Call each at most once.
  void* scratch(std::size_t bytes, std::size_t alignment);
  void* team_scratch(std::size_t bytes);

  const Internal& instance() const;
  JobProgress& progress() const { return *progress_; }

  // Runs every part. If any throws, so does this.
  [[gnu::always_inline]] void run(HostJob& job) {
    job.progress = progress_;
    run(job, job);
  }

  // The same, for a job that its parts only read. If it is small, the other threads get a copy, on cache lines that
  // only jobs use: a line that another core has read is slow for the caller to use, even to read again. The copy also
  // writes each line at one go. With calls between the writes, it would pass between the cores twice.
  template <class Job>
  [[gnu::always_inline]] void run_constant(Job& job) {
    if constexpr (sizeof(Job) <= job_room && alignof(Job) <= cache_line && std::is_nothrow_copy_constructible_v<Job>) {
      job.progress = progress_;
      const PostedJob<Job> posted{place_for_job_ != nullptr ? ::new (place_for_job_) Job(job) : nullptr};
      run(job, posted.copy != nullptr ? *posted.copy : job);
    } else {
      run(job);
    }
  }

  static constexpr std::size_t job_room = 512;

 private:
  [[gnu::always_inline]] void run(HostJob& job, HostJob& posted) {
    run_parts(job, posted);
    if (progress_->failure != nullptr) [[unlikely]]
      rethrow_failure();
  }
  // It ends in a jump to the threads' library. That makes a system call, after which the processor mispredicts the
  // return of every call that was open.
  void run_parts(HostJob& job, HostJob& posted);
  [[gnu::noinline]] void run_timed(HostJob& job);
  [[noreturn, gnu::cold]] void rethrow_failure();

  HostInternal& internal_;
  bool is_nested_;
  void* place_for_job_ = nullptr;  // null inside a kernel, and on an instance of one thread
  JobProgress own_progress_;
  JobProgress* progress_ = &own_progress_;
  HostBuffer own_scratch_, own_team_scratch_;
};

}  // namespace weft::impl
