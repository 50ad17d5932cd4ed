// A range that the body's index parameter cannot hold is an error, whatever that parameter's type.
#include <limits>

#include "Teams.hpp"

namespace weft::test::narrow_index {

struct Tag {};

template <class Index>
struct AddsIndices {
  using value_type = long;
  WEFT_FUNCTION void operator()(Index /*i*/) const {}
  WEFT_FUNCTION void operator()(Tag /*tag*/, const Index& /*i*/) const {}
  WEFT_FUNCTION void operator()(Index i, long& sum) const { sum += static_cast<long>(i); }
  WEFT_FUNCTION void operator()(Index i, long& sum, bool /*is_final*/) const { sum += static_cast<long>(i); }
  WEFT_FUNCTION void operator()(int /*i*/, Index j, long& sum) const { sum += static_cast<long>(j); }
};

long sum_of_range(long begin, long end) { return (begin + end - 1) * (end - begin) / 2; }

template <class Space, class Index>
void expect_exact_limits() {
  const long lowest = std::numeric_limits<Index>::min();  // NOLINT(bugprone-signed-char-misuse)
  const long highest = std::numeric_limits<Index>::max();
  const std::string holds = "holds " + std::to_string(lowest) + " to " + std::to_string(highest);
  const AddsIndices<Index> body;
  long sum = 0;
  for (const long begin : {lowest, highest - 99}) {
    parallel_reduce(RangePolicy<Space>(begin, begin + 100), body, sum);
    EXPECT_EQ(sum, sum_of_range(begin, begin + 100));
  }
  parallel_reduce(RangePolicy<Space>(highest + 9, highest + 9), body, sum);
  EXPECT_EQ(sum, 0);
  EXPECT_ERROR(parallel_reduce("over", RangePolicy<Space>(0, highest + 2), body, sum), "\"over\"", holds);
  EXPECT_ERROR(parallel_reduce(RangePolicy<Space>(lowest - 1, 0), body, sum), "index parameter", holds);
}

WEFT_TEST(NarrowIndex, HoldsItsOwnValuesAndNoMore) {
  expect_exact_limits<Space, short>();
  expect_exact_limits<Space, std::uint16_t>();
  expect_exact_limits<Space, char>();
  expect_exact_limits<Space, std::uint8_t>();
}

WEFT_TEST(NarrowIndex, IsCheckedInEveryPattern) {
  const AddsIndices<short> body;
  long sum = 0;
  EXPECT_ERROR(parallel_for(RangePolicy<Space, IndexType<int>>(0, 40000), body), "[0, 40000)", "32767");
  EXPECT_ERROR(parallel_for(RangePolicy<Space, Tag>(0, 40000), body), "32767");
  EXPECT_ERROR(parallel_scan(RangePolicy<Space>(0, 40000), body, sum), "32767");
  EXPECT_ERROR(parallel_for(RangePolicy<Space>(0, 300), WEFT_LAMBDA(std::uint8_t){}), "255");

  using Box = MDRangePolicy<Space, Rank<2>>;
  EXPECT_ERROR(parallel_reduce(Box({0, 0}, {1, 40000}), body, sum), "32767");
  parallel_reduce(Box({40000, -3}, {40002, 9}), body, sum);
  EXPECT_EQ(sum, 2 * sum_of_range(-3, 9));
}

WEFT_TEST(NarrowIndex, IsCheckedForItsSign) {
  long sum = 0;
  EXPECT_ERROR(parallel_for(RangePolicy<Space>(-1, 1), AddsIndices<std::size_t>()), "[-1, 1)", "holds 0 to");
  EXPECT_ERROR(parallel_for(RangePolicy<Space, IndexType<int>>(-1, 1), AddsIndices<unsigned>()), "holds 0 to");
  EXPECT_ERROR(parallel_for(RangePolicy<Space, IndexType<unsigned>>(0, 3000000000), AddsIndices<int>()), "2147483647");
  EXPECT_ERROR(parallel_reduce(MDRangePolicy<Space, Rank<2>>({0, -1}, {1, 1}), AddsIndices<unsigned>(), sum),
               "holds 0 to");
}

WEFT_TEST(NarrowIndex, BoundsMustBeWholeNumbers) {
  long sum = 0;
  parallel_reduce(RangePolicy<Space>(1.0F, 1e2), AddsIndices<int>(), sum);
  EXPECT_EQ(sum, sum_of_range(1, 100));
  EXPECT_ERROR(RangePolicy<Space>(0, 2.5), "2.5 is not a whole number");
  EXPECT_ERROR((MDRangePolicy<Space, Rank<2>>({0, 0}, {1, 1.5})), "1.5 is not a whole number");
  EXPECT_ERROR(RangePolicy<Space>(0, 1e300), "fits no index type");
  EXPECT_ERROR(TeamPolicy<Space>(std::numeric_limits<double>::quiet_NaN(), 1), "not a whole number");
  EXPECT_EQ(TeamPolicy<Space>(7.5, 1).league_size(), 7);
}

WEFT_TEST(NarrowIndex, HoldsItsOwnValuesInsideATeam) {
  const KernelChecks<Space> checks;
  parallel_for(
      TeamPolicy<Space>(1, AUTO, 2), WEFT_LAMBDA(const Member<Space>& team) {
        long sum = 0;
        parallel_reduce(TeamVectorRange(team, 256), AddsIndices<std::uint8_t>(), sum);
        EXPECT_IN_KERNEL(sum == 255 * 128);
        parallel_scan(TeamThreadRange(team, -128, 0), AddsIndices<signed char>(), sum);
        EXPECT_IN_KERNEL(sum == -129 * 64);
        parallel_reduce(TeamThreadMDRange(team, 300, 2), AddsIndices<signed char>(), sum);
        EXPECT_IN_KERNEL(sum == 300);
        parallel_reduce(ThreadVectorRange(team, 1000, 900), AddsIndices<signed char>(), sum);
        EXPECT_IN_KERNEL(sum == 0);
      });
  EXPECT_TRUE(checks.held());
}

// On a GPU the same check faults the device.
WEFT_HOST_TEST(NarrowIndex, IsCheckedInsideATeam) {
  const TeamPolicy<Space> policy(1, 1);
  const AddsIndices<short> body;
  long sum = 0;
  const auto run = [&](const auto& loop) { parallel_for(policy, loop); };
  using Team = const Member<Space>&;
  EXPECT_ERROR(run([&](Team team) { parallel_for(TeamThreadRange(team, 32769), body); }), "[0, 32769)", "32767");
  EXPECT_ERROR(run([&](Team team) { parallel_reduce(ThreadVectorRange(team, -40000, 0), body, sum); }), "-32768");
  EXPECT_ERROR(run([&](Team team) { parallel_scan(TeamVectorRange(team, 40000), body, sum); }), "32767");
  EXPECT_ERROR(run([&](Team team) { parallel_reduce(TeamThreadMDRange(team, 1, 40000), body, sum); }), "32767");
  EXPECT_ERROR(run([&](Team team) { parallel_for(TeamThreadRange(team, 1L << 32), AddsIndices<int>()); }),
               "2147483647");
  EXPECT_ERROR(run([&](Team team) { parallel_reduce(TeamVectorMDRange(team, 1L << 32, 1), body, sum); }), "2147483647");
}

}  // namespace weft::test::narrow_index
