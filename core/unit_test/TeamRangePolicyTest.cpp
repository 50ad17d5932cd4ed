#include "Support.hpp"

namespace weft::test {

template <class Where, class Row>
WEFT_FUNCTION void number_from(const Where& where, const Row& row, int first) {
  parallel_for(RangePolicy(where, 0, row.extent(0)), [&](int i) { row(i) = first + i; });
}

WEFT_TEST(TeamRangePolicy, SharesItsIndicesAmongAllLanes) {
  using Member = typename TeamPolicy<Space>::member_type;
  constexpr int rows = 3;
  constexpr int n = 70;
  const View<int**, LayoutRight, Space> numbers("numbers", rows, n);
  const View<int*, Space> results("results", 3 * rows);
  const int threads = Space::impl_is_gpu ? 8 : std::min(2, Space().concurrency());
  parallel_for(
      TeamPolicy<Space>(rows, threads, Space::impl_is_gpu ? 4 : 1), WEFT_LAMBDA(const Member& team) {
        const int r = team.league_rank();
        number_from(team, subview(numbers, r, ALL), r);
        team.team_barrier();
        const RangePolicy<Member, IndexType<int>> tail(team, 10, n);
        int sum = 0;
        int total = 0;
        int ranks = 0;
        parallel_reduce(tail, [&](int i, int& partial) { partial += numbers(r, i); }, sum);
        parallel_scan(tail, [&](int, int& partial, bool) { ++partial; }, total);
        team.team_reduce(Sum<int>(ranks), 1);
        single(PerTeam(team), [&] {
          results(3 * r) = sum;
          results(3 * r + 1) = total + tail.begin() - tail.end();
          results(3 * r + 2) = ranks;
        });
      });
  const auto got = to_vector(results);
  for (int r = 0; r < rows; ++r) {
    EXPECT_EQ(got[3 * r], (n - 10) * r + (10 + n - 1) * (n - 10) / 2);
    EXPECT_EQ(got[3 * r + 1], 0);
    EXPECT_EQ(got[3 * r + 2], threads);
  }
}

}  // namespace weft::test
