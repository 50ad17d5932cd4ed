#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <utility>
#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Host/HostInternal.hpp>
#include <weft/Host/HostSlot.hpp>

namespace weft::impl {
namespace {

thread_local bool in_kernel = false;

// Enough to even out uneven bodies, and few enough that taking a part costs little.
constexpr std::uint64_t dynamic_parts_per_thread = 64;
// With two arrays of doubles this is half of a 512 KiB second-level cache.
constexpr std::uint64_t scan_part_size = 16384;
constexpr std::size_t scratch_alignment = 4096;

Partition cut(std::uint64_t begin, std::uint64_t count, std::uint64_t part_size, bool is_dynamic) {
  part_size = std::max<std::uint64_t>(part_size, 1);
  return {begin, count, part_size, divide_up(count, part_size), is_dynamic};
}

bool has_failed(const HostJob& job) { return __atomic_load_n(&job.failure, __ATOMIC_RELAXED) != nullptr; }

void* allocate_scratch(std::size_t bytes, std::size_t alignment) {
  void* const data = bytes <= PTRDIFF_MAX ? std::aligned_alloc(alignment, round_up(bytes, alignment)) : nullptr;
  if (data == nullptr) fail<OutOfMemory>("out of Host memory: a kernel needs ", bytes, " bytes of scratch");
  return data;
}

}  // namespace

bool await_turn(const HostJob& job, const std::uint64_t& turn, std::uint64_t part) {
  constexpr int spins_before_yielding = 4096;  // the thread ahead may have no core
  for (int spins = 0; __atomic_load_n(&turn, __ATOMIC_ACQUIRE) != part;) {
    if (has_failed(job)) return false;
    if (spins < spins_before_yielding) ++spins;
    else std::this_thread::yield();
  }
  return true;
}

bool HostInternal::is_nested() const { return in_kernel || in_foreign_region(); }

void HostInternal::wait() {
  // Each kernel is complete when its call returns, so only another thread's can be running.
  if (is_running_.load(std::memory_order_acquire) && !in_kernel) const std::lock_guard lock(running_);
}

void HostInternal::run_share(HostJob& job, int thread, int threads) noexcept {
  // The functor follows the job, and is in another core's cache: fetch the two at once.
  __builtin_prefetch(&job + 1);
  const bool was_in_kernel = std::exchange(in_kernel, true);
  const HostSlotScope slot(thread);
  const Partition partition = job.partition;
  const auto take = [&](std::uint64_t static_part) {
    return partition.is_dynamic ? __atomic_fetch_add(&job.next_part, 1, __ATOMIC_RELAXED) : static_part;
  };
  try {
    for (std::uint64_t part = take(thread); part < partition.parts && !has_failed(job); part = take(part + threads)) {
      const std::uint64_t offset = part * partition.part_size;
      const std::uint64_t first = partition.begin + offset;
      job.run_part(job, part, first, first + std::min(partition.part_size, partition.count - offset));
    }
  } catch (...) {
    auto* const mine = new (std::nothrow) std::exception_ptr(std::current_exception());
    void* none = nullptr;
    if (mine == nullptr) std::terminate();
    if (!std::atomic_ref(job.failure).compare_exchange_strong(none, mine)) delete mine;
  }
  in_kernel = was_in_kernel;
}

HostDispatch::HostDispatch(Instance& instance)
    : internal_(static_cast<HostInternal&>(instance)), is_nested_(internal_.is_nested()) {
  if (is_nested_) return;
  // The functor's copy constructor, destructor, join and final run under the lock too, and may fence or dispatch.
  in_kernel = true;
  internal_.running_.lock();
  internal_.is_running_.store(true, std::memory_order_relaxed);
}

HostDispatch::~HostDispatch() {
  if (own_scratch_ != nullptr) std::free(own_scratch_);
  if (is_nested_) return;
  internal_.is_running_.store(false, std::memory_order_release);
  internal_.running_.unlock();
  in_kernel = false;
}

Partition HostDispatch::split(std::uint64_t begin, std::uint64_t count, std::uint64_t chunk, bool is_dynamic,
                              bool keeps_partials) const {
  const auto threads = static_cast<std::uint64_t>(internal_.threads_);
  is_dynamic = is_dynamic && threads > 1;
  if (is_dynamic && chunk > 0 && !keeps_partials) return cut(begin, count, chunk, true);
  const std::uint64_t even = divide_up(count, is_dynamic ? threads * dynamic_parts_per_thread : threads);
  return cut(begin, count, chunk > 1 ? std::max(even, round_up(even, chunk)) : even, is_dynamic);
}

Partition HostDispatch::split_for_scan(std::uint64_t begin, std::uint64_t count) const {
  const auto threads = static_cast<std::uint64_t>(internal_.threads_);
  return cut(begin, count, threads == 1 ? count : std::min(divide_up(count, threads), scan_part_size), false);
}

void* HostDispatch::scratch(std::size_t bytes, std::size_t alignment) {
  if (is_nested_ || alignment > scratch_alignment) return own_scratch_ = allocate_scratch(bytes, alignment);
  if (bytes > internal_.scratch_bytes_) {
    internal_.scratch_.reset(allocate_scratch(bytes, scratch_alignment));
    internal_.scratch_bytes_ = round_up(bytes, scratch_alignment);
  }
  return internal_.scratch_.get();
}

void HostDispatch::run(HostJob& job) {
  if (is_nested_ || job.partition.parts <= 1) HostInternal::run_share(job, 0, 1);
  else internal_.run_on_threads(job);
  if (job.failure == nullptr) return;
  const std::unique_ptr<std::exception_ptr> failure(static_cast<std::exception_ptr*>(job.failure));
  std::rethrow_exception(*failure);
}

}  // namespace weft::impl
