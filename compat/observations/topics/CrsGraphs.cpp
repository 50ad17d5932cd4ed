#include <Kokkos_Core.hpp>
#include <algorithm>

#include "../Samples.hpp"

namespace observations::crs_graphs {

using Graph = Kokkos::Crs<int, Kokkos::DefaultExecutionSpace, void, int>;

// Row i has the columns below i.
struct LowerTriangle {
  KOKKOS_FUNCTION int operator()(int row, int* entries) const {
    for (int k = 0; entries != nullptr && k < row; ++k) entries[k] = k;
    return row;
  }
};

void describe(const std::string& what, const Graph& graph) {
  const auto rows = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), graph.row_map);
  const auto entries = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), graph.entries);
  for (int i = 0; i < graph.numRows(); ++i) std::sort(entries.data() + rows(i), entries.data() + rows(i + 1));
  see(what, graph.numRows(), elements(rows), elements(entries));
}

OBSERVE(Building) {
  SEE(Graph().numRows());
  for (const int rows : {0, 1, 4}) {
    Graph graph;
    Kokkos::count_and_fill_crs(graph, rows, LowerTriangle());
    describe(text(rows), graph);
    SEE(graph.row_map.label(), graph.entries.label(), graph.entries.use_count());
  }
}

OBSERVE(RowMaps) {
  Kokkos::View<int*> row_map;
  SEE(Kokkos::get_crs_row_map_from_counts(row_map, sample({2, 0, 3})));
  SEE(elements(row_map), row_map.label());
  SEE(Kokkos::get_crs_row_map_from_counts(row_map, sample({}), "mine"));
  SEE(elements(row_map), row_map.label());
}

OBSERVE(Transposing) {
  const Graph graph(sample({0, 2, 2, 5}), sample({1, 2, 0, 2, 2}));
  Kokkos::View<int*> counts;
  Kokkos::get_crs_transpose_counts(counts, graph);
  SEE(elements(counts), counts.label());
  Graph transposed;
  Kokkos::transpose_crs(transposed, graph);
  describe("transposed", transposed);
  SEE(transposed.entries.label());
  Kokkos::transpose_crs(transposed, Graph(sample({0, 1, 1, 1}), sample({0})));
  describe("with few columns", transposed);
}

}  // namespace observations::crs_graphs
