// What the checker keeps for a running launch, block and thread. Grid tells these of barriers and exchanges.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>
#include <weft/Sim/Checker/Array.hpp>
#include <weft/Sim/Checker/Shadow.hpp>
#include <weft/Sim/Checker/Timeline.hpp>

namespace weft::impl::sim {

// Advances at each barrier, exchange, fence and atomic of a launch.
using Time = std::uint32_t;
inline constexpr Time end_of_time = ~Time{0};

struct LaunchWatch {
  // For the thread that launches.
  LaunchWatch(const void* stream, std::string name, std::uint32_t blocks);

  Time tick() { return now += now < end_of_time ? 1 : 0; }

  Work work;
  bool only_copies;
  Address host_stack;
  Time now = 1;
  std::vector<Time> last_fence_by_block;
};

struct BlockWatch {
  // Follows a block's shared memory, so that an overrun is known for one.
  static constexpr std::size_t margin = 4096;

  void start(std::uint32_t block_number, std::size_t threads, const void* shared_memory, std::size_t bytes);
  void pass_barrier(LaunchWatch& launch);
  const ArrayFacts* scratch_view_at(Address address) const;

  std::uint32_t number = 0;
  Address shared = 0;
  std::size_t shared_bytes = 0;
  WrittenWords written;
  std::map<Address, ArrayFacts> scratch_views;

  Time last_barrier = 0;
  Time last_atomic = 0;
  Time last_atomic_before_barrier = 0;
  std::vector<Time> last_exchange_by_thread;
};

// An element that a View gave out for indices outside its extents.
struct Suspect {
  int accesses_left = 0;  // before it is forgotten; while it is 0 the rest is not set
  int rank;
  Address element, data;
  std::size_t element_bytes;
  std::size_t index[max_rank], extent[max_rank];
};

// A callback comes before its write, so the value is judged at the thread's next write or pause.
struct LastWrite {
  static constexpr std::size_t most_bytes = 256;

  std::size_t bytes = 0;  // while it is 0 the rest is not set
  Address address;
  const void* code;
  Stamp rival;  // with work 0 if there is none
  bool rival_wrote;
  unsigned char before[most_bytes];
};

struct Tenant;
class ThreadReview;

// A read that races is reported at the thread's next write or pause, which shows whether it was part of an update.
struct RacingRead {
  Access read{};  // of 0 bytes if there is none
  Stamp writer;
};

// A write of real numbers, which is judged as a LastWrite is.
struct NumberWrite {
  Access write{};  // of 0 bytes if there is none
  std::uint32_t real_bytes;
};

// A read of unwritten memory, and the write that may show it to be only a copy.
struct UnwrittenFlow {
  bool has_begun = false;
  Access read{}, write{};
  const Tenant* source = nullptr;  // null for shared memory
  WrittenWords* target = nullptr;
};

// Lives on the thread's own stack.
struct ThreadWatch {
  ThreadWatch(LaunchWatch& of_launch, BlockWatch& of_block, int thread, int warp_lanes)
      : launch(of_launch),
        block(of_block),
        number(thread),
        lanes(warp_lanes),
        work(of_launch.work.number),
        stamp_bits(Stamp::bits_of(of_block.number, thread)) {}

  // Around whatever lets other threads run.
  void resume();
  void pause();
  // Both before and after it.
  void exchange(std::uint64_t group);
  void atomic();
  void fence();

  std::string name() const;

  bool owns(Address address) const { return address - arguments < argument_bytes || address - stack < stack_bytes; }
  Address stack = 0, arguments = 0;
  std::size_t stack_bytes = 0, argument_bytes = 0;

  LaunchWatch& launch;
  BlockWatch& block;
  int number;
  int lanes;  // 0 for one of the driver's copies
  WorkNumber work;
  std::uint32_t stamp_bits;
  Time last_atomic = 0;
  std::uint64_t partners = 0;  // the lanes that it has exchanged with
  unsigned polls = 0;
  bool has_fenced = false;
  Address racy_read = 0;  // the last word that it read although another thread had written it
  std::size_t refused_scratch_bytes = 0;
  ThreadReview* review = nullptr;
  RacingRead racing;
  NumberWrite number_write;
  UnwrittenFlow unwritten;
  Suspect suspect;
  LastWrite last_write;
};

// Whose accesses a thread of the process is making.
struct Watching {
  ThreadWatch* thread = nullptr;
  bool is_host = true;
  bool has_suspect = false;  // on the host
};
[[gnu::tls_model("initial-exec")]] extern constinit thread_local Watching watching;

// For the checker's own code: the linker may give it the program's instrumented copy of any inline function.
class Unwatched {
 public:
  Unwatched() : outer_(watching) { watching = {nullptr, false, false}; }
  Unwatched(const Unwatched&) = delete;
  Unwatched& operator=(const Unwatched&) = delete;
  ~Unwatched() { watching = outer_; }

 private:
  Watching outer_;
};

// Whether this thread is in a deep_copy; whether any is.
bool is_copying();
bool is_any_copying();

std::string kernel_name(std::string_view label);

}  // namespace weft::impl::sim
