// OffsetView, DynRankView, DynamicView, the graphs and ErrorReporter.
#include <random>
#include <weft/Containers/DynRankView.hpp>
#include <weft/Containers/DynamicView.hpp>
#include <weft/Containers/ErrorReporter.hpp>
#include <weft/Containers/OffsetView.hpp>
#include <weft/Containers/StaticCrsGraph.hpp>

#include "Support.hpp"

namespace weft::test {

WEFT_TEST(OffsetView, IsIndexedFromItsBegins) {
  const OffsetView<int**, Space> grid("grid", {-2, 2}, {std::size_t{10}, 13});
  parallel_for(RangePolicy<Space>(-2, 3), WEFT_LAMBDA(int i) { subview(grid, i, ALL)(12) = i; });
  const auto host = create_mirror_view_and_copy(HostSpace(), grid);
  EXPECT_EQ(host.begins(), (Array<std::int64_t, 2>{-2, 10}));
  EXPECT_EQ(host.end(1), 14);
  EXPECT_EQ(host(-2, 12), -2);
  EXPECT_EQ(host.view()(4, 2), 2);
  EXPECT_EQ(to_vector(subview(grid, make_pair(-1, 2), 12).view()), (std::vector{-1, 0, 1}));
  EXPECT_EQ(subview(grid, make_pair(-1, 2), ALL).begins(), (Array<std::int64_t, 2>{0, 10}));
}

WEFT_DEFAULT_TEST(OffsetView, WrapsAndCopiesViews) {
  const auto plain = to_view<Space>(std::vector{1, 2, 3});
  const OffsetView<const int*, Space> shifted(plain, {-1});
  EXPECT_TRUE(shifted == plain);
  EXPECT_TRUE((shifted != OffsetView<int*, Space>(plain)));
  const OffsetView<int*, LayoutLeft, HostSpace> host("host", LayoutLeft(3), {5});
  deep_copy(host, shifted);
  EXPECT_EQ(host[7], 3);
  deep_copy(host, 9);
  deep_copy(Space(), plain, host);
  EXPECT_EQ(to_vector(plain)[0], 9);
  EXPECT_EQ((&OffsetView<int*, HostSpace>(host.data(), {-3}, {0})(-1)), &host(7));
  EXPECT_EQ((OffsetView<int*, Space>("empty", {4, 3}).size()), 0U);
  EXPECT_ERROR((OffsetView<int*, Space>("reversed", {4, 0})), "\"reversed\"", "-3");
  EXPECT_ERROR((OffsetView<int**, Space>("short", {0, 4})), "\"short\"");
}

WEFT_TEST(DynRankView, IsLaidOutAsTheViewOfItsRank) {
  DynRankView<int, Space> any("any", 4, 3, 2);
  parallel_for(RangePolicy<Space>(0, 24), WEFT_LAMBDA(int i) { any(i / 6, i / 2 % 3, i % 2) = i; });
  const View<int***, Space> fixed = any;
  EXPECT_TRUE(fixed.span_is_contiguous());
  EXPECT_EQ(on_host(fixed)(3, 1, 1), 21);
  EXPECT_TRUE((DynRankView<const int, Space>(fixed) == any));

  const auto column = subdynrankview(any, make_pair(1, 4), 2, 1);
  EXPECT_EQ(column.rank(), 1U);
  const View<int*, HostSpace> copy("copy", 3);
  deep_copy(copy, column);
  EXPECT_EQ(to_vector(copy), (std::vector{11, 17, 23}));
  int value = 0;
  deep_copy(value, subview(any, 1, 0, 1));
  EXPECT_EQ(value, 7);

  resize(any, 5, 2);
  const auto host = create_mirror_view_and_copy(HostSpace(), any);
  EXPECT_EQ(host.rank(), 2U);
  EXPECT_EQ(host(3, 1), 20);
  EXPECT_EQ(host.access(4, 1, 0, 0), 0);
}

WEFT_DEFAULT_TEST(DynRankView, LivesInScratch) {
  using Tile = DynRankView<int, typename Space::scratch_memory_space, MemoryUnmanaged>;
  const auto policy = TeamPolicy<Space>(1, 1).set_scratch_size(0, PerTeam(Tile::shmem_size(2, 3)));
  int found = 0;
  parallel_reduce(
      policy,
      WEFT_LAMBDA(const typename TeamPolicy<Space>::member_type& team, int& sum) {
        const Tile tile(team.team_scratch(0), 2, 3);
        tile(1, 2) = 40;
        sum += tile[5] + static_cast<int>(tile.rank());
      },
      found);
  EXPECT_EQ(found, 42);
}

WEFT_DEFAULT_TEST(DynRankView, CountsAndChecksItsRank) {
  using Any = DynRankView<int, LayoutLeft, HostSpace>;
  EXPECT_EQ(Any().size(), 0U);
  EXPECT_EQ(Any("scalar").size(), 1U);
  EXPECT_EQ(Any("empty", 3, 0).rank(), 2U);
  EXPECT_EQ(Any("deep", 1, 1, 1, 1, 1, 1, 2).rank(), 7U);
  const Any matrix("matrix", LayoutLeft(2, 3));
  EXPECT_EQ(Any(matrix.data(), matrix.layout()).rank(), 2U);
  EXPECT_EQ(Any::required_allocation_size(2, 3), 6 * sizeof(int));
  EXPECT_EQ(&Any(subview(matrix, ALL, 1))[1], &matrix[3]);
  View<int*, HostSpace> row;
  EXPECT_ERROR(row = matrix, "\"matrix\"", "rank");
  EXPECT_ERROR(subview(matrix, 1), "\"matrix\"", "slices");
  EXPECT_ERROR(Any(subview(matrix, 1, ALL)), "\"matrix\"");
  EXPECT_ERROR(Any("negative", 2, -3), "\"negative\"", "-3");
  EXPECT_ERROR(Any("eight", 1, 1, 1, 1, 1, 1, 1, 2), "\"eight\"");
}

WEFT_TEST(DynamicView, KeepsItsElementsThroughRandomSizes) {
  std::mt19937 random(3);
  const DynamicView<int*, Space> growing("growing", 50, 1000);
  const DynamicView<int*, Space> copy = growing;  // NOLINT(performance-unnecessary-copy-initialization)
  EXPECT_EQ(growing.chunk_size(), 64U);
  EXPECT_FALSE(growing.is_allocated());
  std::vector<int> twin;
  for (int step = 0; step < 20; ++step) {
    const std::size_t before = twin.size();
    twin.resize(random() % 1001, step);
    growing.resize_serial(twin.size());
    parallel_for(
        RangePolicy<Space>(0, 1000), WEFT_LAMBDA(std::size_t i) {
          if (i >= before && i < copy.size()) copy(i) = step;
        });
    const View<int*, HostSpace> flat("flat", copy.size());
    deep_copy(flat, create_mirror_view_and_copy(HostSpace(), copy));
    ASSERT_EQ(to_vector(flat), twin);
  }
  EXPECT_ERROR(growing.resize_serial(1025), "\"growing\"", "1025", "1024");
  EXPECT_EQ(growing.size(), twin.size());
}

WEFT_DEFAULT_TEST(DynamicView, OwnsTheViewsThatAreItsElements) {
  const View<int*> inner("inner", 1);
  {
    const DynamicView<View<int*>*, HostSpace> list("list", 2, 100);
    list.resize_serial(6);
    for (int i = 0; i < 6; ++i) list(i) = inner;
    list.resize_serial(50);
    EXPECT_EQ(inner.use_count(), 7);
    list.resize_serial(2);
    EXPECT_EQ(inner.use_count(), 3);
    const auto mirror = create_mirror(list);
    deep_copy(mirror, list);
    EXPECT_EQ(inner.use_count(), 5);
  }
  EXPECT_EQ(inner.use_count(), 1);
}

using Rows = std::vector<std::vector<int>>;

Rows random_rows(int count) {
  std::mt19937 random(count);
  return tabulate(count, [&](int) { return tabulate(random() % 6, [&](int) { return int(random() % count); }); });
}

template <class Graph>
Rows rows_of(const Graph& graph) {
  const auto offsets = to_vector(graph.row_map);
  const auto entries = to_vector(graph.entries);
  return tabulate(graph.numRows(),
                  [&](int i) { return std::vector(entries.begin() + offsets[i], entries.begin() + offsets[i + 1]); });
}

template <class Graph>
struct CopyRow {
  Graph graph;
  WEFT_FUNCTION int operator()(int i, int* to) const {
    const auto row = graph.rowConst(i);
    for (int k = 0; to != nullptr && k < row.length; ++k) to[k] = row(k);
    return row.length;
  }
};

WEFT_TEST(Crs, IsBuiltAndTransposedAsNestedVectorsAre) {
  using Static = StaticCrsGraph<int, LayoutLeft, Space, void, int>;
  for (const int count : {0, 1, 700}) {
    const Rows rows = random_rows(count);
    const auto graph = create_staticcrsgraph<Static>("graph", rows);
    ASSERT_EQ(rows_of(create_mirror_view(graph)), rows);

    Crs<int, Space, void, int> crs;
    count_and_fill_crs(crs, count, CopyRow<Static>{graph});
    ASSERT_EQ(rows_of(crs), rows);

    Rows columns(count);
    for (int i = 0; i < count; ++i)
      for (const int j : rows[i]) columns[j].push_back(i);
    transpose_crs(crs, crs);
    Rows found = rows_of(crs);
    for (auto& row : found) std::sort(row.begin(), row.end());
    ASSERT_EQ(found, columns);
  }
}

WEFT_DEFAULT_TEST(Crs, PartitionsByCostAndRefusesBadCounts) {
  using Static = StaticCrsGraph<int, LayoutLeft, Space, void, int>;
  auto graph = create_staticcrsgraph<Static>("graph", std::vector{9, 1, 1, 1, 3, 4, 4});
  graph.create_block_partitioning(3, 1);
  EXPECT_EQ(to_vector(create_mirror(graph).row_block_offsets), (std::vector{0, 1, 5, 7}));
  auto lopsided = create_staticcrsgraph<Static>("lopsided", std::vector{2, 2, 2, 90, 2, 2});
  lopsided.create_block_partitioning(4, 0);
  EXPECT_EQ(to_vector(create_mirror(lopsided).row_block_offsets), (std::vector{0, 3, 3, 4, 6}));
  EXPECT_EQ(maximum_entry(create_staticcrsgraph<Static>("graph", Rows{{3, 8}, {}, {5}})), 8);
  EXPECT_ERROR(graph.create_block_partitioning(0), "\"graph\"", "blocks");
  EXPECT_ERROR(create_staticcrsgraph<Static>("bad", std::vector{2, -1}), "\"bad\"", "-1");

  Crs<int, Space, void, int> crs;
  EXPECT_ERROR(get_crs_row_map_from_counts(crs.row_map, to_view<Space>(std::vector{1 << 30, 1 << 30})), "2147483648");
  EXPECT_EQ(get_crs_row_map_from_counts(crs.row_map, to_view<Space>(std::vector{2})), 2);
  crs.entries = to_view<Space>(std::vector{2, -7});
  EXPECT_ERROR(transpose_crs(crs, crs), "\"values\"", "-7");
  crs.entries = to_view<Space>(std::vector{2, 0});
  transpose_crs(crs, crs);
  EXPECT_EQ(rows_of(crs), (Rows{{0}, {}, {0}}));
}

WEFT_TEST(ErrorReporter, KeepsWhatFitsAndCountsTheRest) {
  ErrorReporter<double, Space> errors("errors", 10);
  for (const int capacity : {10, 300}) {
    errors.resize(capacity);
    const int kept = errors.num_reports();
    parallel_for(RangePolicy<Space>(1, 101), WEFT_LAMBDA(int i) { errors.add_report(i, i * 0.5); });
    EXPECT_EQ(errors.num_report_attempts(), kept + 100);
    EXPECT_EQ(errors.full(), capacity == 10);
    const auto [ids, reports] = errors.get_reports();
    ASSERT_EQ(ids.size(), capacity == 10 ? 10U : 110U);
    for (std::size_t k = 0; k < ids.size(); ++k) ASSERT_TRUE(ids[k] > 0 && reports[k] == ids[k] * 0.5);
  }
  errors.clear();
  EXPECT_EQ(errors.num_reports(), 0);
  EXPECT_ERROR((ErrorReporter<double, Space>("errors", -2)), "\"errors\"", "-2");
}

WEFT_DEFAULT_TEST(DynRankView, TakesTheLayoutOfAView) {
  using Right = DynRankView<int, LayoutRight, HostSpace>;
  const View<int**, LayoutRight, HostSpace> matrix("matrix", 4, 6);
  const auto block = subview(matrix, ALL, pair(1, 4));
  EXPECT_EQ(&Right(matrix.data(), matrix.layout())(3, 5), &matrix(3, 5));
  EXPECT_EQ(&Right(block.data(), block.layout())(3, 2), &matrix(3, 3));
  EXPECT_EQ(&Right(block.data(), Right(block).layout())(3, 2), &matrix(3, 3));
  const View<int***, LayoutRight, HostSpace> box("box", 2, 3, 4);
  EXPECT_EQ(&Right(box.data(), box.layout())(1, 2, 3), &box(1, 2, 3));
}

}  // namespace weft::test
