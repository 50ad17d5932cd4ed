#include <algorithm>

#include "../Samples.hpp"

// Kokkos 5 refuses this header unless its deprecated code is on.
#ifndef KOKKOS_ENABLE_DEPRECATED_CODE_4
#define KOKKOS_ENABLE_DEPRECATED_CODE_4
#endif
#include <Kokkos_StaticCrsGraph.hpp>

namespace observations::static_graphs {

using Graph = Kokkos::StaticCrsGraph<int, Kokkos::DefaultExecutionSpace>;
using HostGraph = Kokkos::StaticCrsGraph<int, Kokkos::HostSpace>;
using Rows = std::vector<std::vector<int>>;

OBSERVE(Graphs) {
  SEE(Graph().numRows(), Graph().is_allocated());
  const auto graph = Kokkos::create_staticcrsgraph<Graph>("graph", Rows{{1, 7}, {}, {2}});
  SEE(graph.numRows(), graph.is_allocated(), elements(graph.row_map), elements(graph.entries));
  SEE(graph.entries.label(), graph.row_block_offsets.size(), Kokkos::maximum_entry(graph));
  const auto blank = Kokkos::create_staticcrsgraph<Graph>("blank", std::vector<int>{2, 0, 1});
  SEE(elements(blank.row_map), elements(blank.entries));
  const auto none = Kokkos::create_staticcrsgraph<Graph>("none", Rows{});
  SEE(none.numRows(), elements(none.row_map), none.entries.size());
  SEE(Kokkos::maximum_entry(Kokkos::create_staticcrsgraph<Graph>("negative", Rows{{-3, -2}})));
}

OBSERVE(RowsAndMirrors) {
  auto graph = Kokkos::create_staticcrsgraph<HostGraph>("graph", Rows{{1, 7}, {}, {2}});
  SEE(graph.rowConst(0).length, graph.rowConst(0).colidx(1), graph.rowConst(0)(0), graph.rowConst(1).length);
  const auto mirror = Kokkos::create_mirror(graph);
  SEE(elements(mirror.entries), elements(mirror.row_map), mirror.entries.data() == graph.entries.data());
  SEE(mirror.entries.label());
}

OBSERVE(Partitions) {
  auto graph = Kokkos::create_staticcrsgraph<HostGraph>("graph", std::vector<int>(40, 3));
  for (const int blocks : {1, 2, 5}) {
    graph.create_block_partitioning(blocks);
    const auto starts = in_memory(graph.row_block_offsets);
    see(text(blocks), starts.size(), starts.front(), starts.back(), std::is_sorted(starts.begin(), starts.end()));
  }
}

OBSERVE_DIFFERENCE(BalanceOfPartitions, "Containers and sorts") {
  for (const auto& lengths : Rows{{1, 1, 1, 1, 1, 1, 1, 1}, {50, 1, 1, 1}, {1, 1, 1, 50}, {3, 9, 0, 4, 7, 2, 8}}) {
    auto graph = Kokkos::create_staticcrsgraph<Graph>("graph", lengths);
    for (const int blocks : {2, 4}) {
      graph.create_block_partitioning(blocks);
      see(text(lengths) + " in " + text(blocks), elements(graph.row_block_offsets));
    }
  }
}

}  // namespace observations::static_graphs
