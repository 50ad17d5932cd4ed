#include <cmath>
#include <sstream>

#include "Support.hpp"

namespace weft::test {

static_assert(sizeof(half_t) == 2 && sizeof(bhalf_t) == 2 && std::is_trivial_v<half_t>);
static_assert(half_t(1).bits() == 0x3C00 && bhalf_t(-2.0).bits() == 0xC000 && half_t(bhalf_t(0.5F)) == 0.5);
static_assert(finite_max_v<half_t> == 65504 && finite_min_v<bhalf_t> == -0x1.FEp127 && epsilon_v<half_t> == 0x1p-10);
static_assert(norm_min_v<half_t> == 0x1p-14 && denorm_min_v<bhalf_t> == 0x1p-133 && min_exponent_v<half_t> == -13);
static_assert(infinity_v<bhalf_t>.bits() == 0x7F80 && signaling_NaN_v<half_t>.bits() == 0x7D00);

template <class Expected, class... Found>
constexpr bool all_are(Found...) {
  return (std::is_same_v<Expected, Found> && ...);
}
constexpr half_t half_three = 3;
static_assert(all_are<half_t>(half_three + half_three, half_three * 2, 2L / half_three, -half_three,
                              weft::max(half_three, half_three)));
static_assert(all_are<float>(half_three - 1.0F, half_three* bhalf_t(1)) && all_are<double>(half_three / 2.0));
static_assert(std::is_same_v<decltype(sqrt(half_three)), half_t> &&
              std::is_same_v<decltype(pow(half_three, 1.0F)), float>);
static_assert(half_three / 2 == 1.5 && 1 - half_three < 0 && half_t(0.25) * 100000 == 24992 &&
              ++half_t(half_three) == 4);

// A format by its definition, sharing no code with the library.
struct Oracle {
  int fraction_bits, bias;

  int infinity() const { return 0x8000 - (1 << fraction_bits); }
  // Of a positive pattern; that of infinity counts as the next power of two.
  double size(int bits) const {
    const int exponent = bits >> fraction_bits, fraction = bits % (1 << fraction_bits);
    return std::ldexp(exponent == 0 ? 2 * fraction : fraction + (1 << fraction_bits), exponent - bias - fraction_bits);
  }
  __attribute__((noinline)) double value(int bits) const {
    const int rest = bits & 0x7FFF;
    return std::copysign(rest > infinity() ? NAN : rest == infinity() ? INFINITY : size(rest), bits == rest ? 1 : -1);
  }
  __attribute__((noinline)) int nearest(long double x) const {
    if (std::isnan(x)) return 0x7FFF;
    int low = 0;
    for (int step = 0x4000; step > 0; step /= 2)
      if (low + step < infinity() && size(low + step) <= std::fabs(x)) low += step;
    const long double middle = (size(low) + size(low + 1)) / 2;
    return low + (std::fabs(x) == middle ? low % 2 : std::fabs(x) > middle) + (std::signbit(x) ? 0x8000 : 0);
  }
};
const Oracle oracles[] = {{10, 15}, {7, 127}};

// Numbers to narrow, and the patterns that they should give.
struct Inputs {
  double wide;
  float single;
  std::int64_t integer;
};
using Patterns = Array<int, 6>;

template <class Half>
WEFT_FUNCTION __attribute__((noinline)) Patterns narrow_all(const Inputs& x) {
  return {Half(x.wide).bits(),
          Half(x.single).bits(),
          Half(x.integer).bits(),
          Half(static_cast<std::uint64_t>(x.integer)).bits(),
          Half(static_cast<std::int32_t>(x.integer)).bits(),
          Half(static_cast<std::int16_t>(x.integer)).bits()};
}

// For every pattern: its value, the tie above it, and the tie's neighbours in each source type.
struct NarrowingCases {
  std::vector<Inputs> inputs;
  std::vector<Patterns> expected;

  explicit NarrowingCases(const Oracle& oracle) {
    for (int bits = 0; bits < 0x10000; ++bits) {
      const double value = oracle.value(bits), sign = std::copysign(1, value);
      add(oracle, {value, static_cast<float>(value), std::fabs(value) < 0x1p63 ? std::int64_t(value) : -bits});
      if (!std::isfinite(value)) continue;
      const double tie = sign * (oracle.size(bits & 0x7FFF) + oracle.size((bits & 0x7FFF) + 1)) / 2;
      const std::int64_t whole = std::fabs(tie) < 0x1p63 ? std::int64_t(tie) : INT64_MIN + 1;
      const auto single = static_cast<float>(tie);
      add(oracle, {tie, single, whole});
      add(oracle, {std::nextafter(tie, -INFINITY), std::nextafter(single, -INFINITY), whole - 1});
      add(oracle, {std::nextafter(tie, INFINITY), std::nextafter(single, INFINITY), whole + 1});
    }
    add(oracle, {1e300, 3.4e38F, INT64_MAX});
    add(oracle, {-1e-300, -1e-45F, 0});
    add(oracle, {signaling_NaN_v<double>, bit_cast<float>(0xFF800001), 0});
  }

  void add(const Oracle& oracle, const Inputs& x) {
    inputs.push_back(x);
    expected.push_back({oracle.nearest(x.wide), oracle.nearest(x.single), oracle.nearest(x.integer),
                        oracle.nearest(std::uint64_t(x.integer)), oracle.nearest(std::int32_t(x.integer)),
                        oracle.nearest(std::int16_t(x.integer))});
  }
};

const NarrowingCases& narrowing_cases(int format) {
  static const NarrowingCases cases[] = {NarrowingCases(oracles[0]), NarrowingCases(oracles[1])};
  return cases[format];
}

WEFT_TEST(Half, NarrowingRoundsOnceToNearestEven) {
  for (const int format : {0, 1}) {
    const NarrowingCases& cases = narrowing_cases(format);
    const auto inputs = to_view<Space>(cases.inputs);
    const View<Patterns*, Space> results("results", inputs.size());
    parallel_for(
        RangePolicy<Space>(0, inputs.size()), WEFT_LAMBDA(int i) {
          results(i) = format == 0 ? narrow_all<half_t>(inputs(i)) : narrow_all<bhalf_t>(inputs(i));
        });
    const auto found = on_host(results);
    for (std::size_t i = 0; i < found.size(); ++i)
      ASSERT_EQ(found(i), cases.expected[i]) << "format " << format << ", case " << i;
  }
}

using Outcomes = Array<float, 12>;

template <class Half>
WEFT_FUNCTION __attribute__((noinline)) Outcomes operate_on(int bits) {
  const Half x = Half::from_bits(bits), y = Half::from_bits(scramble(bits));
  Half twice = x;
  twice += x;
  // The traits are read in each of the ways that nvcc treats differently.
  const float least = norm_min<Half>::value;
  return {x,
          x + y,
          x - y,
          x * y,
          x / y,
          twice,
          weft::sqrt(x),
          weft::nextafter(x, infinity_v<Half>),
          weft::copysign(Half(1), x),
          float(weft::fpclassify(x)),
          float(x < y),
          least * epsilon_v<Half>};
}

void expect_outcomes(const Outcomes* found) {
  for (int i = 0; i < 0x20000; ++i) {
    const Oracle& oracle = oracles[i >> 16];
    const int bits = i & 0xFFFF;
    const double x = oracle.value(bits), y = oracle.value(scramble(bits) & 0xFFFF);
    const auto round = [&](double exact) { return oracle.value(oracle.nearest(exact)); };
    const double next = std::isnan(x) || x == INFINITY ? x : oracle.value(x == 0 ? 1 : x > 0 ? bits + 1 : bits - 1);
    const bool is_subnormal = x != 0 && std::fabs(x) < oracle.size(1 << oracle.fraction_bits);
    const double expected[] = {x,
                               round(x + y),
                               round(x - y),
                               round(x * y),
                               round(x / y),
                               round(2 * x),
                               round(std::sqrt(x)),
                               next,
                               bits < 0x8000 ? 1.0 : -1.0,
                               double(is_subnormal ? FP_SUBNORMAL : std::fpclassify(x)),
                               double(x < y),
                               oracle.size(1)};
    for (int k = 0; k < 12; ++k) {
      const double value = found[i][k];
      if (std::isnan(value) && std::isnan(expected[k])) continue;
      ASSERT_EQ(bit_cast<std::uint64_t>(value), bit_cast<std::uint64_t>(expected[k]))
          << "pattern " << i << ", operation " << k;
    }
  }
}

WEFT_TEST(Half, EveryPatternWidensAndOperatesExactly) {
  const View<Outcomes*, Space> results("results", 0x20000);
  parallel_for(
      RangePolicy<Space>(0, 0x20000),
      WEFT_LAMBDA(int i) { results(i) = i < 0x10000 ? operate_on<half_t>(i) : operate_on<bhalf_t>(i - 0x10000); });
  expect_outcomes(on_host(results).data());
}

WEFT_TEST(Half, ReducesAndUpdatesAtomically) {
  const View<half_t[3], Space> counts("counts");
  half_t sum;
  bhalf_t most;
  parallel_reduce(
      RangePolicy<Space>(0, 2000),
      WEFT_LAMBDA(int i, half_t& partial, bhalf_t& greatest) {
        partial += 0.5;
        greatest = weft::fmax(greatest, bhalf_t(-5 - i));
        atomic_add(&counts(i % 2), 1);
      },
      sum, Max<bhalf_t>(most));
  EXPECT_EQ(sum, 1000);
  EXPECT_EQ(most, -5);
  EXPECT_EQ(to_vector(counts), (std::vector<half_t>{1000, 1000, 0}));
}

TEST(Half, PrintsAndReads) {
  std::stringstream text("0.1 x");
  half_t x = 0;
  text >> x >> x;
  EXPECT_TRUE(text.fail());
  testing::internal::CaptureStdout();
  weft::printf("%g %g", x, bhalf_t(1.5));
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "0.0999756 1.5");
  EXPECT_EQ((std::ostringstream() << x).str(), "0.0999756");
  EXPECT_EQ(nexttoward(half_t(1), 1 + 1e-9L), 1 + 0x1p-10);
  EXPECT_EQ(half_t(1 + 0x1p-11L + epsilon_v<long double>), 1 + 0x1p-10);
}

}  // namespace weft::test
