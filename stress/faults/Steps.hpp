// The program whose calls are made to fail, in steps. Each step makes all that it uses, and checks its results.
#pragma once

#include <vector>
#include <weft/Core.hpp>

namespace weft::test::faults {

struct Step {
  const char* name;
  const char* space;
  void (*run)();
  bool has_profiler = false;
};

std::vector<Step> core_steps();
std::vector<Step> library_steps();
std::vector<Step> device_steps();

// From `initialize` to `finalize`, which finds work queued and handles held.
void whole_life();

// Neither allocates. The second is for a handler: it judges the exception, and ends the fault.
void check(bool is_right, const char* result);
void note_failure();

// A failure outside this unwinds the step, which then starts afresh. One inside is retried on the same objects.
template <class Action>
void retrying(const Action& action) {
  try {
    action();
  } catch (...) {
    note_failure();
    action();
  }
}

// More than a warp.
inline constexpr int count = 40;
inline constexpr int sum_of_indices = count * (count - 1) / 2;

template <class Space>
using Numbers = View<int*, typename Space::memory_space>;

template <class Space>
Numbers<Space> new_numbers(const Space& space) {
  return Numbers<Space>(view_alloc(space, "numbers"), count);
}

// Queues numbers(i) = first + step * i.
template <class Space>
void write_line(const Space& space, const Numbers<Space>& numbers, int first, int step) {
  parallel_for("line", RangePolicy<Space>(space, 0, count), WEFT_LAMBDA(int i) { numbers(i) = first + step * i; });
}

template <class Space>
void read_numbers(const Space& space, const Numbers<Space>& numbers, int (&values)[count]) {
  deep_copy(space, View<int*, HostSpace>(values, count), numbers);
  space.fence();
}

template <class Space>
void check_line(const Space& space, const Numbers<Space>& numbers, int first, int step, const char* result) {
  int values[count];
  read_numbers(space, numbers, values);
  for (int i = 0; i < count; ++i) check(values[i] == first + step * i, result);
}

template <class Space>
int sum_of(const Space& space, const Numbers<Space>& numbers) {
  int sum = 0;
  parallel_reduce(
      "sum", RangePolicy<Space>(space, 0, count), WEFT_LAMBDA(int i, int& partial) { partial += numbers(i); }, sum);
  return sum;
}

}  // namespace weft::test::faults
