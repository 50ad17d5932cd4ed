// Compressed row storage whose row lengths are fixed once it is made.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <string>
#include <type_traits>
#include <vector>
#include <weft/Containers/Crs.hpp>
#include <weft/Containers/Support/Subscript.hpp>

namespace weft {

// The columns of one row. It does not own them.
template <class Graph, class Column = typename Graph::data_type>
class GraphRowView {
 public:
  // The type of a column.
  using ordinal_type = Column;

  const typename Graph::data_type length;  // the number of columns

  // The row of `count` columns that starts at `first`, and has them `stride` elements apart.
  template <impl::Index Stride, impl::Index Count>
  WEFT_FUNCTION GraphRowView(Column* first, Stride stride, Count count)
      : length(static_cast<typename Graph::data_type>(count)), first_(first), stride_(stride) {}

  // The row of `count` columns that starts `offset` elements after `entries.data()`.
  template <impl::Index Stride, impl::Index Count, impl::Index Offset>
  WEFT_FUNCTION GraphRowView(const typename Graph::entries_type& entries, Stride stride, Count count, Offset offset)
      : GraphRowView(entries.data() + offset, stride, count) {}

  // Column `k` of the row, for `k` below `length`.
  WEFT_FUNCTION Column& colidx(impl::Subscript<std::size_t> k) const { return first_[k * stride_]; }
  WEFT_FUNCTION Column& operator()(impl::Subscript<std::size_t> k) const { return colidx(k); }

 private:
  Column* first_;
  std::size_t stride_;
};

// A row whose columns can only be read.
template <class Graph>
using GraphRowViewConst = GraphRowView<Graph, const typename Graph::data_type>;

namespace impl {

// The data type of an array of `Entry`, which may itself have fixed extents.
template <class Entry>
struct ArrayOf {
  using type = Entry*;
};
template <class Entry, std::size_t N>
struct ArrayOf<Entry[N]> {
  using type = typename ArrayOf<Entry>::type[N];
};

// Block b starts at the row that is nearest to its share of the cost. So only a single row can cost over two shares.
template <class Blocks, class RowMap>
struct FindBlockStart {
  Blocks starts;
  RowMap row_map;
  std::size_t rows, cost_per_row;

  WEFT_FUNCTION std::size_t cost_before(std::size_t row) const { return row_map(row) + row * cost_per_row; }

  WEFT_FUNCTION void operator()(std::size_t b) const {
    const std::size_t blocks = starts.size() - 1;
    const std::size_t total = cost_before(rows);
    const std::size_t share = total / blocks * b + total % blocks * b / blocks;
    std::size_t low = b == blocks ? rows : 0;
    for (std::size_t high = rows; low < high;) {
      const std::size_t middle = low + (high - low) / 2;
      if (cost_before(middle) < share) low = middle + 1;
      else high = middle;
    }
    if (b < blocks && low > 0 && share - cost_before(low - 1) < cost_before(low) - share) --low;
    starts(b) = static_cast<typename Blocks::value_type>(low);
  }
};

}  // namespace impl

// Rows whose lengths are fixed: row `i` is `entries` from `row_map(i)` up to `row_map(i + 1)`. The properties are those
// of a View. Copies share the arrays.
template <class DataType, class Property1, class Property2 = void, class Property3 = void,
          class SizeType = typename ViewTraits<int*, Property1, Property2, Property3>::size_type>
class StaticCrsGraph {
  using traits = ViewTraits<int*, Property1, Property2, Property3>;

 public:
  // The type of an entry, which may have fixed extents.
  using data_type = DataType;
  // The layout, the spaces and the memory traits of its arrays.
  using array_layout = typename traits::array_layout;
  using execution_space = typename traits::execution_space;
  using memory_space = typename traits::memory_space;
  using device_type = typename traits::device_type;
  using memory_traits = typename traits::memory_traits;
  // The type of an offset, and of a number of rows.
  using size_type = SizeType;

  // This type.
  using staticcrsgraph_type = StaticCrsGraph;
  template <class Traits>
  using impl_on_host = StaticCrsGraph<DataType, array_layout, typename traits::host_mirror_space, Traits, SizeType>;
  // This type, in memory that the host reaches.
  using host_mirror_type = impl_on_host<std::conditional_t<impl::follows_kokkos_4, memory_traits, MemoryManaged>>;
  using impl_owning_mirror = std::conditional_t<traits::is_managed, host_mirror_type, impl_on_host<MemoryManaged>>;
  using HostMirror = host_mirror_type;
  // The View of the offsets, which are const.
  using row_map_type = View<const SizeType*, array_layout, device_type, memory_traits>;
  // The View of the entries.
  using entries_type = View<typename impl::ArrayOf<DataType>::type, array_layout, device_type, memory_traits>;
  // The View of the blocks' first rows.
  using row_block_type = row_map_type;

  entries_type entries;              // of all rows, one after another
  row_map_type row_map;              // where each row starts, and then where the last one ends
  row_block_type row_block_offsets;  // empty until `create_block_partitioning` sets it

  // Has no rows.
  constexpr StaticCrsGraph() = default;

  // Shares the two Views, and does not check them.
  template <class Entries, class RowMap>
  WEFT_FUNCTION StaticCrsGraph(const Entries& columns, const RowMap& offsets) : entries(columns), row_map(offsets) {}

  // Shares the arrays of `other`, whose Views must convert to these.
  template <class... Arguments>
    requires std::is_convertible_v<typename StaticCrsGraph<Arguments...>::entries_type, entries_type>
  WEFT_FUNCTION StaticCrsGraph(const StaticCrsGraph<Arguments...>& other)
      : entries(other.entries), row_map(other.row_map), row_block_offsets(other.row_block_offsets) {}

  // One less than the size of `row_map`, or 0 if that is empty.
  WEFT_FUNCTION size_type numRows() const { return row_map.empty() ? 0 : static_cast<size_type>(row_map.size() - 1); }

  // Whether both `row_map` and `entries` have memory.
  WEFT_FUNCTION constexpr bool is_allocated() const { return row_map.is_allocated() && entries.is_allocated(); }

  // The columns of that row, to change or only to read. For code that reaches the memory.
  WEFT_FUNCTION GraphRowView<StaticCrsGraph> row(impl::Subscript<std::size_t> index) const {
    const std::size_t i = index;
    return {entries, entries.stride(0), row_map(i + 1) - row_map(i), row_map(i) * entries.stride(0)};
  }
  WEFT_FUNCTION GraphRowViewConst<StaticCrsGraph> rowConst(impl::Subscript<std::size_t> index) const {
    const std::size_t i = index;
    return {entries, entries.stride(0), row_map(i + 1) - row_map(i), row_map(i) * entries.stride(0)};
  }

  // Sets `row_block_offsets` to `blocks + 1` rows, between which the costs are about equal. A row costs its length plus
  // `cost_per_row`. For the host, and complete on return. Throws if `blocks` is 0.
  void create_block_partitioning(std::size_t blocks, std::size_t cost_per_row = 4) {
    static_assert(traits::is_managed, "weft::StaticCrsGraph: an Unmanaged graph cannot own its partitioning");
    using Starts = typename row_block_type::non_const_type;
    impl::checked_size("StaticCrsGraph", entries.label(), "the number of blocks", blocks, INT32_MAX, 1);
    impl::checked_size("StaticCrsGraph", entries.label(), "the cost of a row", cost_per_row, INT32_MAX);
    const Starts starts("row_block_offsets", blocks + 1);
    if (!row_map.empty())
      weft::parallel_for("weft::create_block_partitioning", RangePolicy<execution_space>(0, blocks + 1),
                         impl::FindBlockStart<Starts, row_map_type>{starts, row_map, row_map.size() - 1, cost_per_row});
    weft::fence("weft::create_block_partitioning");
    row_block_offsets = starts;
  }
};

// A StaticCrsGraph with rows of those lengths, whose entries are 0. Throws if an offset cannot hold the total.
template <class Graph, class Length>
Graph create_staticcrsgraph(const std::string& label, const std::vector<Length>& lengths) {
  using Offset = typename Graph::size_type;
  const typename Graph::row_map_type::non_const_type row_map(view_alloc(label + "_row_map", WithoutInitializing),
                                                             lengths.size() + 1);
  const auto offsets = weft::create_mirror_view(WithoutInitializing, row_map);
  constexpr std::size_t most = impl::lesser<std::size_t>(impl::most_entries<Offset>, PTRDIFF_MAX);
  std::size_t total = 0;
  offsets(0) = 0;
  for (std::size_t row = 0; row < lengths.size(); ++row) {
    total += impl::checked_size("StaticCrsGraph", label, "the length of a row", lengths[row], most);
    offsets(row + 1) =
        static_cast<Offset>(impl::checked_size("StaticCrsGraph", label, "the number of entries", total, most));
  }
  weft::deep_copy(row_map, offsets);
  return Graph(typename Graph::entries_type(label, total), row_map);
}

// A StaticCrsGraph with those rows, complete on return. Throws if an offset cannot hold their total length.
template <class Graph, class Column>
Graph create_staticcrsgraph(const std::string& label, const std::vector<std::vector<Column>>& rows) {
  std::vector<std::size_t> lengths;
  lengths.reserve(rows.size());
  for (const auto& row : rows) lengths.push_back(row.size());
  Graph graph = weft::create_staticcrsgraph<Graph>(label, lengths);
  const auto entries = weft::create_mirror_view(WithoutInitializing, graph.entries);
  std::size_t next = 0;
  for (const auto& row : rows)
    for (const Column& column : row) entries(next++) = static_cast<typename Graph::data_type>(column);
  weft::deep_copy(graph.entries, entries);
  return graph;
}

// A copy of the graph in new memory that the host reaches. Unlike a View's mirror, it has the contents on return.
template <class... Arguments>
typename StaticCrsGraph<Arguments...>::impl_owning_mirror create_mirror(const StaticCrsGraph<Arguments...>& graph) {
  const auto copy_of = [](const auto& view) {
    decltype(weft::create_mirror(view)) mirror;
    if (view.is_allocated()) weft::deep_copy(mirror = weft::create_mirror(view), view);
    return mirror;
  };
  typename StaticCrsGraph<Arguments...>::impl_owning_mirror mirror(copy_of(graph.entries), copy_of(graph.row_map));
  mirror.row_block_offsets = copy_of(graph.row_block_offsets);
  return mirror;
}

// The graph itself if the host reaches it, and otherwise `create_mirror` of it. Either way it waits for earlier work.
template <class... Arguments>
typename StaticCrsGraph<Arguments...>::impl_owning_mirror create_mirror_view(
    const StaticCrsGraph<Arguments...>& graph) {
  if constexpr (impl::host_reaches(StaticCrsGraph<Arguments...>::memory_space::impl_kind)) {
    weft::fence("weft::create_mirror_view");
    return graph;
  } else {
    return weft::create_mirror(graph);
  }
}

// The largest entry, or 0 if there is none above that. For the host; it waits for earlier work.
template <class... Arguments>
typename StaticCrsGraph<Arguments...>::data_type maximum_entry(const StaticCrsGraph<Arguments...>& graph) {
  return static_cast<typename StaticCrsGraph<Arguments...>::data_type>(impl::column_bounds(graph.entries).max_val);
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
