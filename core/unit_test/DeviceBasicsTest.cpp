#undef NDEBUG  // so that WEFT_ASSERT checks

#include <bit>
#include <cfloat>

#include "Support.hpp"

namespace weft::test {

template <class Trait>
constexpr bool has_value = requires { Trait::value; };
static_assert(has_value<finite_max<int>> && !has_value<epsilon<int>> && !has_value<digits<View<int>>>);
static_assert(finite_min_v<int> == INT32_MIN && norm_min_v<float> == FLT_MIN && digits_v<double> == 53);
static_assert(popcount(0xF0U) == 4 && bit_ceil(5U) == 8 && byteswap(std::int16_t{0x0180}) == -32767);
static_assert(byteswap(0x0102030405060708ULL) == 0x0807060504030201);

WEFT_TEST(DeviceBasics, ConstantsAreReadableInAKernel) {
  const View<double[4], Space> values("values");
  parallel_for(
      RangePolicy<Space>(0, 1), WEFT_LAMBDA(int i) {
        values(0) = epsilon_v<double>;
        values(1) = finite_min<float>::value;
        values(2) = numbers::pi;
        values(3) = bit_cast<double>(0x4000000000000000ULL + i);
      });
  EXPECT_EQ(to_vector(values), (std::vector<double>{DBL_EPSILON, -FLT_MAX, std::acos(-1.0), 2}));
}

// Every bit function of `x` in one namespace.
#define WEFT_BIT_RESULTS(from, x, turn)                                                                              \
  Array<std::uint64_t, 11> {                                                                                         \
    std::uint64_t(from::popcount(x)), std::uint64_t(from::bit_width(x)), std::uint64_t(from::countl_zero(x)),        \
        std::uint64_t(from::countl_one(x)), std::uint64_t(from::countr_zero(x)), std::uint64_t(from::countr_one(x)), \
        from::has_single_bit(x), from::bit_floor(x), from::bit_ceil(T(x / 2)), from::rotl(x, turn),                  \
        from::rotr(x, turn)                                                                                          \
  }

// Single bits, runs of ones, their complements, and noise.
template <class T>
WEFT_FUNCTION T bit_pattern(int i) {
  const std::uint64_t bit = std::uint64_t{1} << i % 64;
  const std::uint64_t patterns[] = {bit, bit - 1, ~bit, ~(bit - 1), bit * scramble(i)};
  return static_cast<T>(patterns[i / 64]);
}

template <class Space, class T>
void expect_bit_functions() {
  const View<Array<std::uint64_t, 11>*, Space> results("results", 320);
  parallel_for(
      RangePolicy<Space>(0, 320),
      WEFT_LAMBDA(int i) { results(i) = WEFT_BIT_RESULTS(weft, bit_pattern<T>(i), i - 160); });
  EXPECT_EQ(to_vector(results), tabulate(320, [](int i) { return WEFT_BIT_RESULTS(std, bit_pattern<T>(i), i - 160); }));
}

WEFT_TEST(DeviceBasics, BitFunctionsMatchTheStandardOnes) {
  expect_bit_functions<Space, std::uint8_t>();
  expect_bit_functions<Space, std::uint32_t>();
  expect_bit_functions<Space, std::uint64_t>();
}

WEFT_FUNCTION int side() {
  int found = 0;
  WEFT_IF_ON_HOST((found += 1;))
  WEFT_IF_ON_DEVICE((const int a = 4, b = 6; found += a + b;))
  return found;
}

WEFT_TEST(DeviceBasics, CodeForOneSideRunsOnlyThere) {
  int in_kernel = 0;
  parallel_reduce(RangePolicy<Space>(0, 1), WEFT_LAMBDA(int, int& sum) { sum += side(); }, in_kernel);
  EXPECT_EQ(in_kernel, Space::impl_is_gpu ? 10 : 1);
  EXPECT_EQ(side(), 1);
}

WEFT_TEST(DeviceBasics, KernelsPrint) {
  testing::internal::CaptureStdout();
  parallel_for(
      RangePolicy<Space>(7, 8), WEFT_LAMBDA(int i) {
        weft::printf("100%% ");
        weft::printf("%d %.1f\n", i, 0.5);
      });
  fence();
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "100% 7 0.5\n");
}

template <class Space>
void assert_indices_are_below(int limit) {
  parallel_for(RangePolicy<Space>(0, 10), WEFT_LAMBDA(int i) { WEFT_ASSERT(i < limit); });
  // An Error from a faulted kernel ends the program too.
  []() noexcept { fence(); }();
}

WEFT_TEST(DeviceBasics, AFailedAssertionStopsTheProgram) {
  assert_indices_are_below<Space>(10);
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  // A real GPU prints to standard output, which a death test does not see.
#ifdef WEFT_IMPL_DEVICE_COMPILER
  EXPECT_DEATH(assert_indices_are_below<Space>(9), "");
#else
  EXPECT_DEATH(assert_indices_are_below<Space>(9), "DeviceBasicsTest.cpp:[0-9]+: assertion failed: i < limit");
#endif
}

}  // namespace weft::test
