#include <complex>
#include <iomanip>
#include <sstream>

#include "Support.hpp"

namespace weft::test {

using Single = complex<float>;
using Double = complex<double>;
using Exact = std::complex<long double>;

static_assert(sizeof(Single) == 8 && alignof(Single) == 8 && sizeof(Double) == 16 && alignof(Double) == 16);
static_assert(std::is_trivially_copyable_v<Double> && std::is_standard_layout_v<Double> && Double() == 0);
static_assert(std::is_same_v<decltype(Single() * 2), Single> && std::is_same_v<decltype(2.0 / Single()), Double>);
static_assert(std::is_same_v<decltype(Single() - std::complex<double>()), Double>);
static_assert(std::is_same_v<decltype(pow(Single(), 2)), Double> &&
              std::is_same_v<decltype(pow(2.0F, Single())), Single>);
static_assert(Double(1, 2) * Single(3, 4) == Double(-5, 10) && 1 - Single(3, 4) != Double(-2, 4));
static_assert((Double(-5, 10) /= Double(3, 4)) == std::complex<float>(1, 2) && 2 == conj(2.0F) && imag(3) == 0);
static_assert(complex<half_t>(300, 400) / complex<half_t>(0, 100) + 1 == Single(5, -3) && get<1>(Double(1, 2)) == 2);

// Functions of one number, and of two.
#define WEFT_RESULTS(from, Z, z, w)                                                                                 \
  Array<Z, 24> {                                                                                                    \
    z + w, z - w, z *w, z / w, Z(from::abs(z)), Z(from::arg(z)), from::sqrt(z), from::log(z), from::log10(z),       \
        from::asin(z), from::acos(z), from::atan(z), from::asinh(z), from::acosh(z), from::atanh(z), from::tanh(z), \
        from::tan(z), from::exp(z), from::sin(z), from::cos(z), from::sinh(z), from::cosh(z), from::pow(z, w),      \
        from::pow(z, w.real())                                                                                      \
  }

// The relative error is at most a few roundings; for pow, times the size of the logarithm.
template <class T>
void expect_accurate(complex<T> z, complex<T> w, const Array<complex<T>, 24>& found) {
  const Exact x(z.real(), z.imag()), y(w.real(), w.imag());
  const auto expected = WEFT_RESULTS(std, Exact, x, y);
  for (int k = 0; k < 24; ++k) {
    const long double slack = k < 22 ? 1 : 1 + std::abs(y) * (1 + std::abs(std::log(x)));
    if (!(std::abs(expected[k]) < finite_max_v<T>) || !(slack < 1000)) continue;
    ASSERT_LE(std::abs(Exact(found[k].real(), found[k].imag()) - expected[k]),
              8 * slack * (epsilon_v<T> * std::abs(expected[k]) + denorm_min_v<T>))
        << "function " << k << " of " << z << " and " << w << " is " << found[k] << ", not " << expected[k];
  }
}

// Both signs of zero, of the branch points and of sizes from the least to nearly the greatest.
template <class T>
WEFT_FUNCTION complex<T> sample(unsigned i) {
  const T sizes_of_part[] = {
      0,       3 * denorm_min_v<T>,     T(1e-20), T(1e-4), T(0.6), T(0.8), 1, T(1.001), T(2.5), 30,
      T(1e15), finite_max_v<T> / T(1.5)};
  return {sizes_of_part[i % 12] * (i / 12 % 2 == 0 ? 1 : -1), sizes_of_part[i / 24 % 12] * (i / 288 % 2 == 0 ? 1 : -1)};
}

template <class T>
WEFT_FUNCTION __attribute__((noinline)) Array<complex<T>, 24> evaluate(int i) {
  const complex<T> z = sample<T>(i), w = sample<T>(scramble(i));
  return WEFT_RESULTS(weft, complex<T>, z, w);
}

WEFT_TEST(Complex, FunctionsAreAccurateAtEverySizeAndOnBranchCuts) {
  constexpr int count = 576 * 8;
  const View<pair<Array<Single, 24>, Array<Double, 24>>*, Space> results("results", count);
  parallel_for(
      RangePolicy<Space>(0, count), WEFT_LAMBDA(int i) { results(i) = {evaluate<float>(i), evaluate<double>(i)}; });
  const auto found = on_host(results);
  for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
    expect_accurate(sample<float>(i), sample<float>(scramble(i)), found(i).first);
    expect_accurate(sample<double>(i), sample<double>(scramble(i)), found(i).second);
  }
}

TEST(Complex, ZerosAndInfinities) {
  const double huge = infinity_v<double>;
  EXPECT_EQ(Double(1, -2) / Double(), Double(huge, -huge));
  EXPECT_EQ(Double(1, 2) / Double(huge, 1), 0);
  EXPECT_EQ(sqrt(Double(-huge, 1)), Double(0, huge));
  EXPECT_EQ(exp(Double(1000, 0)), huge);
  EXPECT_EQ(log(Double()), -huge);
  EXPECT_EQ(atanh(Double(1)), huge);
  EXPECT_EQ(pow(Double(), 0), 1);
  EXPECT_EQ(pow(0.0, Double(2, 1)), 0);
}

WEFT_TEST(Complex, ReducesAndUpdatesAtomically) {
  constexpr int count = 4001;
  const View<Single, Space, MemoryTraits<Atomic>> single("single");
  const View<Double[3], Space> totals("totals");
  Double sum;
  Single product;
  parallel_reduce(
      RangePolicy<Space>(0, count),
      WEFT_LAMBDA(int, Double& partial, Single& turned) {
        turned *= Single(0, 1);
        single() += Single(1, -2);
        partial += atomic_fetch_add(&totals(0), Double(1, 2));
        atomic_sub(&totals(1), Double(1, 1));
        // A torn or half-made update would show here.
        if (const auto [x, y] = atomic_load(&totals(1)); x != y) atomic_store(&totals(2), 1);
      },
      sum, Prod<Single>(product));
  EXPECT_EQ(sum, Double(1, 2) * (count * (count - 1) / 2));
  EXPECT_EQ(product, Single(0, 1));
  deep_copy(product, single);
  EXPECT_EQ(product, Single(count, -2 * count));
  EXPECT_EQ(to_vector(totals), (std::vector<Double>{{count, 2 * count}, {-count, -count}, 0}));
}

TEST(Complex, MixesWithTheStandardOne) {
  const std::complex<double> standard(1, 2);
  complex z = standard;
  z += standard * z;
  std::complex<double> back = z;
  EXPECT_EQ(back, std::complex<double>(-2, 6));
  back = Double(standard);
  EXPECT_EQ(std::complex<double>(Single(1, 2)), back);
  EXPECT_EQ(weft::exp(standard), exp(Double(1, 2)));

  auto& [x, y] = z;
  x = y + 1;
  z.imag(3);
  EXPECT_EQ(z, Double(7, 3));
}

TEST(Complex, WorksThroughVolatileReferences) {
  volatile Double into = Double(1, 2);
  const volatile Double from = Double(3, 4);
  into += from;
  into *= 2;
  Double z;
  z = into;
  into = z - from;
  EXPECT_EQ(Double(into), Double(5, 8));
}

TEST(Complex, PrintsAndReads) {
  std::istringstream text("1.5 (2) (3,-4) (5,");
  Double a, b;
  Single c;
  text >> a >> b >> c >> a;
  EXPECT_TRUE(text.fail());
  EXPECT_EQ((std::ostringstream() << a << b << std::setw(8) << c).str(), "(1.5,0)(2,0)  (3,-4)");
}

}  // namespace weft::test
