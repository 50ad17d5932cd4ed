// The containers and graphs when Kokkos 4 is reported.
#include <Kokkos_DualView.hpp>
#include <Kokkos_Graph.hpp>
#include <Kokkos_OffsetView.hpp>
#include <Kokkos_StaticCrsGraph.hpp>

#include "Support.hpp"

WEFT_DEFAULT_TEST(ContainersOfKokkos4, DualViewReturnsViewsAndGraphStartsEmpty) {
  Kokkos::DualView<int*> dual("dual", 1);
  decltype(dual.view_device()) device;
  device = dual.view_device();
  const auto graph = Kokkos::Experimental::create_graph(Space());
  graph.root_node().then_parallel_for(1, KOKKOS_LAMBDA(int i) { device(i) = 3; });
  graph.submit();
  dual.modify_device();
  dual.sync_host();
  EXPECT_EQ(dual.view_host()(0), 3);
  EXPECT_EQ(Kokkos::Experimental::create_graph().size(), 0U);
}

WEFT_DEFAULT_TEST(ContainersOfKokkos4, StaticGraphsHostMirrorKeepsItsTraits) {
  using Unmanaged = Kokkos::StaticCrsGraph<int, Kokkos::LayoutRight, Space, Kokkos::MemoryUnmanaged>;
  static_assert(std::is_same_v<typename Unmanaged::HostMirror::memory_traits, Kokkos::MemoryUnmanaged>);
  using Managed = Kokkos::StaticCrsGraph<int, Kokkos::LayoutRight, Space>;
  const auto owner = Kokkos::create_staticcrsgraph<Managed>("owner", std::vector{1, 2});
  EXPECT_EQ(Kokkos::create_mirror(Unmanaged(owner)).row_map.use_count(), 1);
}

WEFT_HOST_TEST(ContainersOfKokkos4, AnOffsetViewRefusesAnEndBeforeItsBegin) {
  int memory[2] = {};
  using Line = Kokkos::Experimental::OffsetView<int*, Space>;
  EXPECT_ERROR(Line(memory, {2}, {1}), "1 as an end", "from 2");
  EXPECT_EQ(Line(memory, {2}, {2}).size(), 0U);
}
