#include "Support.hpp"

namespace weft::test {

static_assert(std::is_same_v<decltype(sqrt(1)), double> && std::is_same_v<decltype(sqrt(1.0F)), float>);
static_assert(std::is_same_v<decltype(pow(1.0F, 2)), double> && std::is_same_v<decltype(abs(1L)), long>);

static_assert(min(2, 1) == 1 && max(2, 1) == 2 && clamp(9, 0, 4) == 4 && clamp(-1, 0, 4) == 0 && clamp(3, 0, 4) == 3);
static_assert(min({3, 1, 2}) == 1 && max({3, 5, 2}) == 5 && minmax({3, 5, 2}) == pair(2, 5) &&
              minmax(4, 1) == pair(1, 4));
constexpr int bounds[] = {4, 1};
static_assert(&minmax(bounds[0], bounds[1]).first == &bounds[1] &&
              std::is_same_v<decltype(minmax(bounds[0], 1)), pair<int, int>>);
static_assert(weft::max(2, 1, std::greater()) == 1);

WEFT_TEST(Math, AgreesWithTheStandardLibraryInAKernel) {
  std::vector<double> expected;
#define WEFT_EXPECT_UNARY(name) \
  expected.push_back(static_cast<double>(std::name(#name == std::string("acosh") ? 1.75 : 0.75)));
#define WEFT_EXPECT_BINARY(name) expected.push_back(std::name(0.75, 2.0));
  WEFT_IMPL_UNARY_MATH(WEFT_EXPECT_UNARY)
  WEFT_IMPL_BINARY_MATH(WEFT_EXPECT_BINARY)
  expected.insert(expected.end(), {3.0, 2.5});

  const View<double*, Space> results("results", expected.size());
  parallel_for(
      RangePolicy<Space>(0, 1), WEFT_LAMBDA(int k) {
#define WEFT_CALL_UNARY(name) \
  results(k++) = static_cast<double>(weft::name(#name[0] == 'a' && #name[1] == 'c' && sizeof #name == 6 ? 1.75 : 0.75));
#define WEFT_CALL_BINARY(name) results(k++) = weft::name(0.75, 2);
        WEFT_IMPL_UNARY_MATH(WEFT_CALL_UNARY)
        WEFT_IMPL_BINARY_MATH(WEFT_CALL_BINARY)
        results(k++) = weft::abs(-3);
        results(k++) = weft::fma(0.75, 2, 1.0F);
      });
  const auto found = to_vector(results);
  for (std::size_t k = 0; k < expected.size(); ++k) EXPECT_NEAR(found[k], expected[k], 1e-14) << "function " << k;
}

}  // namespace weft::test
