#include <algorithm>
#include <vector>
#include <weft/Base/Message.hpp>
#include <weft/Containers/Support/ContainerErrors.hpp>
#include <weft/Containers/Support/WorkLevels.hpp>

namespace weft::impl {
namespace {

std::vector<std::int64_t> count_predecessors(const WorkEdges& edges) {
  std::vector<std::int64_t> counts(edges.rows);
  for (std::int64_t row = 0; row < edges.rows; ++row) {
    const std::int64_t begin = edges.row_map[row], end = edges.row_map[row + 1];
    if (begin < 0 || end < begin || end > edges.entry_count)
      fail("row ", row, " of the work graph ", quote(edges.label), " is [", begin, ", ", end, "), but there are ",
           edges.entry_count, " entries");
    for (std::int64_t k = begin; k < end; ++k)
      ++counts[checked_size("work graph", edges.label, "an item", edges.entries[k], edges.rows - 1)];
  }
  return counts;
}

}  // namespace

std::int64_t find_work_levels(const WorkEdges& edges, std::int64_t* items, std::int64_t* starts) {
  std::vector<std::int64_t> waiting = count_predecessors(edges);
  std::int64_t ready = 0, levels = 0;
  for (std::int64_t item = 0; item < edges.rows; ++item)
    if (waiting[item] == 0) items[ready++] = item;
  for (starts[0] = 0; starts[levels] < ready; ++levels) {
    starts[levels + 1] = ready;
    for (std::int64_t next = starts[levels]; next < starts[levels + 1]; ++next)
      for (std::int64_t k = edges.row_map[items[next]]; k < edges.row_map[items[next] + 1]; ++k)
        if (--waiting[edges.entries[k]] == 0) items[ready++] = edges.entries[k];
  }
  if (ready < edges.rows)
    fail("the work graph ", quote(edges.label), " has a cycle, so ", edges.rows - ready,
         " of its items could never run; the first is ",
         std::ranges::find_if(waiting, [](std::int64_t count) { return count > 0; }) - waiting.begin());
  return levels;
}

}  // namespace weft::impl
