#include <algorithm>
#include <atomic>
#include <bit>
#include <chrono>
#include <cstring>
#include <span>
#include <utility>
#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Sim/Grid.hpp>
#include <weft/Sim/Review/Review.hpp>
#include <weft/Sim/Review/ThreadReview.hpp>

namespace weft::impl::sim {

enum class State : std::uint8_t { ready, yielded, at_exchange, at_barrier, ended };

struct Thread {
  ThreadIdentity identity{};
  Grid* grid = nullptr;
  Warp* warp = nullptr;
  State state = State::ended;
  std::unique_ptr<Fiber> fiber;  // null until it starts
  // On its stack, where the kernel may read.
  const ThreadIdentity* own_identity = nullptr;
  ThreadWatch* watch = nullptr;

  // Of the exchange that it is at.
  std::uint64_t group = 0;
  std::uint64_t word = 0;
  int source_lane = 0;
  Exchanged exchanged{};
};

struct Warp {
  Block* block = nullptr;
  std::span<Thread> threads;

  std::size_t count(State state) const {
    return static_cast<std::size_t>(std::ranges::count(threads, state, &Thread::state));
  }

  // Completes each exchange that its whole group has reached, and returns whether there was one.
  bool exchange() const {
    std::uint64_t waiting = 0;
    for (std::size_t lane = 0; lane < threads.size(); ++lane)
      if (threads[lane].state == State::at_exchange) waiting |= std::uint64_t{1} << lane;

    bool any = false;
    while (waiting != 0) {
      const std::uint64_t group = threads[std::countr_zero(waiting)].group;
      std::uint64_t present = 0, votes = 0;
      for (std::uint64_t rest = group & waiting; rest != 0; rest &= rest - 1) {
        const Thread& thread = threads[std::countr_zero(rest)];
        if (thread.group == group) present |= rest & -rest;
        if (thread.word != 0) votes |= rest & -rest;
      }
      waiting &= ~present;
      if (present != group) continue;
      for (std::uint64_t rest = group; rest != 0; rest &= rest - 1) {
        Thread& thread = threads[std::countr_zero(rest)];
        const bool has_source = (group >> thread.source_lane & 1) != 0;
        thread.exchanged = {has_source ? threads[thread.source_lane].word : poison * 0x0101010101010101U, votes};
        thread.state = State::ready;
      }
      any = true;
    }
    return any;
  }

  void wake(State state) const {
    for (Thread& thread : threads)
      if (thread.state == state) thread.state = State::ready;
  }
};

struct Block {
  std::vector<Thread> threads;
  std::vector<Warp> warps;
  std::vector<unsigned char> shared_memory;
  std::size_t at_barrier = 0;
  std::size_t ended = 0;
  BlockWatch watch;
};

namespace {

thread_local Thread* current = nullptr;

void suspend(State state) {
  current->state = state;
  current->watch->pause();
  current->fiber->suspend();
  current->watch->resume();
}

}  // namespace

const ThreadIdentity& this_thread() { return *current->own_identity; }

void barrier() {
  ++current->warp->block->at_barrier;
  suspend(State::at_barrier);
}

Exchanged exchange(std::uint64_t word, int source_lane, std::uint64_t group) {
  const int lanes = current->identity.lanes;
  current->group = group & ~std::uint64_t{0} >> (64 - lanes);
  if ((current->group >> (current->identity.thread & (lanes - 1)) & 1) == 0) {
    current->watch->pause();
    fail("thread ", current->identity.thread, " is not among the lanes that it waits for");
  }
  current->word = word;
  current->source_lane = source_lane & (lanes - 1);
  current->watch->exchange(current->group);
  suspend(State::at_exchange);
  current->watch->exchange(current->group);
  return current->exchanged;
}

void yield() { suspend(State::yielded); }

void fence(bool is_for_host) {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  current->watch->fence();
  if (is_for_host) {
    const Unwatched unwatched;
    const Work& work = current->watch->launch.work;
    learn_complete(work.stream, work.number + 1);
    learn_complete(work.awaited);
  }
  yield();
}

namespace {

std::atomic<std::size_t> threads_under_way = 0;
// Warps' turns since a thread ended or a kernel started. Only the scheduler's thread uses it.
constinit std::size_t idle_turns = 0;

// Each thread may need a stack, so kernels wait while four full devices are under way. But those may be waiting for a
// later one, for which a real GPU would have room. So once no thread has ended for some seconds, one more starts each
// time that every warp has had some 64 turns.
bool admit(std::size_t threads) {
  constexpr std::chrono::seconds patience(5);
  static constinit std::uint64_t ended_when_seen = 0;
  static constinit std::chrono::steady_clock::time_point stalled_since;
  const auto now = std::chrono::steady_clock::now();
  const bool has_room = threads_under_way + threads <= most_fibers_under_way();
  if (std::exchange(ended_when_seen, threads_ended) != threads_ended || has_room) stalled_since = now;
  if (!has_room && (now - stalled_since < patience || idle_turns < 2 * threads_under_way)) return false;
  idle_turns = 0;
  threads_under_way += threads;
  return true;
}

}  // namespace

Grid::Grid(const void* stream, const Kernel& kernel, const LaunchShape& shape, const KernelArguments& arguments,
           const DeviceLimits& limits, std::uint32_t seed)
    : kernel_(kernel),
      shape_(shape),
      lanes_(limits.lanes),
      resident_blocks_(std::min(shape.blocks, limits.resident_blocks(shape.threads))),
      random_(seed),
      body_offset_(round_up(arguments.kernel.bytes, memory_alignment)),
      watch_(stream, kernel_name(arguments.label), shape.blocks),
      review_(begin_review(arguments.label, watch_, shape, lanes_)) {
  std::memcpy(arguments_.bytes, arguments.kernel.data, arguments.kernel.bytes);
  std::memcpy(arguments_.bytes + body_offset_, arguments.body.data, arguments.body.bytes);
}

Grid::~Grid() { threads_under_way -= admitted_threads_; }

bool Grid::advance(FiberPool& fibers, int steps) {
  if (admitted_threads_ == 0) {
    const std::size_t wanted = std::size_t{resident_blocks_} * shape_.threads;
    if (!admit(wanted)) return false;
    admitted_threads_ = wanted;
  }
  while (blocks_.size() < resident_blocks_) start_next_block(*blocks_.emplace_back(std::make_unique<Block>()));
  for (; steps > 0 && !runnable_.empty(); --steps) {
    std::swap(runnable_[random_() % runnable_.size()], runnable_.back());
    Warp& warp = *runnable_.back();
    runnable_.pop_back();
    ++idle_turns;
    run_warp(warp, fibers);
  }
  if (runnable_.empty() && blocks_ended_ < shape_.blocks) report_deadlock();
  if (blocks_ended_ < shape_.blocks) return false;
  if (review_) end_review(*review_);
  return true;
}

void Grid::start_next_block(Block& block) {
  const auto threads = static_cast<std::size_t>(shape_.threads);
  const auto lanes = static_cast<std::size_t>(lanes_);
  block.threads.resize(threads);
  block.warps.resize(divide_up(threads, lanes));
  block.shared_memory.resize(shape_.shared_bytes + BlockWatch::margin);
  std::fill_n(block.shared_memory.begin(), shape_.shared_bytes, poison);
  block.watch.start(blocks_started_, threads, block.shared_memory.data(), shape_.shared_bytes);
  block.ended = 0;
  for (std::size_t first = 0; first < threads; first += lanes) {
    Warp& warp = block.warps[first / lanes];
    warp.block = &block;
    warp.threads = std::span(block.threads).subspan(first, std::min(lanes, threads - first));
    runnable_.push_back(&warp);
  }
  int number = 0;
  for (Warp& warp : block.warps) {
    for (Thread& thread : warp.threads) {
      thread.identity = {lanes_, number++, blocks_started_, block.shared_memory.data()};
      thread.grid = this;
      thread.warp = &warp;
      thread.state = State::ready;
    }
  }
  ++blocks_started_;
}

void Grid::run_warp(Warp& warp, FiberPool& fibers) {
  const auto lanes = static_cast<std::size_t>(lanes_);
  for (;;) {
    // An odd step visits every lane, since their number is a power of two.
    const std::size_t step = random_() | 1;
    std::size_t lane = random_();
    for (std::size_t visited = 0; visited < lanes; ++visited) {
      lane = (lane + step) & (lanes - 1);
      if (lane < warp.threads.size() && warp.threads[lane].state == State::ready)
        run_thread(warp.threads[lane], fibers);
    }
    if (!warp.exchange()) break;
  }

  Block& block = *warp.block;
  if (warp.count(State::yielded) > 0) {
    warp.wake(State::yielded);
    runnable_.push_back(&warp);
  } else if (block.at_barrier == block.threads.size()) {
    block.at_barrier = 0;
    block.watch.pass_barrier(watch_);
    for (Warp& waiting : block.warps) {
      waiting.wake(State::at_barrier);
      runnable_.push_back(&waiting);
    }
  } else if (block.ended == block.threads.size()) {
    ++blocks_ended_;
    if (blocks_started_ < shape_.blocks) start_next_block(block);
  }
}

void Grid::run_thread(Thread& thread, FiberPool& fibers) {
  current = &thread;
  if (thread.fiber) {
    thread.fiber->resume();
  } else {
    thread.fiber = fibers.take();
    thread.fiber->start(thread_main, &thread);
  }
  if (thread.state != State::ended) return;
  fibers.give_back(std::move(thread.fiber));
  ++thread.warp->block->ended;
  idle_turns = 0;
  threads_ended.store(threads_ended.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  if (fault_) throw Error(*fault_);
}

void Grid::thread_main(void* context) {
  Thread& thread = *static_cast<Thread*>(context);
  Grid& grid = *thread.grid;
  const ThreadIdentity identity = thread.identity;
  ThreadWatch watch(grid.watch_, thread.warp->block->watch, identity.thread, identity.lanes);
  watch.stack = address_of(thread.fiber->stack().data());
  watch.stack_bytes = thread.fiber->stack().size();
  watch.arguments = address_of(&grid.arguments_);
  watch.argument_bytes = sizeof grid.arguments_;
  thread.own_identity = &identity;
  thread.watch = &watch;
  std::optional<ThreadReview> review;
  try {
    if (grid.review_) watch.review = &review.emplace(*grid.review_, watch);
    watch.resume();
    grid.kernel_.run(grid.arguments_.bytes, grid.arguments_.bytes + grid.body_offset_);
    watch.pause();
    if (review) review->end(watch);
  } catch (const std::exception& error) {
    watch.pause();
    grid.fault_ = error.what();
  } catch (const Fiber::Ending&) {
    throw;
  } catch (...) {
    watch.pause();
    grid.fault_ = "it threw something that is not a std::exception";
  }
  thread.state = State::ended;
}

void Grid::report_deadlock() const {
  const auto stuck =
      std::ranges::find_if(blocks_, [](const auto& block) { return block->ended < block->threads.size(); });
  const Block& block = **stuck;
  const std::string finding =
      concatenate("in block ", block.threads[0].identity.block, " of ", name_of_work(watch_.work.number), ", ",
                  block.at_barrier, " of ", block.threads.size(), " threads wait at a barrier, ", block.ended,
                  " have ended and ", block.threads.size() - block.at_barrier - block.ended, " wait for other lanes");
  if (!is_on(Check::barrier)) fail(finding);
  report(Check::barrier, finding,
         "every thread of a team must reach each team_barrier(), nested reduction and nested scan: move it out of\n"
         "        the branch, single() or nested loop, and return only after it");
}

}  // namespace weft::impl::sim
