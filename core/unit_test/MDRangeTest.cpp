#include <weft/Gpu/Kernels/FastDivisor.hpp>

#include "Support.hpp"

namespace weft::test {

// Numbers the points of a box that has a margin of one on every side.
template <std::size_t N>
struct Numbering {
  Array<std::int64_t, N> lower, upper;

  WEFT_FUNCTION std::int64_t operator()(const Array<std::int64_t, N>& point) const {
    std::int64_t number = 0;
    for (std::size_t d = 0; d < N; ++d) number = number * (upper[d] - lower[d] + 2) + (point[d] - lower[d] + 1);
    return number;
  }

  // 1 for each point inside the box.
  std::vector<int> interior() const {
    return tabulate((*this)(upper) + 1, [&](std::int64_t number) {
      bool is_inside = true;
      for (std::size_t d = N; d-- > 0; number /= upper[d] - lower[d] + 2) {
        const std::int64_t digit = number % (upper[d] - lower[d] + 2);
        is_inside = is_inside && digit >= 1 && digit <= upper[d] - lower[d];
      }
      return int{is_inside};
    });
  }
};

// Small enough that the sum over any box that an int counts is exact in a double.
WEFT_INLINE_FUNCTION double weight_of(std::int64_t number) { return scramble(number) >> 10; }

struct Mark {};
struct Weigh {};

template <class Space, class Index, class Dimensions>
struct Visitor;

template <class Space, class Index, std::size_t... D>
struct Visitor<Space, Index, std::index_sequence<D...>> {
  Numbering<sizeof...(D)> number;
  View<int*, Space> visits;

  WEFT_FUNCTION void operator()(Mark, impl::Repeat<D, Index>... i) const { ++visits(number({i...})); }
  WEFT_FUNCTION void operator()(Weigh, impl::Repeat<D, Index>... i, double& sum) const {
    sum += weight_of(number({i...}));
  }
};

template <class Space, class Pattern, class Index = int, class... More>
void expect_each_point_once(const Array<std::int64_t, Pattern::rank>& lower,
                            const Array<std::int64_t, Pattern::rank>& upper,
                            const Array<std::int64_t, Pattern::rank>& tile = {}) {
  SCOPED_TRACE(testing::PrintToString(lower) + testing::PrintToString(upper) + testing::PrintToString(tile));
  const Numbering<Pattern::rank> number{lower, upper};
  const std::vector<int> expected = number.interior();
  const Visitor<Space, Index, std::make_index_sequence<Pattern::rank>> visitor{
      number, View<int*, Space>("visits", expected.size())};

  parallel_for(MDRangePolicy<Space, Pattern, Mark, More...>(lower, upper, tile), visitor);
  EXPECT_TRUE(to_vector(visitor.visits) == expected);

  double sum = -1;
  parallel_reduce(MDRangePolicy<Space, Pattern, Weigh, More...>(lower, upper, tile), visitor, sum);
  for (std::size_t k = 0; k < expected.size(); ++k)
    sum -= expected[k] != 0 ? weight_of(static_cast<std::int64_t>(k)) : 0;
  EXPECT_EQ(sum, 0);
}

WEFT_TEST(MDRange, VisitsEachPointOnceAtEveryRank) {
  expect_each_point_once<Space, Rank<1>>({-3}, {700});
  expect_each_point_once<Space, Rank<2>>({5, -70}, {140, 61});
  expect_each_point_once<Space, Rank<3>>({1, -2, 3}, {20, 35, 40});
  expect_each_point_once<Space, Rank<4>>({0, 1, -2, 3}, {7, 4, 9, 8}, {2, 0, 3, 0});
  expect_each_point_once<Space, Rank<6>>({0, 1, 2, -1, 0, 4}, {3, 3, 7, 1, 4, 7});
}

WEFT_TEST(MDRange, TakesAnyTileAndOrder) {
  using Mixed = Rank<3, Iterate::Left, Iterate::Right>;
  for (const auto& tile :
       std::vector<Array<std::int64_t, 3>>{{1, 1, 1}, {3, 5, 7}, {0, 4, 0}, {16, 8, 8}, {1000, 1, 1}}) {
    expect_each_point_once<Space, Rank<3>>({-4, 0, 2}, {13, 11, 25}, tile);
    expect_each_point_once<Space, Mixed, int, Schedule<Dynamic>, LaunchBounds<20>>({-4, 0, 2}, {13, 11, 25}, tile);
  }
}

WEFT_TEST(MDRange, TakesEmptyAndLongThinBoxes) {
  expect_each_point_once<Space, Rank<3>>({0, 4, 0}, {5, 4, 5});
  expect_each_point_once<Space, Rank<3>>({0, 0, 0}, {0, 4, 5}, {2, 2, 2});
  expect_each_point_once<Space, Rank<3>>({0, 0, 0}, {1, 1, 1});
  expect_each_point_once<Space, Rank<2>>({0, 0}, {1, 300000});
  expect_each_point_once<Space, Rank<2>>({0, 0}, {300000, 2});
  expect_each_point_once<Space, Rank<2>>({0, 0}, {2, 70000}, {2, 1});
}

// Only then does a thread take several points.
WEFT_GPU_TEST(MDRange, FillsTheDeviceManyTimes) {
  const int points = 17 * Space().concurrency();
  expect_each_point_once<Space, Rank<1>>({-3}, {points});
  expect_each_point_once<Space, Rank<2>>({0, -5}, {7, points / 7});
  expect_each_point_once<Space, Rank<3>>({1, 0, -2}, {44, points / (43 * 13), 11}, {8, 0, 3});
}

// The host takes these in bands of unequal heights, and its threads' shares end inside a band.
WEFT_HOST_TEST(MDRange, TakesLargePlanes) {
  const auto band = static_cast<int>(impl::points_in_a_band());
  expect_each_point_once<Space, Rank<3>>({-1, 2, 5}, {2, 5 * (band / 301) + 5, 306});
  expect_each_point_once<Space, Rank<3, Iterate::Left, Iterate::Left>, int, Schedule<Dynamic>>(
      {0, -7, 0}, {1001, 3 * std::max(16, band / 1001) - 2, 3});
  expect_each_point_once<Space, Rank<4>>({0, 0, 0, 0}, {2, 3, 3 * (band / 2) + 1, 2});
}

WEFT_TEST(MDRange, ReachesTheEndsOfItsIndexType) {
  constexpr std::int64_t far = std::int64_t{1} << 39;
  expect_each_point_once<Space, Rank<2>>({INT32_MIN, INT32_MAX - 40}, {INT32_MIN + 50, INT32_MAX}, {7, 9});
  expect_each_point_once<Space, Rank<2>, std::int64_t>({far - 20, -far - 9}, {far + 20, -far + 9});
  expect_each_point_once<Space, Rank<2>, std::int8_t, IndexType<std::int8_t>>({-128, -128}, {127, 127});
}

WEFT_TEST(MDRange, ReducesToSeveralResults) {
  MinLoc<int, int>::value_type least{};
  long count = 0;
  parallel_reduce(
      MDRangePolicy<Space, Rank<2>>({0, 0}, {std::size_t{50}, 60}),
      WEFT_LAMBDA(int i, int j, ValLocScalar<int, int>& low, long& points) {
        if (const int x = (i - 7) * (i - 7) + (j - 9) * (j - 9); x < low.val) low = {x, 100 * i + j};
        ++points;
      },
      MinLoc<int, int>(least), count);
  EXPECT_EQ(least.loc, 709);
  EXPECT_EQ(count, 3000);
}

WEFT_TEST(MDRange, CountsPastThirtyTwoBits) {
  long count = 0;
  parallel_reduce(
      MDRangePolicy<Space, Rank<2>>({{0, 0}}, {{65537, 65537U}}), WEFT_LAMBDA(int, int, long& points) { ++points; },
      count);
  EXPECT_EQ(count, 65537L * 65537);
}

WEFT_DEFAULT_TEST(MDRange, OnSerialFollowsTheOrderAskedFor) {
  std::vector<int> visited;
  parallel_for(MDRangePolicy<Serial, Rank<2, Iterate::Left, Iterate::Right>>({0, 0}, {3, 3}, {2, 2}),
               [&](int i, int j) { visited.push_back(10 * i + j); });
  EXPECT_EQ(visited, (std::vector{0, 1, 10, 11, 20, 21, 2, 12, 22}));
}

WEFT_TEST(MDRange, RejectsBadBoundsAndTiles) {
  using Policy = MDRangePolicy<Space, Rank<2>>;
  EXPECT_ERROR(Policy({0, 5}, {4, 3}), "[5, 3)", "ends before it begins");
  EXPECT_ERROR(Policy({0, 0}, {1LL << 40, 1LL << 40}), "1099511627776", "2^63 points");
  EXPECT_ERROR(Policy({0, 0}, {4, 4}, {2, -2}), "(2, -2)", "negative");
  const Policy policy({0, 0}, {2000, 3});
  const int most = policy.max_total_tile_size();
  EXPECT_ERROR(Policy({0, 0}, {4, 4}, {most, 2}), std::to_string(2L * most) + " points",
               "limit is " + std::to_string(most));
  expect_each_point_once<Space, Rank<2>>({0, 0}, {2000, 3}, {most, 1});
  expect_each_point_once<Space, Rank<2>>({0, 0}, {2000, 3}, policy.tile_size_recommended());

  const Visitor<Space, int, std::make_index_sequence<2>> visitor{};
  EXPECT_ERROR(parallel_for("wide", MDRangePolicy<Space, Rank<2>, Mark>({0, 0}, {1, 1LL << 32}), visitor), "\"wide\"",
               "index parameter");
}

static_assert(std::is_same_v<decltype(MDRangePolicy({0, 0, 0}, {4, 5U, 6L})), MDRangePolicy<Rank<3>>>);
static_assert(
    std::is_same_v<decltype(MDRangePolicy(DefaultExecutionSpace(), {0, 0}, {4, 5}, {2})), MDRangePolicy<Rank<2>>>);
static_assert(std::is_same_v<decltype(MDRangePolicy(Serial(), Array{0, 0}, Array{4, 5}))::execution_space, Serial>);

constexpr int sum_of_bound_elements() {
  auto [a, b] = Array{1, 2};
  return a + b;
}
static_assert(sum_of_bound_elements() == 3 && Array<int, 2>{1, 2} == Array<int, 2>{{1, 2}} && Array<int, 0>().empty());
static_assert(sizeof(Array<pair<int, int>, 3>) == 24 && std::is_trivially_copyable_v<Array<int, 3>>);

TEST(MDRange, FastDivisionIsExact) {
  for (std::uint32_t trial = 0; trial < 20000; ++trial) {
    const std::uint32_t divisor = trial < 2000 ? trial + 1 : std::max(1U, scramble(trial) >> (1 + trial % 30));
    const std::uint32_t last_multiple = INT32_MAX / divisor * divisor;
    for (const std::uint32_t dividend :
         {0U, divisor - 1, divisor, last_multiple - 1, last_multiple, std::uint32_t{INT32_MAX}}) {
      std::uint32_t quotient = dividend;
      ASSERT_EQ(impl::FastDivisor(divisor).take_digit(quotient), dividend % divisor);
      ASSERT_EQ(quotient, dividend / divisor);
    }
  }
}

}  // namespace weft::test
