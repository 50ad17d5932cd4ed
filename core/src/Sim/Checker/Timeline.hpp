// The order of kernels, copies and fills. Work is numbered as it is queued. One piece comes before another if they
// share a stream, if the second's stream waited for an event after the first, or if the host had learnt that the first
// was complete when it queued the second. What one host thread learns, all are taken to know.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace weft::impl::sim {

using WorkNumber = std::uint32_t;
inline constexpr WorkNumber never = ~WorkNumber{0};

// The work of a stream that is numbered below `end`.
struct StreamPrefix {
  const void* stream;
  WorkNumber end;
};
// The work that precedes something, at most one entry a stream.
using Past = std::vector<StreamPrefix>;

// All that is queued on the stream, and all that this waits for.
Past past_of(const void* stream);
// The stream's later work follows that.
void order_after(const void* stream, const Past& past);
// Those whose past has work that the host does not know to be complete. One may come twice.
std::vector<const void*> unsettled_streams();
void forget_stream(const void* stream);

// Lives from when it is queued until it has run.
class Work {
 public:
  // `name` is how reports refer to it.
  Work(const void* on_stream, std::string name);
  Work(const Work&) = delete;
  Work& operator=(const Work&) = delete;
  ~Work();

  // A quick test that holds for most earlier work.
  bool surely_follows(WorkNumber other) const { return other < all_known_below_; }
  bool is_ordered_with(WorkNumber other) const;

  const void* stream;
  WorkNumber number;
  Past awaited;  // on other streams

 private:
  WorkNumber all_known_below_;
};

std::string name_of_work(WorkNumber number);
std::string describe_unfinished_work();
WorkNumber next_work_number();
WorkNumber oldest_unfinished_work();

// A kernel with a memory fence may be handing data to one on another stream.
void note_memory_fence(WorkNumber number);
bool has_memory_fence(WorkNumber number);

// The host learns that the work below `end` is complete: on one stream, or with null on all.
void learn_complete(const void* stream, WorkNumber end);
void learn_complete(const Past& past);
bool host_knows_complete(WorkNumber number);
extern std::atomic<bool> host_knows_all_complete;

extern std::atomic<int> live_streams;
// Only the scheduler's thread changes it.
extern std::atomic<std::uint64_t> threads_ended;

// The checker learns of a launch when the driver gets it, so this comes before anything that changes what one may do.
void start_held_launches() noexcept;
// `hurry` makes queued work start at once.
void set_hurry(std::function<void()> hurry);
extern std::atomic<bool> has_unfinished_work;
// Runs the queued work, without the host learning anything. Gives up on work that stalls: it may wait for the host.
void run_queued_work();

}  // namespace weft::impl::sim
