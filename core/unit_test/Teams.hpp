// What the tests of teams share.
#pragma once

#include "Support.hpp"

namespace weft::test {

template <class Space>
using Member = typename TeamPolicy<Space>::member_type;

// Calls `check(policy)` for team sizes on both sides of a warp with each vector length, as far as the space has them.
template <class Space, class Check>
void for_each_team_shape(int league_size, const Check& check) {
  const int longest = Space::impl_is_gpu ? TeamPolicy<Space>::vector_length_max() : 2;
  for (int lanes = 1; lanes <= longest; lanes *= 2) {
    const int most = TeamPolicy<Space>(league_size, 1, lanes).team_size_max(0, ParallelReduceTag());
    for (const int size : {1, 2, 3, 9, 127}) {
      if (size > most) continue;
      SCOPED_TRACE("teams of " + std::to_string(size) + " with " + std::to_string(lanes) + " lanes");
      check(TeamPolicy<Space>(league_size, size, lanes));
    }
  }
}

// Counts the expectations that fail in a kernel, and remembers the line of one.
template <class Space>
class KernelChecks {
 public:
  WEFT_FUNCTION void expect(bool holds, int line) const {
    atomic_inc(&record_(checked));
    if (!holds) atomic_store(&record_(failed_line), line);
  }

  // Passes if something was checked since the last call, and nothing failed.
  testing::AssertionResult held() const {
    const std::vector<int> record = to_vector(record_);
    deep_copy(record_, 0);
    if (record[checked] == 0) return testing::AssertionFailure() << "the kernel checked nothing";
    if (record[failed_line] == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the expectation on line " << record[failed_line] << " failed";
  }

 private:
  enum : std::uint8_t { checked, failed_line };
  View<int*, Space> record_{"checks", 2};
};

}  // namespace weft::test

#define EXPECT_IN_KERNEL(...) checks.expect(__VA_ARGS__, __LINE__)
