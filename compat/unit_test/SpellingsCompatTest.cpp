// Ways to call Kokkos that its manual does not show, and programs use.
#include <Kokkos_Core.hpp>

#include "Support.hpp"

namespace spellings {

// No member has a definition, so a call that took a reference to one would not link without optimisation.
struct Sizes {
  static const int count = 12;
  static const int one = 1;
};

WEFT_DEFAULT_TEST(KokkosSpellings, CountsAreTakenByValue) {
  const Kokkos::View<int*> hits("hits", Sizes::count);
  const auto hit = KOKKOS_LAMBDA(int i) { ++hits(i); };
  Kokkos::parallel_for(Sizes::count, hit);
  Kokkos::parallel_for("hit", Sizes::count, hit);
  Kokkos::parallel_for(Kokkos::RangePolicy<>(0, Sizes::count), hit);
  Kokkos::parallel_for(std::atomic<int>(12), hit);
  Kokkos::parallel_for(
      Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {Sizes::count, Sizes::one}),
      KOKKOS_LAMBDA(int i, int) { ++hits(i); });
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<>(Sizes::count, Sizes::one, Sizes::one).set_scratch_size(0, Kokkos::PerTeam(Sizes::count)),
      KOKKOS_LAMBDA(const Kokkos::TeamPolicy<>::member_type& team) { ++hits(team.league_rank()); });
  int sum = 0;
  int total = 0;
  Kokkos::parallel_reduce(Sizes::count, KOKKOS_LAMBDA(int i, int& partial) { partial += hits(i); }, sum);
  Kokkos::parallel_scan(Sizes::count, KOKKOS_LAMBDA(int i, int& partial, bool) { partial += hits(i); }, total);
  EXPECT_EQ(sum, 72);
  EXPECT_EQ(total, 72);
}

WEFT_TEST(KokkosSpellings, CodeForOneSideNeedsNoInnerParentheses) {
  int sum = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1),
      KOKKOS_LAMBDA(int, int& n) {
        KOKKOS_IF_ON_HOST(++n;)
        KOKKOS_IF_ON_HOST((n) += 2;)
        KOKKOS_IF_ON_HOST((const int a = 4, b = 8; n += a + b;))
        KOKKOS_IF_ON_DEVICE(n += Kokkos::max(100, 0);)
      },
      sum);
  EXPECT_EQ(sum, Space::impl_is_gpu ? 100 : 15);
}

WEFT_TEST(KokkosSpellings, TieWritesThroughItsReferences) {
  int digits = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1),
      KOKKOS_LAMBDA(int, int& result) {
        int a = 0;
        int b = 0;
        int c = 0;
        int d = 0;
        Kokkos::tie(a, b) = Kokkos::make_pair(1, 2);
        Kokkos::tie(c, d) = Kokkos::tie(b, a);
        const Kokkos::pair<int, int> copy = Kokkos::tie(c, d);
        result = 1000 * a + 100 * b + 10 * copy.first + copy.second;
      },
      digits);
  EXPECT_EQ(digits, 1221);
}

WEFT_TEST(KokkosSpellings, APartitionIsAnArrayOrAVector) {
  const std::vector<Space> listed = Kokkos::Experimental::partition_space(Space(), 1, 1);
  const std::array<Space, 3> fixed = Kokkos::Experimental::partition_space(Space(), 1, 2, 3);
  const auto [first, second] = Kokkos::Experimental::partition_space(Space(), 1, 1);
  ASSERT_EQ(listed.size(), 2U);
  EXPECT_TRUE(listed[0] != listed[1] && fixed[0] != fixed[2] && first != second);
}

}  // namespace spellings
