#include <weft/Base/Message.hpp>
#include <weft/Memory/BitCopy.hpp>
#include <weft/Sim/Checker/Numbers.hpp>
#include <weft/Sim/Checker/Races.hpp>
#include <weft/Sim/Checker/Unwritten.hpp>
#include <weft/Sim/Checker/Watch.hpp>
#include <weft/Sim/Review/ThreadReview.hpp>

namespace weft::impl::sim {
namespace {
thread_local int copies_under_way = 0;
constinit std::atomic<int> copies_of_all_threads = 0;
}  // namespace

[[gnu::tls_model("initial-exec")]] constinit thread_local Watching watching;

void copy_begun() noexcept {
  start_held_launches();
  ++copies_under_way;
  ++copies_of_all_threads;
}

void copy_ended() noexcept {
  start_held_launches();
  --copies_under_way;
  --copies_of_all_threads;
}

bool is_copying() { return copies_under_way > 0; }

bool is_any_copying() { return copies_of_all_threads > 0; }

void kernel_failing() noexcept { watching.thread = nullptr; }

std::string kernel_name(std::string_view label) {
  if (label == copy_label) return "a deep_copy";
  return label.empty() ? "an unlabelled kernel" : "the kernel \"" + std::string(label) + '"';
}

LaunchWatch::LaunchWatch(const void* stream, std::string name, std::uint32_t blocks)
    : work(stream, std::move(name)),
      only_copies(is_copying()),
      host_stack(address_of(__builtin_frame_address(0))),
      last_fence_by_block(blocks) {}

void BlockWatch::start(std::uint32_t block_number, std::size_t threads, const void* shared_memory, std::size_t bytes) {
  number = block_number;
  shared = address_of(shared_memory);
  shared_bytes = bytes;
  written.reset(shared, is_on(Check::unwritten) ? bytes : 0);
  scratch_views.clear();
  last_barrier = last_atomic = last_atomic_before_barrier = 0;
  last_exchange_by_thread.assign(threads, 0);
}

void BlockWatch::pass_barrier(LaunchWatch& launch) {
  last_barrier = launch.tick();
  last_atomic_before_barrier = last_atomic;
}

const ArrayFacts* BlockWatch::scratch_view_at(Address address) const {
  const auto after = scratch_views.upper_bound(address);
  if (after == scratch_views.begin() || !std::prev(after)->second.contains(address)) return nullptr;
  return &std::prev(after)->second;
}

void scratch_taken(const void* data, std::size_t bytes, const Shape& shape, ElementType type) {
  ThreadWatch* const thread = watching.thread;
  if (thread == nullptr || bytes == 0) return;
  if (data == nullptr) {
    thread->refused_scratch_bytes = bytes;
    return;
  }
  const Unwatched unwatched;
  ArrayFacts& view = thread->block.scratch_views[address_of(data)];
  if (view.bytes == bytes && view.type.bytes == type.bytes) return;
  view = {address_of(data), bytes, "a scratch View", shape, type};
}

void ThreadWatch::resume() {
  watching.thread = this;
  if (review != nullptr) review->start_clock();
}

void ThreadWatch::pause() {
  watching.thread = nullptr;
  if (review != nullptr) review->stop_clock();
  if (racing.read.bytes != 0) report_racing_read(*this, 0);
  if (last_write.bytes != 0) judge_last_write(*this);
  if (number_write.write.bytes != 0) judge_number(*this);
  if (unwritten.has_begun) judge_unwritten_read(*this);
}

void ThreadWatch::exchange(std::uint64_t group) {
  partners |= group;
  block.last_exchange_by_thread[number] = launch.tick();
  // Another lane may pass on what an atomic told it.
  last_atomic = block.last_atomic;
}

void ThreadWatch::atomic() { last_atomic = block.last_atomic = launch.tick(); }

void ThreadWatch::fence() {
  const Unwatched unwatched;
  launch.last_fence_by_block[block.number] = launch.tick();
  if (!has_fenced) note_memory_fence(launch.work.number);
  has_fenced = true;
}

std::string ThreadWatch::name() const {
  return name_of_work(work) + (lanes == 0 ? "" : concatenate(" (block ", block.number, ", thread ", number, ')'));
}

}  // namespace weft::impl::sim
