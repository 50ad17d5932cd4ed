#include <complex>
#include <numbers>
#include <weft/Numerics/SpecialFunctions.hpp>

#include "Support.hpp"

namespace weft::test::special {

using Wide = std::complex<long double>;
constexpr long double pi = std::numbers::pi_v<long double>;
constexpr Wide unit(0, 1);

struct Values {
  complex<double> j[2], y[2], i[2], k[2], h1[2], h2[2], erf, erfcx;
  double expint1, real_erfcx;
};

template <class Space>
std::vector<Values> values_at(const std::vector<complex<double>>& points) {
  const auto arguments = to_view<Space>(points);
  const View<Values*, Space> values("values", points.size());
  parallel_for(
      RangePolicy<Space>(0, points.size()), WEFT_LAMBDA(int p) {
        const complex<double> z = arguments(p);
        values(p) = {{cyl_bessel_j0(z), cyl_bessel_j1(z)},
                     {cyl_bessel_y0(z), cyl_bessel_y1(z)},
                     {cyl_bessel_i0(z), cyl_bessel_i1(z)},
                     {cyl_bessel_k0(z), cyl_bessel_k1(z)},
                     {cyl_bessel_h10(z), cyl_bessel_h11(z)},
                     {cyl_bessel_h20(z), cyl_bessel_h21(z)},
                     weft::erf(z),
                     erfcx(z),
                     expint1(z.real()),
                     erfcx(z.real())};
      });
  return to_vector(values);
}

// Twelve rays, with the axes among them.
inline std::vector<complex<double>> rings(std::initializer_list<double> radii) {
  std::vector<complex<double>> points;
  for (const double radius : radii)
    for (complex<double> z : {complex<double>(1, 0), {0.96, 0.28}, {0.352, 0.936}})
      for (int turn = 0; turn < 4; ++turn, z = {-z.imag(), z.real()}) points.push_back(z * radius);
  return points;
}

inline Wide wide(complex<double> z) { return {z.real(), z.imag()}; }

inline testing::AssertionResult is_near(complex<double> value, Wide expected, long double scale = 0,
                                        long double tolerance = 2e-14L) {
  if (std::abs(wide(value) - expected) <= tolerance * std::max(scale, std::abs(expected)))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << value << " is off " << expected << " by " << std::abs(wide(value) - expected);
}

WEFT_TEST(SpecialFunctions, MatchTheStandardLibraryOnThePositiveAxis) {
  auto points = tabulate(60, [](int p) { return complex<double>(std::pow(1.17, p - 29)); });
  points.insert(points.end(), {1e-300, 1e-9});
  const auto values = values_at<Space>(points);
  for (std::size_t p = 0; p < points.size(); ++p) {
    const long double x = points[p].real(), envelope = x > 0.5 ? 1 / std::sqrt(x) : 0;
    SCOPED_TRACE(x);
    for (const int n : {0, 1}) {
      EXPECT_TRUE(is_near(values[p].j[n], std::cyl_bessel_jl(n, x), envelope));
      EXPECT_TRUE(is_near(values[p].y[n], std::cyl_neumannl(n, x), envelope));
      EXPECT_TRUE(is_near(values[p].i[n], std::cyl_bessel_il(n, x)));
      EXPECT_TRUE(is_near(values[p].k[n], std::cyl_bessel_kl(n, x)));
      for (const auto real : {values[p].j[n], values[p].y[n], values[p].i[n], values[p].k[n]})
        EXPECT_EQ(real.imag(), 0);
    }
    // Beyond these, the references overflow or are wrong.
    if (x > 99) continue;
    EXPECT_TRUE(is_near(values[p].expint1, -std::expintl(-x)));
    EXPECT_TRUE(is_near(values[p].real_erfcx, std::exp(x * x) * std::erfc(x)));
  }
}

// J and Y by their power series, with `sign` = -1; I and -2 K / pi, up to its sign, with 1.
inline std::pair<Wide, Wide> by_series(int n, Wide z, long double sign) {
  Wide term = n == 0 ? 1 : z / 2.0L, first = 0, second = n == 0 ? 0 : sign * 2 / z;
  long double digammas = n - 2 * std::numbers::egamma_v<long double>;
  for (int k = 1; k < 60; ++k) {
    first += term;
    second += term * (2.0L * std::log(z / 2.0L) - digammas);
    term *= sign * z * z / (4.0L * k * (k + n));
    digammas += 1.0L / k + 1.0L / (k + n);
  }
  return {first, second / pi};
}

WEFT_TEST(SpecialFunctions, MatchTheirPowerSeriesInThePlane) {
  const auto points = rings({1e-3, 0.7, 1.2, 1.6, 3});
  const auto values = values_at<Space>(points);
  for (std::size_t p = 0; p < points.size(); ++p) {
    const Wide z = wide(points[p]);
    SCOPED_TRACE(z);
    for (const int n : {0, 1}) {
      const auto [j, y] = by_series(n, z, -1);
      const auto [i, k] = by_series(n, z, 1);
      EXPECT_TRUE(is_near(values[p].j[n], j));
      EXPECT_TRUE(is_near(values[p].y[n], y));
      EXPECT_TRUE(is_near(values[p].i[n], i));
      EXPECT_TRUE(is_near(values[p].k[n], k * (n == 0 ? -pi / 2 : pi / 2)));
      EXPECT_TRUE(is_near(values[p].h1[n], j + unit * y));
      EXPECT_TRUE(is_near(values[p].h2[n], j - unit * y));
    }
    Wide erf = 0, term = z * 2.0L / std::sqrt(pi);
    for (int k = 0; k < 90; term *= -z * z / static_cast<long double>(++k)) erf += term / (2.0L * k + 1);
    EXPECT_TRUE(is_near(values[p].erf, erf));
    EXPECT_TRUE(is_near(values[p].erfcx, std::exp(z * z) * (1.0L - erf), std::abs(std::exp(z * z)) / 100));
  }
}

WEFT_TEST(SpecialFunctions, KeepTheirWronskiansFarOut) {
  const auto points = rings({5, 11, 19.9, 20.1, 60, 300});
  const auto values = values_at<Space>(points);
  for (std::size_t p = 0; p < points.size(); ++p) {
    const Values& at = values[p];
    const Wide z = wide(points[p]);
    SCOPED_TRACE(z);
    const auto check = [](complex<double> a, complex<double> b, Wide sum) {
      EXPECT_TRUE(is_near(a + b, sum, weft::abs(a)));
    };
    check(at.i[0] * at.k[1], at.i[1] * at.k[0], 1.0L / z);
    check(at.j[1] * at.y[0], -at.j[0] * at.y[1], 2 / pi / z);
    check(at.j[1] * at.h1[0], -at.j[0] * at.h1[1], 2 / pi * unit / z);
    check(at.j[1] * at.h2[0], -at.j[0] * at.h2[1], -2 / pi * unit / z);
  }
}

WEFT_TEST(SpecialFunctions, HaveTheirLimits) {
  constexpr double infinity = infinity_v<double>;
  const auto at = values_at<Space>({0, infinity, -infinity, 712, 800, quiet_NaN_v<double>});
  EXPECT_TRUE(at[0].j[0] == 1.0 && at[0].j[1] == 0.0 && at[0].y[1] == -infinity && at[0].k[0] == infinity);
  EXPECT_TRUE(at[0].h1[0] == complex(1.0, -infinity) && at[0].h2[1] == complex(0.0, infinity));
  EXPECT_TRUE(at[0].expint1 == infinity && at[1].expint1 == 0 && at[2].expint1 == -infinity);
  EXPECT_TRUE(at[0].real_erfcx == 1 && at[1].real_erfcx == 0 && at[2].real_erfcx == infinity && at[2].erf == -1.0);
  EXPECT_TRUE(is_near(at[3].i[0], std::cyl_bessel_il(0, 712)));
  EXPECT_TRUE(at[4].i[1] == infinity && at[4].k[1] == 0.0);
  for (const double x : {at[5].j[0].real(), at[5].erf.real(), at[5].real_erfcx, at[5].expint1})
    EXPECT_TRUE(std::isnan(x));
  EXPECT_FLOAT_EQ(cyl_bessel_j0(complex<float>(2)).real(), std::cyl_bessel_jf(0, 2));
  EXPECT_TRUE(erfcx(half_t(0)) == 1 && erfcx(bhalf_t(0)) == 1 && erfcx(0) == 1);
}

}  // namespace weft::test::special
