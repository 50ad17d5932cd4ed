// The containers under their Kokkos names, and the old vector.
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_DynamicView.hpp>
#include <Kokkos_ErrorReporter.hpp>
#include <Kokkos_OffsetView.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_StaticCrsGraph.hpp>
#include <Kokkos_UnorderedMap.hpp>
#include <Kokkos_Vector.hpp>
#include <random>

#include "Support.hpp"

namespace KE = Kokkos::Experimental;

WEFT_DEFAULT_TEST(ContainersCompat, QualifiedFunctionsTakeEachContainer) {
  Kokkos::DualView<int*, Kokkos::LayoutLeft, Space> dual("dual", 1);
  Kokkos::resize(Kokkos::WithoutInitializing, dual, 2);
  Kokkos::realloc(dual, 3);
  EXPECT_EQ(Kokkos::subview(dual, std::pair(1, 3)).extent(0), 2U);

  // Programs declare a duplicated one whatever the space, and choose at compile time.
  KE::ScatterView<int*, Kokkos::LayoutLeft, Space, KE::ScatterSum, KE::ScatterDuplicated> scatter;
  scatter = KE::create_scatter_view<KE::ScatterSum, KE::ScatterDuplicated>(dual.view_device());
  Kokkos::parallel_for(30, KOKKOS_LAMBDA(int i) { scatter.template access<KE::ScatterAtomic>()(i % 3) += i; });
  KE::contribute(dual.d_view, scatter);

  const KE::OffsetView<int*, Kokkos::HostSpace> offset("offset", {-1, 1});
  Kokkos::deep_copy(offset, dual.d_view);
  const Kokkos::DynRankView<int, Kokkos::HostSpace> any("any", 3);
  Kokkos::deep_copy(any, Kokkos::create_mirror_view(offset));
  EXPECT_EQ(any(2), 155);
  EXPECT_EQ(Kokkos::rank(any), 1U);

  const KE::DynamicView<int*> growing("growing", 2, 8);
  growing.resize_serial(3);
  Kokkos::deep_copy(growing, dual.d_view);
  EXPECT_EQ(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), growing)(1), 145);

  Kokkos::UnorderedMap<int, int> map(10);
  auto host_map = Kokkos::create_mirror(map);
  EXPECT_EQ(host_map.find(1), Kokkos::UnorderedMapInvalidIndex);
  host_map.insert(1, 2);
  Kokkos::deep_copy(map, host_map);
  EXPECT_EQ(map.size(), 1U);
}

WEFT_DEFAULT_TEST(ContainersCompat, GraphsAndOldReporterNames) {
  Kokkos::Crs<int, Kokkos::DefaultHostExecutionSpace, void, int> crs;
  Kokkos::count_and_fill_crs(crs, 3, [&](int row, int* fill) {
    if (fill != nullptr) std::fill_n(fill, row, 7);
    return row;
  });
  const Kokkos::StaticCrsGraph<int, Kokkos::LayoutLeft, Kokkos::HostSpace, void, int> graph(crs.entries, crs.row_map);
  EXPECT_EQ(Kokkos::create_mirror_view(graph).row(2).colidx(1), 7);

  const KE::ErrorReporter<int, Kokkos::HostSpace> errors(1);
  EXPECT_TRUE(errors.add_report(4, 5));
  EXPECT_FALSE(errors.add_report(6, 7));
  EXPECT_EQ(errors.getNumReportAttempts(), 2);
  std::vector<int> ids, reports;
  errors.getReports(ids, reports);
  EXPECT_EQ(reports, std::vector{5});
  Kokkos::View<int*, Kokkos::HostSpace> id_view, report_view;
  errors.getReports(id_view, report_view);
  EXPECT_EQ(id_view(0), 4);
}

WEFT_DEFAULT_TEST(ContainersCompat, VectorFollowsStdVector) {
  std::mt19937 random(4);
  Kokkos::vector<int> vector(3, 1);
  std::vector<int> twin(3, 1);
  for (int step = 0; step < 200; ++step) {
    const std::size_t where = random() % (twin.size() + 1);
    if (step % 5 == 0) {
      vector.on_device();
      Kokkos::parallel_for(vector.size(), KOKKOS_LAMBDA(int i) { vector.d_view(i) += 1; });
      for (int& x : twin) ++x;
    } else if (step % 5 == 1) {
      vector.insert(vector.begin() + where, 2, step);
      twin.insert(twin.begin() + where, 2, step);
    } else if (random() % 3 == 0) {
      vector.pop_back();
      twin.pop_back();
    } else {
      vector.push_back(step);
      twin.push_back(step);
    }
  }
  vector.on_host();
  EXPECT_EQ(std::vector(vector.begin(), vector.end()), twin);
  std::sort(vector.begin(), vector.end());
  EXPECT_TRUE(vector.is_sorted());
  EXPECT_EQ(vector.begin() + vector.lower_bound(0, vector.size(), vector.back()), vector.find(vector.back()));
  EXPECT_ERROR(vector.resize(std::size_t(-1)), "vector", "-1");
}
