// The numerics under their Kokkos names, with the standard library's in sight too.
#include <Kokkos_Complex.hpp>
#include <Kokkos_Core.hpp>
#include <array>
#include <bit>
#include <memory>

#include "Support.hpp"

namespace Kokkos {
inline double twice_real(complex<double> z) { return 2 * z.real(); }
}  // namespace Kokkos

namespace numerics_app {

using namespace std;
using namespace Kokkos;
using Experimental::bhalf_t, Experimental::half_t;

struct Counted {
  int swaps = 0;
  friend constexpr void kokkos_swap(Counted& a, Counted& b) { a.swaps = ++b.swaps; }
};

static_assert([] {
  int a[2][2] = {{1, 2}, {3, 4}}, b[2][2] = {};
  kokkos_swap(a, b);
  Experimental::swap(b[0][0], b[1][1]);
  Array<Counted, 1> c{}, d{};
  kokkos_swap(c, d);
  return a[1][0] == 0 && b[0][0] == 4 && b[1][1] == 1 && begin(c)->swaps == 1 && end(d) == d.data() + 1;
}());
static_assert(!weft::impl::Swappable<const int> && Kokkos::to_array("ab").size() == 3);
static_assert(to_array<long>({1, 2}) == Array{1L, 2L} && make_pair(1, 2).second == 2);
static_assert(min({2, 1}) == 1 && max({1, 3}) == 3 && max(1, 2, std::greater()) == 1 && clamp(5, 0, 2) == 2 &&
              minmax(2, 1).first == 1);
static_assert(bit_cast<unsigned>(1.0F) == 0x3F800000 && popcount(7U) == 3 && rotl(1U, 2) == 4);
static_assert(!KOKKOS_HALF_T_IS_FLOAT && Experimental::digits_v<half_t> == 11 &&
              reduction_identity<bhalf_t>::prod() == 1);
static_assert(Experimental::cast_from_half<int>(Experimental::cast_to_half(2049.5)) == 2050);

// Each must resolve, whatever the types of its arguments.
template <class T, class U>
constexpr bool calls_resolve = requires(T x, U y, int* n) {
  sqrt(x), abs(x), isnan(x), isnormal(x), fpclassify(x), signbit(x), rsqrt(x), max(1.0, 2.0), ldexp(x, 1), frexp(x, n),
      scalbln(x, 1);
  pow(x, y), fmax(x, y), copysign(x, y), isless(x, y), hypot(x, y, y), fma(x, y, x), remquo(x, y, n), nexttoward(x, 1);
  sqrtf(x), powl(x, y), real(x), conj(x), nan("");
};
static_assert(calls_resolve<double, double> && calls_resolve<float, int> && calls_resolve<long, double>);
static_assert(calls_resolve<half_t, half_t> && calls_resolve<bhalf_t, float>);

template <class Z>
constexpr bool complex_calls_resolve =
    requires(Z z) { exp(z), abs(z), conj(z), norm(z), pow(z, z), pow(z, 2), pow(2.0, z), polar(1.0, 2.0); };
static_assert(complex_calls_resolve<std::complex<double>> && complex_calls_resolve<Kokkos::complex<float>>);

#define WEFT_RESULTS(from, x)                                                                                          \
  int exponent = 0, quotient = 0;                                                                                      \
  double whole = 0;                                                                                                    \
  return Array<double, 22> {                                                                                           \
    from::frexp(x, &exponent), double(exponent), from::modf(x, &whole), whole, from::remquo(x, 2, &quotient),          \
        double(quotient), from::ldexp(x, 3), from::scalbn(x, -1), from::scalbln(x, 2L), from::hypot(x, 2, 6.0F),       \
        from::nextafter(x, 0), from::copysign(2, x), double(from::fpclassify(x * 1e-310)), double(from::isnormal(x)),  \
        double(from::isgreater(x, 1)), double(from::islessequal(x, from::nan(""))), double(from::islessgreater(x, 0)), \
        double(from::isunordered(x, from::nanf(""))), double(from::signbit(x)), double(from::isfinite(x)),             \
        double(from::isinf(1 / x)), from::fmaf(float(x), 2, 1)                                                         \
  }
KOKKOS_FUNCTION Array<double, 22> kokkos_results(double x) { WEFT_RESULTS(Kokkos, x); }
Array<double, 22> standard_results(double x) { WEFT_RESULTS(std, x); }

WEFT_TEST(Numerics, TheRestOfCmathWorksInAKernel) {
  const View<Array<double, 22>*, Space> results("results", 5);
  const View<double[6], Space, MemoryTraits<Atomic>> others("others");
  parallel_for(
      RangePolicy<Space>(0, 5), KOKKOS_LAMBDA(int i) {
        results(i) = kokkos_results(3.25 * (i - 2));
        if (i != 4) return;
        others(0) = Kokkos::rsqrt(i) + Kokkos::rsqrtf(0.25F);
        others(1) = Kokkos::rcp(half_t(i)) + Kokkos::rcpf(2);
        others(2) = Kokkos::pow(others(0), 2) + Kokkos::abs(others(1));
        others(3) = Kokkos::hypot(3e300, 4e300, 12e300) / 1e300;
        others(4) = Experimental::countl_zero_builtin(unsigned(i)) + Experimental::bit_cast_builtin<float>(i << 28);
        others(5) = (Kokkos::complex<double>(0, 1) * others(1)).imag();
      });
  const auto found = weft::test::on_host(results);
  for (int i = 0; i < 5; ++i) {
    const auto expected = standard_results(3.25 * (i - 2));
    for (int k = 0; k < 22; ++k) EXPECT_DOUBLE_EQ(found(i)[k], expected[k]) << "input " << i << ", function " << k;
  }
  const auto rest = weft::test::to_vector(others);
  const double expected[] = {2.5, 0.75, 7, 13, 31, 0.75};
  for (int k = 0; k < 6; ++k) EXPECT_NEAR(rest[k], expected[k], 1e-5) << k;
}

TEST(Numerics, ToArrayMovesFromTemporaries) { EXPECT_EQ(*Kokkos::to_array({std::make_unique<int>(3)})[0], 3); }

}  // namespace numerics_app

TEST(Numerics, LookupFindsWhatProgramsAddForComplex) { EXPECT_EQ(twice_real(weft::complex<double>(2, 1)), 4); }
