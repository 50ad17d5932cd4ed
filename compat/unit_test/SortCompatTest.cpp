// Sorting as Kokkos programs spell it.
#include <Kokkos_NestedSort.hpp>
#include <Kokkos_Sort.hpp>

#include "Support.hpp"

using weft::test::to_vector;
using weft::test::to_view;

WEFT_DEFAULT_TEST(SortCompat, SortsKeysAndValues) {
  const auto keys = to_view<Space>(std::vector{5, 3, 4, 1, 2});
  const auto values = to_view<Space>(std::vector{0.5, 1.5, 2.5, 3.5, 4.5});
  Kokkos::sort(keys, 1, 4);
  EXPECT_TRUE((to_vector(keys) == std::vector{5, 1, 3, 4, 2}));
  Kokkos::Experimental::sort_by_key(Space(), keys, values);
  EXPECT_TRUE((to_vector(values) == std::vector{1.5, 4.5, 2.5, 3.5, 0.5}));
}

// A cell list: the sorter is a member that is assigned later, and its keys are const positions that it then moves.
WEFT_DEFAULT_TEST(SortCompat, BinsParticles) {
  using Positions = Kokkos::View<const double* [3], Kokkos::LayoutRight>;
  using Cells = Kokkos::BinOp3D<Positions>;
  using Sorter = Kokkos::BinSort<Positions, Cells, Kokkos::DefaultExecutionSpace, int>;
  const auto numbers = to_view<Space>(std::vector{1.5, 0.5, 0.5, 0.25, 0.5, 1.5, 0.5, 0.5, 0.5, 0.75, 0.5, 1.5});
  const Kokkos::View<double* [3], Kokkos::LayoutRight> x(numbers.data(), 4);
  int cells[3] = {2, 1, 2};
  double min[3] = {0, 0, 0}, max[3] = {2, 1, 2};

  Sorter sorter;
  sorter = Sorter(x, Cells(cells, min, max));
  sorter.create_permute_vector();
  const Kokkos::View<int*> order = sorter.get_permute_vector();
  const typename Sorter::bin_count_type counts = sorter.get_bin_count();
  const typename Sorter::offset_type offsets = sorter.get_bin_offsets();
  sorter.template sort<decltype(x)>(x);
  EXPECT_TRUE((to_vector(order) == std::vector{2, 1, 3, 0}));
  EXPECT_TRUE((to_vector(counts) == std::vector{1, 2, 1, 0}));
  EXPECT_TRUE((to_vector(offsets) == std::vector{0, 1, 3, 4}));
  EXPECT_TRUE((to_vector(Kokkos::subview(x, Kokkos::ALL, 0)) == std::vector{0.5, 0.25, 0.75, 1.5}));
}

WEFT_DEFAULT_TEST(SortCompat, SortsInsideATeam) {
  using Policy = Kokkos::TeamPolicy<Space>;
  const auto keys = to_view<Space>(std::vector{5, 3, 4, 1, 2});
  Kokkos::parallel_for(
      Policy(1, Kokkos::AUTO),
      KOKKOS_LAMBDA(const typename Policy::member_type& team) { Kokkos::Experimental::sort_team(team, keys); });
  EXPECT_TRUE((to_vector(keys) == std::vector{1, 2, 3, 4, 5}));
}
