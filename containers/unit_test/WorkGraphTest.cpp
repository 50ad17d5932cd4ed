#include <weft/Containers/WorkGraphPolicy.hpp>
#include <weft/Parallel/Graph.hpp>

#include "Support.hpp"

namespace weft::test {

template <class Space>
typename WorkGraphPolicy<int, Space>::graph_type work_graph(const std::vector<std::vector<int>>& followers) {
  std::vector<int> row_map{0}, entries;
  for (const auto& row : followers) {
    entries.insert(entries.end(), row.begin(), row.end());
    row_map.push_back(static_cast<int>(entries.size()));
  }
  return {to_view<Space>(row_map), to_view<Space>(entries)};
}

// Each cell adds its neighbours to the right and below. The fronts grow from one cell to beyond a team, and shrink.
WEFT_TEST(WorkGraphPolicy, SweepsAGrid) {
  for (const auto& shape : {std::pair{0, 1}, {1, 1}, {300, 1}, {135, 140}}) {
    const int width = shape.second, n = shape.first * width;
    std::vector<std::vector<int>> followers(n);
    std::vector<unsigned> expected(n);
    const View<unsigned*, Space> cells("cells", n);
    for (int i = 0; i < n; ++i) {
      if (i % width > 0) followers[i].push_back(i - 1);
      if (i >= width) followers[i].push_back(i - width);
    }
    const WorkGraphPolicy<int, Space> policy(work_graph<Space>(followers));
    for (int round = 0; round < 2; ++round) {
      for (int i = n - 1; i >= 0; --i)
        expected[i] += 1 + ((i + 1) % width > 0 ? expected[i + 1] : 0) + (i + width < n ? expected[i + width] : 0);
      parallel_for(
          "sweep", policy, WEFT_LAMBDA(int i) {
            cells(i) += 1 + ((i + 1) % width > 0 ? cells(i + 1) : 0) + (i + width < n ? cells(i + width) : 0);
          });
      ASSERT_EQ(to_vector(cells), expected);
    }
  }
}

template <class Space>
struct AppendItem {
  struct Tag {};
  View<int, Space> digits;
  WEFT_FUNCTION void operator()(Tag, int item) const { digits() = digits() * 10 + item + 1; }
};

WEFT_TEST(WorkGraphPolicy, TakesATagAndAnInstanceAndIsRecorded) {
  const AppendItem<Space> append{View<int, Space>("digits")};
  const Space instance = partition_space(Space(), 1)[0];
  const WorkGraphPolicy<Space, typename AppendItem<Space>::Tag, IndexType<int>> policy(
      instance, work_graph<Space>({{}, {2, 0, 2}, {0}}));
  const auto graph = record_graph(instance, [&] { parallel_for(policy, append); });
  graph.submit();
  graph.submit();
  EXPECT_EQ(on_host(append.digits)(), 231'231);
}

WEFT_DEFAULT_TEST(WorkGraphPolicy, RefusesWhatIsNoAcyclicGraph) {
  using Policy = WorkGraphPolicy<int, Space>;
  EXPECT_ERROR(Policy(work_graph<Space>({{1}, {2}, {1}})), "cycle", "2 of its items", "first is 1");
  EXPECT_ERROR(Policy(work_graph<Space>({{2}, {}})), "given 2", "0 to 1");
  EXPECT_ERROR(Policy(work_graph<Space>({{-1}})), "given -1");
  EXPECT_ERROR(Policy({to_view<Space>(std::vector{0, 3}), to_view<Space>(std::vector{0})}), "row 0", "[0, 3)");
  const View<int, Space> calls("calls");
  parallel_for(Policy(typename Policy::graph_type()), WEFT_LAMBDA(int) { calls() = 1; });
  EXPECT_EQ(on_host(calls)(), 0);
}

}  // namespace weft::test
