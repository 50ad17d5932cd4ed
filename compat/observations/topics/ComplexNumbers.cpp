#include <complex>
#include <limits>
#include <sstream>
#include <vector>

#include "../Observe.hpp"

namespace observations::complex_numbers {

using Z = Kokkos::complex<double>;
constexpr double infinity = std::numeric_limits<double>::infinity();

// The sign of a zero, and what rounding leaves in its place, are not shown.
template <class T>
std::vector<T> parts(const Kokkos::complex<T>& z) {
  const T noise = std::max(std::abs(z.real()), std::abs(z.imag())) * T(1e-14);
  const auto clean = [&](T x) { return x == 0 || (std::isfinite(noise) && std::abs(x) < noise) ? T(0) : x; };
  return {clean(z.real()), clean(z.imag())};
}
#define SEE_PARTS(...) see(#__VA_ARGS__, parts(__VA_ARGS__))

OBSERVE(Construction) {
  SEE_PARTS(Z());
  SEE_PARTS(Z(2));
  SEE_PARTS(Z(std::complex<double>(1, 2)));
  SEE_PARTS(Z(Kokkos::complex<float>(1, 2)));
  SEE(std::complex<double>(Z(1, 2)).imag(), sizeof(Z), alignof(Z), alignof(Kokkos::complex<float>));
  SEE(std::is_trivially_copyable_v<Z>);
  Z z(1, 2);
  z = 5;
  SEE_PARTS(z);
  z.imag(3);
  z.real() += 1;
  auto& [x, y] = z;
  y += x;
  SEE_PARTS(z);
}

OBSERVE(Arithmetic) {
  const Z z(3, -4), w(1, 2);
  SEE(parts(z + w), parts(z - w), parts(z * w), parts(z / w), parts(-z), parts(+z));
  SEE(parts(z + 2), parts(2 - z), parts(z * 2.5), parts(z / 2), parts(2.0 / z));
  SEE(parts(std::complex<double>(1, 2) * z));
  SEE(z == w, z != w, Z(2) == 2.0, 2 == Z(2, 1), z == std::complex<double>(3, -4));
  const Kokkos::complex<float> f(1, 2);
  SEE(sizeof(f * 2.0), sizeof(f + 2), sizeof(f * z), sizeof(f / 2.0F));
  Z own = z;
  SEE_PARTS(own *= own);
  SEE_PARTS(own /= w);
  SEE_PARTS(own += 1);
  SEE_PARTS(own -= w);
  SEE_PARTS(own /= 2);
}

OBSERVE(Division) {
  SEE_PARTS(Z(1, -2) / Z(0, 0));
  SEE_PARTS(Z(0, 0) / Z(0, 0));
  SEE_PARTS(Z(1, 0) / 0.0);
  SEE_PARTS(Z(1e300, 1e300) / Z(1e300, -1e300));
  SEE_PARTS(Z(1e-300, 1e-300) / Z(1e-300, -1e-300));
}

OBSERVE(Parts) {
  const Z z(3, -4);
  SEE(Kokkos::real(z), Kokkos::imag(z), Kokkos::abs(z), parts(Kokkos::conj(z)), parts(Kokkos::polar(2.0, 0.5)));
  SEE(Kokkos::real(2), Kokkos::imag(2.5), parts(Kokkos::conj(2)), parts(Kokkos::polar(2.0)));
  SEE(Kokkos::abs(Z(3e300, 4e300)), Kokkos::abs(Z(infinity, 1)));
}

#define SEE_FUNCTION(name) see(#name + at, parts(Kokkos::name(z)))

void see_functions(const Z& z) {
  const std::string at = " of " + text(z.real()) + ", " + text(z.imag());
  SEE_FUNCTION(sqrt);
  SEE_FUNCTION(exp);
  SEE_FUNCTION(log);
  SEE_FUNCTION(log10);
  SEE_FUNCTION(sin);
  SEE_FUNCTION(cos);
  SEE_FUNCTION(tan);
  SEE_FUNCTION(sinh);
  SEE_FUNCTION(cosh);
  SEE_FUNCTION(tanh);
  SEE_FUNCTION(asin);
  SEE_FUNCTION(acos);
  SEE_FUNCTION(atan);
  SEE_FUNCTION(asinh);
  SEE_FUNCTION(acosh);
  SEE_FUNCTION(atanh);
}

OBSERVE(Functions) {
  for (const Z& z : {Z(0.5, 0.75), Z(-1.5, 0.25), Z(-0.5, -2), Z(2, -1), Z(0.5, 0), Z(0, 0), Z(-2, 0), Z(0, 2)})
    see_functions(z);
}

OBSERVE_DIFFERENCE(OnBranchCuts, "Complex functions") {
  for (const Z& z : {Z(2, 0), Z(-2, -0.0), Z(0, -2)}) see_functions(z);
}

OBSERVE(Powers) {
  const Z z(1.5, -2);
  SEE(parts(Kokkos::pow(z, 2.5)), parts(Kokkos::pow(z, 2)), parts(Kokkos::pow(2.0, z)), parts(Kokkos::pow(z, z)));
  SEE(parts(Kokkos::pow(z, 0.0)), parts(Kokkos::pow(Z(), 2.0)), parts(Kokkos::pow(-2.0, z)));
  SEE_PARTS(Kokkos::pow(Z(), 0.0));
  SEE_PARTS(Kokkos::pow(Z(), z));
}

OBSERVE_DIFFERENCE(ZeroToTheZero, "Complex functions") { SEE_PARTS(Kokkos::pow(Z(), Z())); }

OBSERVE(Streams) {
  std::ostringstream out;
  out << Z(1.5, -2);
  SEE(out.str());
  std::istringstream in("(1,2) (3) 4");
  for (Z z; in >> z;) SEE_PARTS(z);
}

}  // namespace observations::complex_numbers
