// The mathematical functions, constants and limits, and halves.
#include <limits>

#include "../Observe.hpp"

namespace observations::math_functions {

namespace limits = Kokkos::Experimental;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// The sizes tell the types of the results.
#define SEE_UNARY(name)                                                                                      \
  see(#name, Kokkos::name(0.75), Kokkos::name(-2.5), Kokkos::name(0.0), Kokkos::name(1.5F), Kokkos::name(3), \
      Kokkos::name(infinity), sizeof(Kokkos::name(1.5F)), sizeof(Kokkos::name(3)), Kokkos::name##f(1.5F))
#define SEE_BINARY(name)                                                                                           \
  see(#name, Kokkos::name(5.5, -2.0), Kokkos::name(-7, 2), Kokkos::name(1.5F, 2), Kokkos::name(2.0, not_a_number), \
      sizeof(Kokkos::name(1.5F, 2)), sizeof(Kokkos::name(1.5F, 2.0F)), Kokkos::name##f(1.5F, 2.0F))

OBSERVE(Unary) {
  // clang-format off
  SEE_UNARY(fabs); SEE_UNARY(exp); SEE_UNARY(exp2); SEE_UNARY(expm1); SEE_UNARY(log); SEE_UNARY(log10);
  SEE_UNARY(log2); SEE_UNARY(log1p); SEE_UNARY(sqrt); SEE_UNARY(cbrt); SEE_UNARY(sin); SEE_UNARY(cos); SEE_UNARY(tan);
  SEE_UNARY(asin); SEE_UNARY(acos); SEE_UNARY(atan); SEE_UNARY(sinh); SEE_UNARY(cosh); SEE_UNARY(tanh);
  SEE_UNARY(asinh); SEE_UNARY(acosh); SEE_UNARY(atanh); SEE_UNARY(erf); SEE_UNARY(erfc); SEE_UNARY(tgamma);
  SEE_UNARY(lgamma); SEE_UNARY(ceil); SEE_UNARY(floor); SEE_UNARY(trunc); SEE_UNARY(round); SEE_UNARY(nearbyint);
  SEE_UNARY(logb); SEE_UNARY(rsqrt);
  // clang-format on
}

OBSERVE(Binary) {
  // clang-format off
  SEE_BINARY(fmod); SEE_BINARY(remainder); SEE_BINARY(fmax); SEE_BINARY(fmin); SEE_BINARY(fdim); SEE_BINARY(pow);
  SEE_BINARY(hypot); SEE_BINARY(atan2); SEE_BINARY(copysign); SEE_BINARY(nextafter);
  // clang-format on
  SEE(Kokkos::fma(2, 3.5, 1.0F), Kokkos::hypot(1, 2, 2), Kokkos::nextafter(1.0, 2.0) - 1);
}

OBSERVE(Classification) {
  SEE(Kokkos::isnan(not_a_number), Kokkos::isnan(1), Kokkos::isinf(-infinity), Kokkos::isfinite(infinity));
  SEE(Kokkos::signbit(-0.0), Kokkos::signbit(-1), Kokkos::isnan(Kokkos::nan("")));
  SEE(Kokkos::abs(-3), Kokkos::abs(-3LL), Kokkos::abs(-0.0), Kokkos::abs(short{-3}), sizeof(Kokkos::abs(-3L)));
}

OBSERVE(InAKernel) {
  const Kokkos::View<double*> results("results", 4);
  Kokkos::parallel_for(
      4, KOKKOS_LAMBDA(int i) {
        results(i) = Kokkos::pow(i, 2) + Kokkos::sqrt(i) + Kokkos::round(i + 0.5) + Kokkos::numbers::pi;
      });
  SEE(elements(results));
}

OBSERVE(Constants) {
  using namespace Kokkos::numbers;
  SEE(e, log2e, log10e, pi, inv_pi, inv_sqrtpi, ln2, ln10, sqrt2, sqrt3, inv_sqrt3, egamma, phi, pi_v<float>);
}

template <template <class> class Trait, class T>
constexpr bool has_value = requires { Trait<T>::value; };

template <class T>
void see_limits(const std::string& type) {
  see(type, limits::finite_min_v<T>, limits::finite_max_v<T>, limits::digits_v<T>, limits::digits10_v<T>,
      limits::radix_v<T>, has_value<limits::infinity, T>, has_value<limits::epsilon, T>,
      has_value<limits::max_digits10, T>, has_value<limits::min_exponent, T>, has_value<limits::norm_min, T>);
  if constexpr (std::is_floating_point_v<T>)
    see(type + ", as a real", limits::infinity_v<T>, limits::epsilon_v<T>, limits::round_error_v<T>,
        limits::norm_min_v<T>, limits::denorm_min_v<T>, limits::quiet_NaN_v<T>, limits::max_digits10_v<T>,
        limits::min_exponent_v<T>, limits::min_exponent10_v<T>, limits::max_exponent_v<T>, limits::max_exponent10_v<T>);
}

OBSERVE(Limits) {
  see_limits<bool>("bool");
  see_limits<signed char>("signed char");
  see_limits<unsigned short>("unsigned short");
  see_limits<const int>("const int");
  see_limits<unsigned long long>("unsigned long long");
  see_limits<float>("float");
  see_limits<double>("double");
  SEE(has_value<limits::finite_max, void*>, has_value<limits::epsilon, Kokkos::complex<double>>);
}

// Values that every format holds exactly: on the host, Kokkos' halves are floats.
template <class Half>
void see_halves() {
  const auto value = [](auto x) { return static_cast<double>(x); };
  Half x(1.5F);
  const Half y(-4);
  SEE(value(Half()), value(x + y), value(x - y), value(x * y), value(x / y), value(-x), value(x * 2.0), value(2 + x));
  SEE(x < y, x >= y, x == Half(1.5), x != y, static_cast<int>(x), static_cast<bool>(y));
  SEE(value(x += y));
  SEE(value(x++));
  SEE(value(--x));
  SEE(value(Kokkos::abs(y)), value(Kokkos::sqrt(-y)), value(Kokkos::floor(x)), value(Kokkos::fmax(x, y)));
  SEE(Kokkos::isinf(limits::infinity_v<Half>), Kokkos::isnan(limits::quiet_NaN_v<Half>), limits::radix_v<Half>);
}

OBSERVE(Halves) {
  see_halves<limits::half_t>();
  SEE(limits::cast_from_half<int>(limits::cast_to_half(2.5)));
}

OBSERVE(BrainHalves) {
  see_halves<limits::bhalf_t>();
  SEE(limits::cast_from_bhalf<double>(limits::cast_to_bhalf(3)));
}

}  // namespace observations::math_functions
