#pragma once

#include <set>
#include <thread>
#include <weft/Tools/Advice/Advice.hpp>
#include <weft/Tools/BoundedMap.hpp>
#include <weft/Tools/Span.hpp>

namespace weft::impl {

// Advice from the profiler's times, and from the order of the calls. Sim's times say nothing of a GPU's, and are left
// out. For one thread at a time.
class TimeAdvisor {
 public:
  // In the order of the calls.
  void begin(const ActivityInfo& info);
  void begin_copy(const InstanceInfo& on) { note_work(on); }
  void allocated(const MemoryInfo& memory);
  // A GPU's spans come once they are done.
  void add(const Span& span);

  std::vector<Advice> advice(Nanoseconds wall) const;

 private:
  struct Tally {
    std::uint64_t count = 0;
    Nanoseconds time = 0;

    void add(Nanoseconds more) {
      ++count;
      time += more;
    }
  };

  struct Kernel {
    Tally small;           // its launches in long stretches of small kernels, and the time that they lost
    Tally shared, uneven;  // those that several threads ran, and those of them that one held up
    Span last_uneven;
  };

  // Small kernels in a row.
  struct Stretch {
    std::uint64_t length = 0;
    Nanoseconds end = 0;
  };

  struct Fences {
    Tally all;
    std::uint64_t idle = 0;
  };

  struct Copies {
    Tally all;
    std::uint64_t bytes = 0;
    bool crosses = false;
  };

  void note_work(const InstanceInfo& on);
  void add_kernel(const Span& span);
  void advise_on_launches(std::vector<Advice>& advice, Nanoseconds wall) const;
  void advise_on_threads(std::vector<Advice>& advice, Nanoseconds wall) const;
  void advise_on_fences(std::vector<Advice>& advice) const;
  void advise_on_memory(std::vector<Advice>& advice, Nanoseconds wall) const;

  BoundedMap<Kernel> kernels_;
  BoundedMap<Fences> fences_;
  BoundedMap<Copies> copies_;
  BoundedMap<Tally> allocations_;
  Stretch on_host_, on_gpu_;
  std::string launch_bound_space_;
  bool is_launch_bound_on_gpu_ = false;
  // The instances that have had work since they were last waited for. 0 stands for all.
  std::set<std::uint32_t> unfenced_;
  std::thread::id last_waiter_;
};

}  // namespace weft::impl
