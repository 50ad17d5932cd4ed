#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <exception>
#include <thread>
#include <utility>
#include <vector>
#include <weft/Base/Fork.hpp>
#include <weft/Base/InKernel.hpp>
#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Graph/Recording.hpp>
#include <weft/Host/Internal/HostInternal.hpp>
#include <weft/Host/Internal/HostSlot.hpp>
#include <weft/Host/Internal/HostTokens.hpp>
#include <weft/Tools/Span.hpp>

namespace weft::impl {
namespace {

// Enough to even out uneven bodies, and few enough that taking a part costs little.
constexpr std::uint64_t dynamic_parts_per_thread = 64;
// Long parts meet at multiples of the grain, so that no two threads write to one cache line of an array, and vector
// loops start aligned. That lengthens a part by less than a sixteenth.
constexpr std::uint8_t grain_of_long_parts = 16;
constexpr std::uint64_t long_part = 256;
// It decides how a scan's sums are rounded. A part has several, since a processor's prefetching takes some
// microseconds to get going after each jump.
constexpr std::uint64_t scan_piece_size = 16384;

Partition cut(std::uint64_t begin, std::uint64_t count, std::uint64_t part_size, bool is_dynamic,
              std::uint8_t grain = 1) {
  part_size = std::max<std::uint64_t>(part_size, 1);
  return {begin, count, part_size, divide_up(count, part_size), is_dynamic, grain};
}

// Its address stands for an exception that there was no memory to keep.
char failure_without_memory;

// Call from a handler.
void record_failure(JobProgress& progress) noexcept {
  auto* const mine = new (std::nothrow) std::exception_ptr(std::current_exception());
  void* const failure = mine != nullptr ? static_cast<void*>(mine) : &failure_without_memory;
  void* none = nullptr;
  if (!std::atomic_ref(progress.failure).compare_exchange_strong(none, failure)) delete mine;
}

// Runs another job's parts, and times them.
struct TimedJob : HostJob {
  explicit TimedJob(HostJob& timed) : HostJob{timed}, inner(timed) { run_part = run_timed; }

  static void run_timed(HostJob& job, std::uint64_t part, std::uint64_t first, std::uint64_t last) {
    auto& self = static_cast<TimedJob&>(job);
    const Nanoseconds start = host_time();
    self.inner.run_part(self.inner, part, first, last);
    const auto time = static_cast<std::uint64_t>(host_time() - start);
    self.total += time;
    const std::uint64_t mine = time << part_bits | std::min(part, last_part);
    for (std::uint64_t seen = self.longest; seen < mine && !self.longest.compare_exchange_weak(seen, mine);) {
    }
  }

  ThreadLoad load(int threads) const {
    return {threads,
            partition.is_dynamic,
            static_cast<Nanoseconds>(total),
            static_cast<Nanoseconds>(longest >> part_bits),
            longest & last_part,
            partition.parts};
  }

  static constexpr std::uint64_t part_bits = 16, last_part = (1U << part_bits) - 1;
  HostJob& inner;
  std::atomic<std::uint64_t> total = 0, longest = 0;  // the latter with its part in the low bits
};

}  // namespace

std::uint64_t points_in_a_band() {
  // Five planes of doubles. Each jump to the next plane restarts the prefetching, so a band is no smaller than it must
  // be.
  static const long cache_bytes = std::max(sysconf(_SC_LEVEL2_CACHE_SIZE), 512L << 10);
  return static_cast<std::uint64_t>(cache_bytes) / (5 * sizeof(double));
}

HostBuffer::~HostBuffer() {
  if (data_ != nullptr) std::free(data_);
}

void* HostBuffer::reserve(std::size_t bytes, std::size_t alignment) {
  if (bytes <= bytes_) return data_;
  alignment = std::max(alignment, page_size);
  void* const data = bytes <= PTRDIFF_MAX ? std::aligned_alloc(alignment, round_up(bytes, alignment)) : nullptr;
  if (data == nullptr) fail<OutOfMemory>("out of Host memory: a kernel needs ", bytes, " bytes of scratch");
  std::free(std::exchange(data_, data));
  bytes_ = round_up(bytes, alignment);
  return data_;
}

void HostInternal::run_on_new_threads(HostJob& job) noexcept {
  const int threads = job.partition.together;
  std::vector<std::jthread> others;
  try {
    for (int thread = 1; thread < threads; ++thread) others.emplace_back(run_share, std::ref(job), thread, threads);
  } catch (...) {
    record_failure(*job.progress);
  }
  run_share(job, 0, threads);
}

void HostInternal::run_share(HostJob& job, int thread, int threads) noexcept {
  // The functor follows the job, and is in another core's cache: fetch the two at once.
  __builtin_prefetch(reinterpret_cast<const char*>(&job) + cache_line);
  if (const int together = job.partition.together; together > 1) [[unlikely]] {
    if (threads < together && thread == 0) run_on_new_threads(job);
    threads -= threads % together;
    if (thread >= threads) return;
  }
  const bool was_in_kernel = std::exchange(in_host_kernel, true);
  const HostSlotScope slot(thread);
  JobProgress& progress = *job.progress;
  const TokenScope tokens(progress);
  const Partition& partition = job.partition;
  const auto take = [&](std::uint64_t static_part) {
    return partition.is_dynamic ? __atomic_fetch_add(&progress.next_part, 1, __ATOMIC_RELAXED) : static_part;
  };
  try {
    if (partition.is_walked_by_job) job.run_part(job, thread, 0, threads);
    else
      for (std::uint64_t part = take(thread); part < partition.parts && !progress.has_failed();
           part = take(part + threads))
        job.run_part(job, part, partition.start_of(part), partition.start_of(part + 1));
  } catch (...) {
    record_failure(*job.progress);
  }
  in_host_kernel = was_in_kernel;
}

HostDispatch::HostDispatch(Internal& instance)
    : internal_(static_cast<HostInternal&>(instance)), is_nested_(in_host_kernel) {
  if (is_nested_) [[unlikely]]
    return;
  refuse_if_recording(instance, "this call");
  internal_.running_->begin_kernel();
  if (internal_.threads_ > 1) place_for_job_ = internal_.job_room_;
  progress_ = &internal_.progress_;
}

HostDispatch::~HostDispatch() {
  if (!is_nested_) internal_.running_->end_kernel();
}

Partition HostDispatch::split(std::uint64_t begin, std::uint64_t count, std::uint64_t chunk, bool is_dynamic,
                              bool keeps_partials, int threads_per_part) const {
  // Each division would hold up a launch, so the usual loop has one.
  auto threads = static_cast<std::uint64_t>(internal_.threads_);
  if (threads_per_part > 1) [[unlikely]]
    threads /= threads_per_part;
  is_dynamic = is_dynamic && threads > 1;
  if (is_dynamic && chunk > 0 && !keeps_partials) return cut(begin, count, chunk, true);
  const std::uint64_t even = divide_up(count, is_dynamic ? threads * dynamic_parts_per_thread : threads);
  if (chunk > 1) return cut(begin, count, std::max(even, round_up(even, chunk)), is_dynamic);
  const std::uint8_t grain = even >= long_part ? grain_of_long_parts : 1;
  if (!is_dynamic && even >= threads) return {begin, count, even, threads, false, grain};
  return cut(begin, count, even, is_dynamic, grain);
}

ScanCuts HostDispatch::split_for_scan(std::uint64_t begin, std::uint64_t count, std::uint64_t most_pieces) const {
  const auto threads = static_cast<std::uint64_t>(internal_.threads_);
  const std::uint64_t share = std::max<std::uint64_t>(divide_up(count, threads), 1);
  const std::uint64_t piece_size = threads == 1 ? share : std::min(share, scan_piece_size);
  // With few parts for each thread, longer ones would be shared out less evenly.
  const std::uint64_t pieces = std::clamp<std::uint64_t>(share / piece_size / 8, 1, most_pieces);
  Partition partition = cut(begin, count, pieces * piece_size, false);
  partition.is_walked_by_job = true;
  return {partition, piece_size};
}

void* HostDispatch::scratch(std::size_t bytes, std::size_t alignment) {
  return (is_nested_ || alignment > page_size ? own_scratch_ : internal_.scratch_).reserve(bytes, alignment);
}

void* HostDispatch::team_scratch(std::size_t bytes) {
  return (is_nested_ ? own_team_scratch_ : internal_.team_scratch_).reserve(bytes, page_size);
}

const Internal& HostDispatch::instance() const { return internal_; }

void HostDispatch::run_timed(HostJob& job) {
  TimedJob timed(job);
  internal_.run_on_threads(timed, timed);
  last_thread_load = timed.load(internal_.threads_);
}

void HostDispatch::run_parts(HostJob& job, HostJob& posted) {
  // Written only if need be, so that it stays shared. A forked child may find an exception of its parent's there.
  if (progress_->next_part != 0 || progress_->failure != nullptr) *progress_ = {};
  // After a fork, OpenMP's library would wait for the parent's threads.
  if (is_nested_ || job.partition.parts <= 1 || is_forked() || internal_.in_foreign_region())
    HostInternal::run_share(job, 0, 1);
  else if (wants_thread_loads && !job.partition.is_walked_by_job) [[unlikely]] run_timed(job);
  else internal_.run_on_threads(job, posted);
}

void HostDispatch::rethrow_failure() {
  void* const recorded = std::exchange(progress_->failure, nullptr);
  if (recorded == &failure_without_memory) throw std::bad_alloc();
  const std::unique_ptr<std::exception_ptr> failure(static_cast<std::exception_ptr*>(recorded));
  std::rethrow_exception(*failure);
}

}  // namespace weft::impl
