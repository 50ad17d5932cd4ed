// Policies, reducers and spaces under Kokkos 4's rules.
#include <Kokkos_Core.hpp>

#include "Support.hpp"

namespace kernels_of_4 {

static_assert(std::is_same_v<decltype(Kokkos::bit_width(std::uint64_t{1})), std::uint64_t>);

WEFT_TEST(Kokkos4Kernels, AReversedRangeIsEmptyAndAFractionIsDropped) {
  const auto count = KOKKOS_LAMBDA(int, int& n) { ++n; };
  int reversed = -1;
  int fractional = -1;
  int box = -1;
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(5, 2), count, reversed);
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(0, 2.5), count, fractional);
  Kokkos::parallel_reduce(
      Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>({0, 5}, {3, 2}), KOKKOS_LAMBDA(int, int, int& n) { ++n; }, box);
  EXPECT_EQ(reversed, 0);
  EXPECT_EQ(fractional, 2);
  EXPECT_EQ(box, 0);
}

WEFT_TEST(Kokkos4Kernels, ExtremesStartFromFiniteNumbers) {
  double least = 0;
  float greatest = 0;
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(0, 10), KOKKOS_LAMBDA(int, double&, float&){},
                          Kokkos::Min<double>(least), Kokkos::Max<float>(greatest));
  EXPECT_EQ(least, DBL_MAX);
  EXPECT_EQ(greatest, -FLT_MAX);
}

WEFT_TEST(Kokkos4Kernels, APartitionIsAVectorAndTheTypeKnowsItsConcurrency) {
  auto parts = Kokkos::Experimental::partition_space(Space(), 1, 1);
  parts.push_back(Space());
  EXPECT_EQ(parts.size(), 3U);
  EXPECT_EQ(Space::concurrency(), Space().impl_internal().concurrency());
  EXPECT_EQ(Space::concurrency(parts[0]), parts[0].impl_internal().concurrency());
}

WEFT_PROCESS_TEST(Kokkos4Kernels, TheProgramGoesOnAfterHelp) {
  static bool went_on = false;
  std::atexit([] {
    if (!went_on) std::_Exit(EXIT_FAILURE);
  });
  std::string program = "program";
  std::string flag = "--kokkos-help";
  char* argv[] = {program.data(), flag.data(), nullptr};
  int argc = 2;
  const Kokkos::ScopeGuard guard(argc, argv);
  went_on = true;
  EXPECT_EQ(argc, 1);
}

}  // namespace kernels_of_4
