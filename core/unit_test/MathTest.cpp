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

// Both signs of zero, ties for the roundings, values inside and outside each domain, and those that are not finite.
template <class T>
std::vector<T> math_inputs() {
  using Limits = std::numeric_limits<T>;
  std::vector<T> inputs = {Limits::quiet_NaN()};
  for (const double size : {0.0, 1e-9, 0.3, 0.5, 0.75, 1.0, 1.5, 2.0, 6.5, 12.25, 30.1})
    inputs.push_back(static_cast<T>(size));
  for (std::size_t k = inputs.size(); k-- > 1;) inputs.push_back(-inputs[k]);
  inputs.insert(inputs.end(), {Limits::infinity(), -Limits::infinity()});
  return inputs;
}

// These are Weft's own code on some back end, or give truth values.
#define WEFT_TEST_OTHER_UNARY_MATH(X) X(abs) X(isfinite) X(isinf) X(isnan) X(isnormal) X(signbit) X(fpclassify)
#define WEFT_TEST_OTHER_BINARY_MATH(X) \
  X(copysign) X(isgreater) X(isgreaterequal) X(isless) X(islessequal) X(islessgreater) X(isunordered)

struct MathResult {
  std::string_view function;
  long double value;
  bool is_unspecified = false;
};

template <class T>
std::vector<MathResult> standard_math(T x, T y) {
  const long double wide_x = x, wide_y = y;
  std::vector<MathResult> results;
#define WEFT_EXPECT_UNARY(name)                                          \
  results.push_back({#name, static_cast<long double>(std::name(wide_x)), \
                     std::is_integral_v<decltype(std::name(x))> && !std::isnormal(x)});
#define WEFT_EXPECT_OTHER(name) results.push_back({#name, static_cast<long double>(std::name(x))});
#define WEFT_EXPECT_BINARY(name) results.push_back({#name, static_cast<long double>(std::name(wide_x, wide_y))});
  WEFT_IMPL_UNARY_MATH(WEFT_EXPECT_UNARY)
  WEFT_TEST_OTHER_UNARY_MATH(WEFT_EXPECT_OTHER)
  WEFT_IMPL_BINARY_MATH(WEFT_EXPECT_BINARY)
  WEFT_TEST_OTHER_BINARY_MATH(WEFT_EXPECT_BINARY)
  results.insert(results.end(), {{"rsqrt", 1 / std::sqrt(wide_x)},
                                 {"rcp", 1 / wide_x},
                                 {"fma", std::fma(x, y, T{1})},
                                 {"ldexp", std::ldexp(wide_x, -3)}});
  return results;
}

template <class T, class Space>
struct CallEachMathFunction {
  View<T*, Space> inputs;
  View<T***, Space> results;

  WEFT_FUNCTION void operator()(int both) const {
    const int i = both / inputs.extent_int(0), j = both % inputs.extent_int(0);
    const T x = inputs(i), y = inputs(j);
    int k = 0;
#define WEFT_CALL_UNARY(name) results(i, j, k++) = static_cast<T>(weft::name(x));
#define WEFT_CALL_BINARY(name) results(i, j, k++) = static_cast<T>(weft::name(x, y));
    WEFT_IMPL_UNARY_MATH(WEFT_CALL_UNARY)
    WEFT_TEST_OTHER_UNARY_MATH(WEFT_CALL_UNARY)
    WEFT_IMPL_BINARY_MATH(WEFT_CALL_BINARY)
    WEFT_TEST_OTHER_BINARY_MATH(WEFT_CALL_BINARY)
    WEFT_CALL_UNARY(rsqrt)
    WEFT_CALL_UNARY(rcp)
    results(i, j, k++) = weft::fma(x, y, T{1});
    results(i, j, k) = weft::ldexp(x, -3);
  }
};

// Within the error that GPUs' libraries allow themselves, which may flush a subnormal.
template <class T>
bool is_close_enough(T found, const MathResult& result) {
  const auto expected = static_cast<T>(result.value);
  if (result.is_unspecified) return true;
  if (std::isnan(expected)) return std::isnan(found);
  if (std::isinf(expected)) return found == expected;
  const bool may_be_either_zero = result.function == "fmax" || result.function == "fmin";
  if (result.value == 0) return found == 0 && (std::signbit(found) == std::signbit(expected) || may_be_either_zero);
  return std::abs(found - expected) <=
         16 * std::numeric_limits<T>::epsilon() * std::abs(expected) + std::numeric_limits<T>::min();
}

template <class T, class Space>
void expect_standard_math() {
  const std::vector<T> inputs = math_inputs<T>();
  const std::size_t n = inputs.size(), functions = standard_math<T>(1, 1).size();
  const CallEachMathFunction<T, Space> body{View<T*, Space>("inputs", n),
                                            View<T***, Space>("results", n, n, functions)};
  deep_copy(body.inputs, View<const T*, HostSpace>(inputs.data(), n));
  parallel_for(RangePolicy<Space>(0, n * n), body);

  const auto found = on_host(body.results);
  for (std::size_t i = 0; i < n; ++i)
    for (std::size_t j = 0; j < n; ++j) {
      const std::vector<MathResult> expected = standard_math(inputs[i], inputs[j]);
      for (std::size_t k = 0; k < functions; ++k)
        EXPECT_TRUE(is_close_enough(found(i, j, k), expected[k]))
            << expected[k].function << " of " << inputs[i] << " (and " << inputs[j] << ") in " << sizeof(T)
            << " bytes is " << found(i, j, k) << ", not " << expected[k].value;
    }
}

WEFT_TEST(Math, AgreesWithTheStandardLibraryInAKernel) {
  expect_standard_math<float, Space>();
  expect_standard_math<double, Space>();
}

WEFT_TEST(Math, TakesIntegersAsDoubles) {
  const View<double[4], Space> results("results");
  parallel_for(
      RangePolicy<Space>(3, 4), WEFT_LAMBDA(int three) {
        results(0) = weft::sqrt(three * three);
        results(1) = weft::fmod(7.5, three);
        results(2) = weft::abs(-three);
        results(3) = weft::fma(0.75, three, 1.0F);
      });
  EXPECT_EQ(to_vector(results), (std::vector{3.0, 1.5, 3.0, 3.25}));
}

}  // namespace weft::test
