// Compressed row storage, and the functions that build it. They are for the host, and are complete on return.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <weft/Containers/Support/ContainerErrors.hpp>
#include <weft/Core.hpp>

namespace weft {

// Rows of different lengths: row `i` is `entries` from `row_map(i)` up to `row_map(i + 1)`. The two properties are a
// layout and a space, or a space alone. Copies share the arrays.
template <class DataType, class Property1, class Property2 = void,
          class SizeType = typename ViewTraits<DataType*, Property1, Property2>::size_type>
class Crs {
  using traits = ViewTraits<DataType*, Property1, Property2>;

 public:
  // The type of an entry.
  using data_type = DataType;
  // The layout and the spaces of both arrays.
  using array_layout = typename traits::array_layout;
  using execution_space = typename traits::execution_space;
  using memory_space = typename traits::memory_space;
  using device_type = typename traits::device_type;
  // The type of an offset, and of a number of rows.
  using size_type = SizeType;
  // This type.
  using staticcrsgraph_type = Crs;
  // The View of the offsets.
  using row_map_type = View<SizeType*, array_layout, device_type>;
  // The View of the entries.
  using entries_type = View<DataType*, array_layout, device_type>;
  // This type, in memory that the host reaches.
  using host_mirror_type = Crs<DataType, array_layout, typename traits::host_mirror_space, SizeType>;
  using HostMirror = host_mirror_type;

  row_map_type row_map;  // where each row starts, and then where the last one ends
  entries_type entries;  // of all rows, one after another

  // Has no rows.
  constexpr Crs() = default;

  // Shares the two Views, and does not check them.
  WEFT_FUNCTION Crs(const row_map_type& offsets, const entries_type& columns) : row_map(offsets), entries(columns) {}

  // One less than the size of `row_map`, or 0 if that is empty.
  WEFT_FUNCTION size_type numRows() const { return row_map.empty() ? 0 : static_cast<size_type>(row_map.size() - 1); }
};

namespace impl {

template <class Offset>
inline constexpr std::size_t most_entries = (std::numeric_limits<Offset>::max)();

// Sums in 64 bits, so that an overflow of the offsets is seen.
template <class RowMap, class Counts>
struct ScanCounts {
  RowMap row_map;
  Counts counts;

  WEFT_FUNCTION void operator()(std::size_t row, std::size_t& sum, bool is_final) const {
    if (is_final) row_map(row) = static_cast<typename RowMap::value_type>(sum);
    if (row < counts.extent(0)) sum += static_cast<std::size_t>(counts(row));
  }
};

template <class Entries>
struct ColumnBounds {
  Entries entries;

  WEFT_FUNCTION void operator()(std::size_t i, MinMaxScalar<std::int64_t>& bounds) const {
    const auto column = static_cast<std::int64_t>(entries(i));
    bounds = {lesser(bounds.min_val, column), greater(bounds.max_val, column)};
  }
};

// The least and the greatest of the entries and 0.
template <class Entries>
MinMaxScalar<std::int64_t> column_bounds(const Entries& entries) {
  MinMaxScalar<std::int64_t> bounds{};
  weft::fence("weft::Crs");
  weft::parallel_reduce("weft::Crs columns", RangePolicy<typename Entries::execution_space>(0, entries.size()),
                        ColumnBounds<Entries>{entries}, MinMax<std::int64_t>(bounds));
  return {lesser<std::int64_t>(bounds.min_val, 0), greater<std::int64_t>(bounds.max_val, 0)};
}

template <class Counts, class Entries>
struct CountColumns {
  Counts counts;
  Entries entries;
  WEFT_FUNCTION void operator()(std::size_t i) const { weft::atomic_inc(&counts(entries(i))); }
};

template <class Graph>
struct FillTranspose {
  Graph to, from;
  typename Graph::row_map_type unfilled;

  WEFT_FUNCTION void operator()(std::size_t row) const {
    for (auto k = from.row_map(row); k < from.row_map(row + 1); ++k) {
      const auto column = static_cast<std::size_t>(from.entries(k));
      to.entries(to.row_map(column + 1) - weft::atomic_fetch_dec(&unfilled(column))) =
          static_cast<typename Graph::data_type>(row);
    }
  }
};

// One per side, since a functor for the host need not compile for a device.
template <class Graph, class Functor, bool OnGpu = Graph::execution_space::impl_is_gpu>
struct VisitRow {
  Graph graph;
  typename Graph::row_map_type counts;
  Functor functor;

  void operator()(std::size_t i) const {
    const auto row = static_cast<typename Graph::size_type>(i);
    if (!graph.entries.is_allocated()) counts(i) = functor(row, static_cast<typename Graph::data_type*>(nullptr));
    else if (counts(i) != 0) functor(row, &graph.entries(graph.row_map(i)));
  }
};

template <class Graph, class Functor>
struct VisitRow<Graph, Functor, true> {
  Graph graph;
  typename Graph::row_map_type counts;
  Functor functor;

  WEFT_IMPL_DEVICE void operator()(std::size_t i) const {
    const auto row = static_cast<typename Graph::size_type>(i);
    if (!graph.entries.is_allocated()) counts(i) = functor(row, static_cast<typename Graph::data_type*>(nullptr));
    else if (counts(i) != 0) functor(row, &graph.entries(graph.row_map(i)));
  }
};

}  // namespace impl

// Allocates `row_map` with 0 and then the running sums of `counts`, and returns the total. If an offset cannot hold
// that, it throws and nothing changes.
template <class RowMap, class Counts>
typename RowMap::value_type get_crs_row_map_from_counts(RowMap& row_map, const Counts& counts,
                                                        const std::string& label = "row_map") {
  using Offset = typename RowMap::non_const_value_type;
  using Sums = typename RowMap::non_const_type;
  static_assert(SpaceAccessibility<typename RowMap::execution_space, typename Counts::memory_space>::accessible,
                "weft::get_crs_row_map_from_counts: the row map's execution space must reach the counts");
  const Sums sums(view_alloc(label, WithoutInitializing), counts.extent(0) + 1);
  std::size_t total = 0;
  weft::fence("weft::get_crs_row_map_from_counts");
  weft::parallel_scan("weft::get_crs_row_map_from_counts",
                      RangePolicy<typename RowMap::execution_space>(0, sums.size()),
                      impl::ScanCounts<Sums, Counts>{sums, counts}, total);
  impl::checked_size("row map", label, "the number of entries", total, impl::most_entries<Offset>);
  row_map = sums;
  return static_cast<Offset>(total);
}

// Allocates `counts` with the number of entries in each column. There are as many columns as rows, unless an entry
// needs more. Throws if an entry is negative.
template <class Counts, class... Arguments>
void get_crs_transpose_counts(Counts& counts, const Crs<Arguments...>& graph,
                              const std::string& label = "transpose_counts") {
  using Graph = Crs<Arguments...>;
  static_assert(SpaceAccessibility<typename Graph::execution_space, typename Counts::memory_space>::accessible,
                "weft::get_crs_transpose_counts: the graph's execution space must reach the counts");
  const auto bounds = impl::column_bounds(graph.entries);
  if (bounds.min_val < 0) impl::throw_outside("Crs", graph.entries.label(), "a column", bounds.min_val, 0, INT64_MAX);
  const std::size_t columns = graph.entries.empty() ? 0 : static_cast<std::size_t>(bounds.max_val) + 1;
  counts = Counts(label, impl::greater<std::size_t>(graph.numRows(), columns));
  weft::parallel_for("weft::get_crs_transpose_counts",
                     RangePolicy<typename Graph::execution_space>(0, graph.entries.size()),
                     impl::CountColumns<Counts, typename Graph::entries_type>{counts, graph.entries});
  weft::fence("weft::get_crs_transpose_counts");
}

// Gives `to` new arrays, in which row `j` lists the rows of `from` that have the entry `j`, in no fixed order. It has
// as many rows as `from`, unless an entry needs more. Throws if an entry is negative.
template <class... Arguments>
void transpose_crs(Crs<Arguments...>& to, const Crs<Arguments...>& from) {
  using Graph = Crs<Arguments...>;
  typename Graph::row_map_type counts;
  weft::get_crs_transpose_counts(counts, from);
  Graph result;
  const std::size_t total = weft::get_crs_row_map_from_counts(result.row_map, counts, "transpose_row_map");
  result.entries = typename Graph::entries_type("transpose_entries", total);
  weft::parallel_for("weft::transpose_crs", RangePolicy<typename Graph::execution_space>(0, from.numRows()),
                     impl::FillTranspose<Graph>{result, from, counts});
  weft::fence("weft::transpose_crs");
  to = result;
}

// Gives `graph` new arrays, by two kernels of its execution space. `functor(row, nullptr)` returns the length of a row.
// Then, unless that is 0, `functor(row, entries)` writes it. Throws if an offset cannot hold the total.
template <class... Arguments, class Functor>
void count_and_fill_crs(Crs<Arguments...>& graph, std::size_t rows, const Functor& functor) {
  using Graph = Crs<Arguments...>;
  impl::checked_size("Crs", "row_map", "the number of rows", rows, impl::most_entries<typename Graph::size_type>);
  impl::VisitRow<Graph, Functor> visit{{}, typename Graph::row_map_type("counts", rows), functor};
  const RangePolicy<typename Graph::execution_space> all_rows(0, rows);
  weft::parallel_for("weft::count_and_fill_crs count", all_rows, visit);
  const std::size_t total = weft::get_crs_row_map_from_counts(visit.graph.row_map, visit.counts);
  visit.graph.entries = typename Graph::entries_type("entries", total);
  weft::parallel_for("weft::count_and_fill_crs fill", all_rows, visit);
  weft::fence("weft::count_and_fill_crs");
  graph = visit.graph;
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
