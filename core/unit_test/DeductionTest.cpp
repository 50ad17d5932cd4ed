// Before clang 22, a kernel on HIP can use only the deduction guides that are marked for the device.
#include "Support.hpp"

namespace weft::test {

WEFT_TEST(Deduction, WorksInAKernel) {
  using Team = typename TeamPolicy<Space>::member_type;
  const View<int*, Space> results("results", 6);
  const std::pair<int, long> standard_pair{4, 5};
  parallel_for(
      TeamPolicy<Space>(1, 1), WEFT_LAMBDA(const Team& team) {
        int sum = 0;
        parallel_reduce(TeamThreadRange(team, 4), [](int i, int& partial) { partial += i; }, Sum(sum));
        ValLocScalar<int, int> least{};
        parallel_reduce(
            TeamThreadRange(team, 4),
            [](int i, ValLocScalar<int, int>& best) {
              if (-i < best.val) best = {-i, i};
            },
            MinLoc(least));
        const Array numbers{7, 8, 9};
        const pair converted(standard_pair);
        const complex z(1.0, 2.0);
        const complex copy(z);
        results(0) = sum;
        results(1) = least.loc;
        results(2) = numbers[2];
        results(3) = static_cast<int>(converted.second);
        results(4) = static_cast<int>(copy.imag());
        parallel_for(TeamThreadMDRange(team, 2, 3), [&](int, int) { ++results(5); });
      });
  EXPECT_EQ(to_vector(results), (std::vector{6, 3, 9, 5, 2, 6}));
}

}  // namespace weft::test
