// Every lane is given the same value, and an observation is that value, so the width does not show.
#include <Kokkos_SIMD.hpp>
#include <functional>

#include "../Samples.hpp"

namespace observations::simd_values {

namespace KE = Kokkos::Experimental;
using Reals = KE::simd<double>;
using Floats = KE::simd<float>;
using Integers = KE::simd<int>;
template <class T>
using WithReals = KE::basic_simd<T, Reals::abi_type>;

template <class Simd>
std::string lanes(const Simd& v) {
  for (std::size_t i = 1; i < static_cast<std::size_t>(Simd::size()); ++i)
    if (text(v[i]) != text(v[0])) return "unequal";
  return text(v[0]);
}

template <class Simd>
Simd counting() {
  return Simd([](std::size_t i) { return static_cast<typename Simd::value_type>(i + 1); });
}

#define SEE_LANES(...) see(#__VA_ARGS__, lanes(__VA_ARGS__))

OBSERVE(Making) {
  SEE_LANES(Reals(2));
  SEE_LANES(Integers(2.9));
  SEE_LANES(WithReals<int>(Reals(-2.9)));
  SEE_LANES(WithReals<std::int64_t>(WithReals<int>(-3)));
  SEE_LANES(WithReals<std::uint64_t>(WithReals<int>(-3)));
  SEE_LANES(WithReals<float>(Reals(0.1)));
  SEE(counting<Reals>()[Reals::size() - 1] == Reals::size(), sizeof(Reals) == Reals::size() * sizeof(double));
  SEE(alignof(Reals) == sizeof(Reals), std::is_trivially_copyable_v<Reals>);
  SEE(KE::basic_simd<int, KE::simd_abi::scalar>::size() == 1);
}

OBSERVE(ALaneIsACopy) {
  Integers v(1);
  auto&& lane = v[0];
  lane += 5;
  SEE(v[0], std::is_reference_v<decltype(v[0])>);
}

OBSERVE(Arithmetic) {
  const Reals x(7), y(-2);
  SEE(lanes(x + y), lanes(x - y), lanes(x * y), lanes(x / y), lanes(-x), lanes(x + 1), lanes(2.5 * x), lanes(1 / y));
  SEE_LANES(-Reals(0.0));
  const Integers i(-7), j(2);
  SEE(lanes(i + j), lanes(i - j), lanes(i * j), lanes(i / j), lanes(i >> 1), lanes(j << 3), lanes(j << j));
  SEE_LANES(i * 2.5);
  SEE(lanes(0.5 + j), lanes(0.5 - j), lanes(0.25 * j), lanes(1.0F / j));
  SEE_LANES(std::int64_t{5000000000} + WithReals<int>(2));
  SEE_LANES(Reals{});
  SEE_LANES(Floats(16777216.0F) + 1.0);
  SEE_LANES(KE::simd<std::uint32_t>(0U) - KE::simd<std::uint32_t>(1U));
  SEE_LANES(KE::simd<std::uint64_t>(~std::uint64_t{0}) >> 60);
  Reals z = x;
  z += y;
  z *= 3;
  z -= 1;
  z /= y;
  SEE_LANES(z);
}

OBSERVE(Masks) {
  const Reals x(1), y(2), nan(KE::quiet_NaN_v<double>);
  SEE(lanes(x < y), lanes(x <= x), lanes(x > y), lanes(x >= y), lanes(x == y), lanes(x != y));
  SEE(lanes(nan < y), lanes(nan >= y), lanes(nan == nan), lanes(nan != nan));
  const Reals::mask_type yes(true), no(false);
  SEE(lanes(!yes), lanes(yes && no), lanes(yes || no), lanes(yes & no), lanes(yes | no), lanes(yes ^ yes));
  SEE(KE::all_of(yes), KE::any_of(no), KE::none_of(no), KE::all_of(true), KE::any_of(false), KE::none_of(false));
  SEE(lanes(KE::condition(yes, x, y)), lanes(KE::condition(no, x, y)));
}

OBSERVE(Rounding) {
  for (const double value : {-2.5, -0.4, 0.5, 1.5, 2.5, 2.6, 1e17}) {
    const Reals x(value);
    see(text(value), lanes(Kokkos::floor(x)), lanes(Kokkos::ceil(x)), lanes(Kokkos::trunc(x)), lanes(Kokkos::round(x)));
  }
  SEE_LANES(Kokkos::round(WithReals<int>(3)) / 2);
}

OBSERVE_DIFFERENCE(AbsOfNegativeZero, "`simd` functions") { SEE_LANES(Kokkos::abs(Reals(-0.0))); }

OBSERVE(Functions) {
  const Reals x(0.5), y(-3), nan(KE::quiet_NaN_v<double>);
  SEE(lanes(Kokkos::abs(y)), lanes(Kokkos::abs(Integers(-4))));
  SEE(lanes(Kokkos::sqrt(x)), lanes(Kokkos::sqrt(y)), lanes(Kokkos::cbrt(y)), lanes(Kokkos::pow(x, y)));
  SEE(lanes(Kokkos::exp(x)), lanes(Kokkos::exp2(x)), lanes(Kokkos::log(x)), lanes(Kokkos::log10(x)));
  SEE(lanes(Kokkos::sin(x)), lanes(Kokkos::cos(x)), lanes(Kokkos::tan(x)), lanes(Kokkos::atan2(x, y)));
  SEE(lanes(Kokkos::asin(x)), lanes(Kokkos::acos(x)), lanes(Kokkos::atan(x)), lanes(Kokkos::hypot(x, y)));
  SEE(lanes(Kokkos::sinh(x)), lanes(Kokkos::cosh(x)), lanes(Kokkos::tanh(x)), lanes(Kokkos::asinh(x)));
  SEE(lanes(Kokkos::acosh(-y)), lanes(Kokkos::atanh(x)), lanes(Kokkos::erf(x)), lanes(Kokkos::erfc(x)));
  SEE(lanes(Kokkos::tgamma(x)), lanes(Kokkos::lgamma(x)), lanes(Kokkos::copysign(x, y)), lanes(Kokkos::fma(x, y, y)));
  SEE(lanes(Kokkos::min(x, y)), lanes(Kokkos::max(x, y)));
  SEE(lanes(Kokkos::min(x, nan)), lanes(Kokkos::min(nan, x)), lanes(Kokkos::max(x, nan)), lanes(Kokkos::max(nan, x)));
}

template <class Join>
double reduce_some(const Reals& v, const Reals::mask_type& mask, Join join, double identity) {
#if KOKKOS_VERSION >= 50000
  return KE::reduce(v, mask, join, identity);
#else
  return KE::reduce(v, mask, identity, join);
#endif
}

OBSERVE(Reductions) {
  const Reals v = counting<Reals>();
  const double width = Reals::size();
  const Reals::mask_type first([](std::size_t i) { return i == 0; }), none(false);
  SEE(KE::reduce(v, std::plus<>()) == width * (width + 1) / 2, KE::reduce_min(v), KE::reduce_max(v) == width);
  SEE(KE::reduce_min(v, first), KE::reduce_max(v, first));
  SEE(KE::reduce_min(v, none), KE::reduce_max(v, none));
  SEE(KE::reduce_min(Integers(1), Integers::mask_type(false)), KE::reduce_max(Integers(1), Integers::mask_type(false)));
  SEE(reduce_some(v, first, std::plus<>(), 0.0), reduce_some(v, none, std::plus<>(), 0.0));
  SEE(reduce_some(v, none, std::plus<>(), 7.0), reduce_some(v, first, std::plus<>(), 7.0));
  const auto own_sum = [](const auto& a, const auto& b) { return a + b; };
  SEE(reduce_some(v, none, own_sum, 7.0), reduce_some(v, first, own_sum, 7.0));
  SEE(reduce_some(v, none, std::multiplies<>(), 1.0), reduce_some(v, first, std::multiplies<>(), 1.0));
}

#if KOKKOS_VERSION >= 50000
OBSERVE(LoadsAndStores) {
  std::vector<double> memory(Reals::size(), 3);
  const Reals::mask_type yes(true), no(false);
  SEE_LANES(KE::simd_unchecked_load<Reals>(memory.data(), KE::simd_flag_default));
  SEE_LANES(KE::simd_unchecked_load(memory.data(), no, KE::simd_flag_default));
  SEE_LANES(KE::simd_partial_load(memory.data(), yes, KE::simd_flag_default));
  SEE_LANES(Reals(memory.data(), KE::simd_flag_default));
  SEE_LANES(Reals(memory.data(), no, KE::simd_flag_default));
  KE::simd_unchecked_store(Reals(4), memory.data(), KE::simd_flag_default);
  SEE(memory.front(), memory.back());
  KE::simd_partial_store(Reals(5), memory.data(), no, KE::simd_flag_default);
  SEE(memory.front(), memory.back());
  KE::simd_unchecked_store(Reals(6), memory.data(), yes, KE::simd_flag_default);
  SEE(memory.front(), memory.back());
}
#endif

OBSERVE(InKernels) {
  double sum = 0;
  Kokkos::parallel_reduce(
      4, KOKKOS_LAMBDA(int i, double& partial) { partial += Kokkos::sqrt(Reals(i) * Reals(i))[0]; }, sum);
  SEE(sum);
}

#undef SEE_LANES

}  // namespace observations::simd_values
