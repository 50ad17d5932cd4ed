// What one thread of a reviewed launch does.
#pragma once

#include <cstdint>
#include <weft/Sim/Checker/Watch.hpp>
#include <weft/Sim/Review/LaunchReview.hpp>
#include <weft/Tools/Span.hpp>

namespace weft::impl::sim {

// Lives on the thread's own stack.
class ThreadReview {
 public:
  ThreadReview(LaunchReview& launch, const ThreadWatch& thread);

  void begin_iteration(std::uint64_t key, bool is_key_of_indices);
  // After the checks of an access.
  void note(const ThreadWatch& thread, const Access& access);
  void end(const ThreadWatch& thread);

  // The checker sees no arithmetic, so a sampled lane's long gaps between accesses count as work.
  void start_clock() {
    clock_start_ = sample_ != nullptr && iterations_ > 0 && accesses_ < most_timed ? host_time() : 0;
  }
  void stop_clock() {
    if (clock_start_ != 0) add_gap();
  }

 private:
  static constexpr std::uint64_t most_sampled = 1024, most_timed = 32;  // of its accesses
  static constexpr int most_touched = 32;

  struct Touch {
    Address address;
    std::size_t bytes;
    bool is_written;
  };

  bool is_sampling() const { return sample_ != nullptr && accesses_ < most_sampled; }
  void add_gap();
  void add_to_sums(ViewUse& use, const Access& access);
  template <class Facts>
  void sample(const Access& access, Address view, bool is_scratch, const Facts& facts);

  LaunchReview& launch_;
  WarpSample* sample_;
  int lane_;
  std::uint64_t iterations_ = 0, accesses_ = 0;
  std::uint64_t scratch_accesses_ = 0;  // among those, which only a sampled lane counts
  long interruptions_ = 0;
  Nanoseconds clock_start_ = 0, gaps_ = 0;
  // Of this iteration.
  std::uint64_t key_ = 0;
  int touches_ = 0;
  Touch touched_[most_touched];
};

}  // namespace weft::impl::sim
