// The ranges of the draws and the ownership of states. The streams themselves differ.
#include <Kokkos_Random.hpp>
#include <algorithm>

#include "../Samples.hpp"

namespace observations::random_numbers {

using Host = Kokkos::DefaultHostExecutionSpace;
using Pool = Kokkos::Random_XorShift64_Pool<Host>;
using Generator = Pool::generator_type;

// The least and the greatest of many draws, rounded down. Each range is so small that both ends come.
template <class Draw>
std::vector<double> ends_of(const Draw& draw) {
  std::vector<double> ends = {1e300, -1e300};
  for (int i = 0; i < 20000; ++i) {
    const double x = Kokkos::floor(static_cast<double>(draw()));
    ends = {std::min(ends[0], x), std::max(ends[1], x)};
  }
  return ends;
}

#define SEE_ENDS(...) see(#__VA_ARGS__, ends_of([&] { return __VA_ARGS__; }))

template <class AnyPool>
void see_draws() {
  const AnyPool pool(1);
  auto g = pool.get_state();
  using G = decltype(g);
  SEE(std::uint64_t{G::MAX_URAND}, std::uint64_t{G::MAX_URAND64}, std::int64_t{G::MAX_RAND},
      std::int64_t{G::MAX_RAND64});
  SEE_ENDS(g.urand() >> 29);
  SEE_ENDS(g.urand(5));
  SEE_ENDS(g.urand(3, 7));
  SEE_ENDS(g.urand64() >> 61);
  SEE_ENDS(g.urand64(5));
  SEE_ENDS(g.urand64(3, 7));
  SEE_ENDS(g.rand() >> 28);
  SEE_ENDS(g.rand(5));
  SEE_ENDS(g.rand(-3, 7));
  SEE_ENDS(g.rand64() >> 60);
  SEE_ENDS(g.rand64(5));
  SEE_ENDS(g.rand64(-3, 7));
  SEE_ENDS(g.frand());
  SEE_ENDS(g.frand(5));
  SEE_ENDS(g.frand(-3, 7));
  SEE_ENDS(g.drand());
  SEE_ENDS(g.drand(-5));
  SEE_ENDS(g.drand(7, -3));
  SEE_ENDS(g.drand(2, 2));
  SEE_ENDS(g.normal(10.5, 0.01));
  double squares = 0;
  for (int i = 0; i < 20000; ++i) squares += Kokkos::pow(g.normal(), 2) + Kokkos::pow(g.normal(5) - 5, 2);
  see("twice the variance", Kokkos::round(squares / 20000));
  pool.free_state(g);
}

OBSERVE(Ranges) {
  see_draws<Pool>();
  see_draws<Kokkos::Random_XorShift1024_Pool<Host>>();
}

template <class T>
void see_type(const std::string& name) {
  using Rand = Kokkos::rand<Generator, T>;
  Generator g(42);
  see(name, Rand::max(), sizeof(Rand::draw(g)), ends_of([&] { return Rand::draw(g, 5); }),
      ends_of([&] { return Rand::draw(g, 2, 9); }));
  see(name + ": eighths of max()",
      ends_of([&] { return 7.5 * static_cast<double>(Rand::draw(g)) / static_cast<double>(Rand::max()); }));
}

OBSERVE(ByType) {
  see_type<char>("char");
  see_type<short>("short");
  see_type<int>("int");
  see_type<unsigned>("unsigned");
  see_type<long>("long");
  see_type<unsigned long>("unsigned long");
  see_type<long long>("long long");
  see_type<unsigned long long>("unsigned long long");
  see_type<float>("float");
  see_type<double>("double");
  using Complex = Kokkos::complex<double>;
  using Rand = Kokkos::rand<Generator, Complex>;
  Generator g(42);
  SEE(Rand::max().real(), Rand::max().imag());
  SEE_ENDS(Rand::draw(g, Complex(3, 5)).imag());
  SEE_ENDS(Rand::draw(g, Complex(1, -2), Complex(3, 5)).real());
}

std::uint64_t next_of(const Pool& pool) {
  Generator g = pool.get_state();
  const std::uint64_t number = g.urand64();
  pool.free_state(g);
  return number;
}

std::uint64_t next_of(const Pool& pool, int state) {
  Generator g = pool.get_state(state);
  const std::uint64_t number = g.urand64();
  pool.free_state(g);
  return number;
}

OBSERVE(Seeds) {
  SEE(next_of(Pool(1)) == next_of(Pool(1)), next_of(Pool(1)) == next_of(Pool(2)), next_of(Pool(0)) == 0);
  SEE(Generator(5).urand64() == Generator(5).urand64(), Generator(0).urand64() == 0);
  SEE(next_of(Pool(1), 0) == next_of(Pool(1), 0));
}

OBSERVE(Sharing) {
  Pool a(1), twin(1);
  const Pool b = a;
  const std::uint64_t first = next_of(twin), second = next_of(twin);
  SEE(first == second, next_of(a) == first);
  SEE(next_of(b) == second);
  a = Pool(1);
  SEE(next_of(a) == first, next_of(b) == first);
  Generator g = a.get_state(), copy = g;
  SEE(g.urand64() == copy.urand64());
  a.free_state(g);
}

Pool with_states(int count) {
#if KOKKOS_VERSION >= 50000
  return {1, static_cast<std::uint64_t>(count)};
#else
  Pool pool;
  pool.init(1, count);
  return pool;
#endif
}

OBSERVE(IndexedStates) {
  const Pool pool = with_states(100), twin = with_states(200);
  const std::uint64_t first = next_of(pool, 99);
  SEE(first == next_of(twin, 99), first == next_of(pool, 98), first == next_of(pool, 99));
}

OBSERVE_DIFFERENCE(TwoStatesAtOnce, "Random numbers") {
  const Pool pool(1);
  Generator a = pool.get_state(), b = pool.get_state();
  SEE(a.urand64() == b.urand64());
  pool.free_state(a);
  pool.free_state(b);
}

template <class AnyView>
std::vector<double> ends_in(const AnyView& view) {
  const auto all = in_memory(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view));
  return {Kokkos::floor(static_cast<double>(*std::min_element(all.begin(), all.end()))),
          Kokkos::floor(static_cast<double>(*std::max_element(all.begin(), all.end())))};
}

OBSERVE(Filling) {
  const Kokkos::Random_XorShift64_Pool<> pool(1);
  const Kokkos::View<int*> integers("integers", 1000);
  Kokkos::fill_random(integers, pool, 5);
  SEE(ends_in(integers));
  const std::string earlier = elements(integers);
  Kokkos::fill_random(Kokkos::DefaultExecutionSpace(), integers, pool, 5);
  SEE(earlier == elements(integers));
  Kokkos::fill_random(integers, pool, -2, 3);
  SEE(ends_in(integers));
  const Kokkos::View<double***> reals("reals", 10, 10, 10);
  Kokkos::fill_random(reals, pool, -4);
  SEE(ends_in(reals));
  Kokkos::fill_random(reals, pool, 2.0, 2.0);
  SEE(ends_in(reals));
  const Kokkos::View<double> scalar("scalar");
  Kokkos::fill_random(scalar, pool, 3, 4);
  SEE(ends_in(scalar));
  Kokkos::fill_random(Kokkos::View<int*>("empty", 0), pool, 5);
  const Kokkos::View<int**, Kokkos::LayoutRight> m("m", 3, 2);
  Kokkos::fill_random(Kokkos::subview(m, Kokkos::ALL, 1), pool, 8, 9);
  SEE(in_memory(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), m)));
}

#undef SEE_ENDS

}  // namespace observations::random_numbers
