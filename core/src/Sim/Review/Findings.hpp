// What the review of one launch yields.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>
#include <weft/Sim/Checker/Regions.hpp>

namespace weft::impl::sim {

// Round figures for a large GPU, in nanoseconds. They only rank the advice, and leave out what is trifling.
namespace cost_of {
inline constexpr double access = 0.004, scratch_access = 0.0005;  // when the device is full
inline constexpr double lone_access = 20;                         // when it is not
inline constexpr double contended_atomic = 1, launch = 4000, transferred_byte = 0.04;
}  // namespace cost_of

// With fewer, a large GPU is mostly idle.
inline constexpr std::uint64_t enough_threads = 10000;

// In the order in which a kernel's are shown: first those that stay when the input grows.
enum class Problem : std::uint8_t { strided, contended, bank_conflicts, uneven, few_iterations, fusible };

struct Finding {
  Problem problem;
  double cost;
  std::string view, evidence, change;
  // For a strided View: what to do if other kernels suit its layout, and whether this one touches little of it.
  std::string change_of_kernel = {};
  bool is_of_a_slab = false;
};

// A kernel's accesses to one allocation. Each sum has a term for every pair of an iteration and an address, so equal
// sums mean that two kernels' iterations have the same elements.
struct ViewUse {
  std::shared_ptr<Tenant> tenant;
  std::uint64_t accesses = 0, strided_accesses = 0, atomics = 0;
  std::uint64_t sum_of_touched = 0, sum_of_written = 0;
  bool is_written = false;
  bool has_sums = true;
};

struct Footprint {
  std::string kernel;
  std::uint64_t iterations = 0, sum_of_iterations = 0;
  bool has_sums = true;
  std::vector<ViewUse> views;
};

}  // namespace weft::impl::sim
