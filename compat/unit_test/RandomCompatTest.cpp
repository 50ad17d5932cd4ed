// Random numbers under their Kokkos names, with rand specialised as programs do it.
#include <Kokkos_Random.hpp>

#include "Support.hpp"

namespace random_app {

using Pool = Kokkos::Random_XorShift1024_Pool<>;
using Generator = Pool::generator_type;

struct Die {
  int pips;
};

}  // namespace random_app

namespace Kokkos {

template <class Generator>
struct rand<Generator, random_app::Die> : rand<Generator, int> {
  KOKKOS_INLINE_FUNCTION static random_app::Die draw(Generator& generator, const random_app::Die& highest) {
    return {1 + rand<Generator, int>::draw(generator, highest.pips)};
  }
};

// A type that has a built-in rand, and one generator only.
template <>
struct rand<random_app::Generator, short> {
  KOKKOS_INLINE_FUNCTION static short draw(random_app::Generator& /*generator*/, short start, short end) {
    return static_cast<short>(start - end);
  }
};

}  // namespace Kokkos

namespace random_app {

static_assert(std::is_same_v<Generator, Kokkos::Random_XorShift1024<Kokkos::DefaultExecutionSpace>>);
static_assert(std::is_same_v<decltype(Kokkos::Random_XorShift64_Pool(1)), Kokkos::Random_XorShift64_Pool<>>);
static_assert(std::is_same_v<Kokkos::Random_SFC64_Pool<Kokkos::HostSpace>::generator_type,
                             Kokkos::Random_SFC64<Kokkos::HostSpace>>);
static_assert(Kokkos::rand<Generator, char>::max() == 127 && Kokkos::rand<Generator, float>::max() == 1 &&
              Kokkos::rand<Generator, int>::max() == Generator::MAX_RAND &&
              Kokkos::rand<Generator, unsigned>::max() == Generator::MAX_URAND &&
              Kokkos::rand<Generator, long long>::max() == Generator::MAX_RAND64 &&
              Kokkos::rand<Generator, unsigned long long>::max() == Generator::MAX_URAND64 &&
              Kokkos::rand<Generator, Kokkos::complex<double>>::max().imag() == 1);

template <class T>
using Shared = Kokkos::View<T, Kokkos::SharedSpace>;

WEFT_DEFAULT_TEST(RandomCompat, FillsConsultTheProgramsRand) {
  Pool pool;
  pool = Pool(12345);
  const Shared<Die**> dice("dice", 100, 60);
  Kokkos::fill_random(dice, pool, Die{6});
  int counts[7] = {};
  for (int i = 0; i < 6000; ++i) ++counts[Kokkos::clamp(dice.data()[i].pips, 0, 7) % 7];
  for (int pips = 0; pips <= 6; ++pips) EXPECT_NEAR(counts[pips], pips == 0 ? 0 : 1000, pips == 0 ? 0 : 180);

  const Shared<short*> shorts("shorts", 3);
  Kokkos::fill_random(shorts, pool, 7);
  EXPECT_TRUE(shorts(2) == -7);
}

WEFT_DEFAULT_TEST(RandomCompat, KernelsDrawEveryKindOfNumber) {
  using Half = Kokkos::Experimental::half_t;
  using Complex = Kokkos::complex<double>;
  constexpr int count = 10000;
  const Pool pool(Space(), 1);
  const Shared<double*> sums("sums", count);
  Kokkos::parallel_for(
      count, KOKKOS_LAMBDA(int i) {
        Generator generator = pool.get_state();
        sums(i) = generator.normal() + static_cast<double>(generator.rand64(-1, 2));
        sums(i) += Kokkos::rand<Generator, Complex>::draw(generator).imag();
        sums(i) += Kokkos::rand<Generator, Half>::draw(generator);
        pool.free_state(generator);
      });
  Kokkos::fence();
  double mean = 0, variance = 0;
  for (int i = 0; i < count; ++i) {
    mean += sums(i) / count;
    variance += (sums(i) - 1) * (sums(i) - 1) / count;
  }
  EXPECT_NEAR(mean, 1, 0.09);
  EXPECT_NEAR(variance, 1 + 2.0 / 3 + 2.0 / 12, 0.16);
}

}  // namespace random_app
