// Array, pair, swap, min and max, and the bit functions.
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include "../Observe.hpp"

namespace observations::utilities {

template <class T, std::size_t N>
std::vector<T> list(const Kokkos::Array<T, N>& array) {
  return {array.data(), array.data() + N};
}

OBSERVE(Arrays) {
  Kokkos::Array<int, 3> a{1, 2};
  SEE(list(a), a.size(), a.max_size(), a.empty(), sizeof a, a[1U], Kokkos::get<1>(a));
  auto& [first, second, third] = a;
  third = first + second;
  Kokkos::Array b{7, 8, 9};
  Kokkos::kokkos_swap(a, b);
  SEE(list(a), list(b), Kokkos::end(a) - Kokkos::begin(a));
  const short raw[] = {4, 5};
  SEE(list(Kokkos::to_array(raw)));
  Kokkos::Array<int, 0> none{};
  SEE(none.size(), none.empty(), none.data() == nullptr);
  SEE(std::is_aggregate_v<decltype(a)>, std::is_trivial_v<decltype(a)>);
}

OBSERVE(Pairs) {
  using Pair = Kokkos::pair<int, double>;
  const Pair zero{}, a(1, 2.5), b = std::pair<short, float>(1, 3);
  SEE(zero.first, zero.second, b.second, a.to_std_pair().second, sizeof(Pair));
  SEE(a == b, a != b, a<b, a <= b, a> b, a >= b, a <= a);
  const Kokkos::pair<long, int> narrowed = a;
  SEE(narrowed.second, Kokkos::make_pair(1, 'a').second, std::is_trivially_copyable_v<Pair>);
  int x = 0, y = 0;
  Kokkos::pair<int&, int&> both(x, y);
  both = Kokkos::make_pair(3, 4);
  SEE(x, y);
}

OBSERVE(Swaps) {
  int a = 1, b = 2, c[2] = {3, 4}, d[2] = {};
  Kokkos::kokkos_swap(a, b);
  Kokkos::kokkos_swap(c, d);
  SEE(a, b, c, d);
  Kokkos::View<int*> u("u", 1), v("v", 2);
  Kokkos::kokkos_swap(u, v);
  SEE(u.label(), u.size(), u.use_count(), v.label(), v.use_count());
}

OBSERVE(MinAndMax) {
  const int a = 1, equal = 1, b = 2;
  SEE(&Kokkos::min(a, equal) == &a, &Kokkos::max(a, equal) == &a, &Kokkos::clamp(a, equal, b) == &a);
  SEE(Kokkos::min(a, b, std::greater<>()), Kokkos::max(a, b, std::greater<>()));
  SEE(Kokkos::clamp(0, a, b), Kokkos::clamp(5, a, b), Kokkos::clamp(5, b, a, std::greater<>()));
  SEE(Kokkos::minmax(b, a).first, Kokkos::minmax(b, a).second);
  SEE(std::is_reference_v<decltype(Kokkos::minmax(a, b).first)>);
  const auto by_tens = [](int x, int y) { return x / 10 < y / 10; };
  SEE(Kokkos::min({21, 11, 12, 22}, by_tens), Kokkos::max({21, 11, 12, 22}, by_tens));
  SEE(Kokkos::minmax({21, 11, 12, 22}, by_tens).first, Kokkos::minmax({21, 11, 12, 22}, by_tens).second);
  SEE(Kokkos::minmax({11, 12, 13}, by_tens).first, Kokkos::minmax({11, 12, 13}, by_tens).second);
}

OBSERVE(MinAndMaxOfNaN) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  SEE(Kokkos::min(nan, 1.0), Kokkos::min(1.0, nan), Kokkos::max(nan, 1.0), Kokkos::max(1.0, nan));
  SEE(Kokkos::clamp(nan, 0.0, 1.0), Kokkos::min({2.0, nan, 1.0}), Kokkos::max({nan, 2.0}));
}

template <class T>
void see_bits(const std::string& type) {
  for (const T x : {T{0}, T{1}, T{0x2C}, T{0x40}, static_cast<T>(~T{2})}) {
    const std::string of = type + ' ' + text(x);
    see(of + ": counts", Kokkos::popcount(x), Kokkos::countl_zero(x), Kokkos::countl_one(x), Kokkos::countr_zero(x),
        Kokkos::countr_one(x), Kokkos::bit_width(x), Kokkos::has_single_bit(x));
    see(of + ": values", Kokkos::bit_floor(x), Kokkos::bit_ceil(static_cast<T>(x / 2)), Kokkos::rotl(x, 3),
        Kokkos::rotl(x, -3), Kokkos::rotr(x, 67), Kokkos::byteswap(x));
    namespace builtin = Kokkos::Experimental;
    see(of + ": built in", builtin::popcount_builtin(x), builtin::countl_zero_builtin(x),
        builtin::countr_zero_builtin(x), builtin::bit_floor_builtin(x), builtin::rotr_builtin(x, 1));
  }
}

OBSERVE(Bits) {
  see_bits<std::uint8_t>("8 bits");
  see_bits<std::uint32_t>("32 bits");
  see_bits<std::uint64_t>("64 bits");
  SEE(Kokkos::bit_cast<std::uint32_t>(1.0F), Kokkos::byteswap(short{-2}));
  SEE(sizeof(Kokkos::bit_width(std::uint64_t{1})));
}

}  // namespace observations::utilities
