// MemoryPool, WorkGraphPolicy and the special functions, as Kokkos programs spell them.
#include <Kokkos_Core.hpp>
#include <Kokkos_MathematicalSpecialFunctions.hpp>

#include "Support.hpp"

// Each item takes a block, and copies the one that its predecessor left.
WEFT_DEFAULT_TEST(WorkGraphCompat, PassesBlocksAlongAChain) {
  using Policy = Kokkos::WorkGraphPolicy<std::int32_t, Space>;
  const Kokkos::MemoryPool<typename Space::device_type> pool(typename Space::memory_space(), 128, 64, 64, 128);
  const typename Policy::graph_type chain(weft::test::to_view<Space>(std::vector{0, 1, 2, 2}),
                                          weft::test::to_view<Space>(std::vector{1, 2}));
  const Kokkos::View<int*, Space> sums("sums", 3);
  const Kokkos::View<std::uintptr_t, Space> last("last");
  Kokkos::parallel_for(
      Policy(chain), KOKKOS_LAMBDA(std::int32_t item) {
        int* const earlier = reinterpret_cast<int*>(last());  // NOLINT(performance-no-int-to-ptr)
        int* const block = static_cast<int*>(pool.allocate(sizeof(int)));
        *block = item + 1 + (item > 0 ? *earlier : 0);
        pool.deallocate(earlier, sizeof(int));
        last() = reinterpret_cast<std::uintptr_t>(block);
        sums(item) = *block;
      });
  EXPECT_EQ(weft::test::to_vector(sums), (std::vector{1, 3, 6}));
}

WEFT_DEFAULT_TEST(SpecialFunctionsCompat, TakeKokkosArguments) {
  namespace special = Kokkos::Experimental;
  using Complex = Kokkos::complex<double>;
  EXPECT_NEAR((special::cyl_bessel_j0<Complex, double, int>(Complex(2)).real()), std::cyl_bessel_j(0, 2.0), 1e-14);
  EXPECT_NEAR(special::cyl_bessel_k1(Complex(2), 9.0, 30).real(), std::cyl_bessel_k(1, 2.0), 1e-14);
  EXPECT_NEAR(special::cyl_bessel_h21(Complex(2)).imag(), -std::cyl_neumann(1, 2.0), 1e-14);
  EXPECT_NEAR(special::expint1(2.0), -std::expint(-2.0), 1e-14);
  EXPECT_NEAR(special::erfcx(1.0), std::exp(1.0) * (1 - special::erf(Complex(1)).real()), 1e-14);
}
