#include <algorithm>
#include <vector>
#include <weft/Base/Message.hpp>
#include <weft/Containers/ContainerErrors.hpp>
#include <weft/Containers/WorkLevels.hpp>

namespace weft::impl {
namespace {

std::vector<std::int64_t> count_predecessors(const HostIndices& row_map, const HostIndices& entries) {
  const std::int64_t rows = std::max<std::int64_t>(row_map.size(), 1) - 1, last = entries.size();
  const std::string label = entries.label();
  std::vector<std::int64_t> counts(rows);
  for (std::int64_t row = 0; row < rows; ++row) {
    const std::int64_t begin = row_map(row), end = row_map(row + 1);
    if (begin < 0 || end < begin || end > last)
      fail("row ", row, " of the work graph ", quote(label), " is [", begin, ", ", end, "), but there are ", last,
           " entries");
    for (std::int64_t k = begin; k < end; ++k)
      ++counts[checked_size("work graph", label, "an item", entries(k), rows - 1)];
  }
  return counts;
}

HostIndices indices_from(const char* label, const std::vector<std::int64_t>& values) {
  const HostIndices view(view_alloc(label, WithoutInitializing), values.size());
  std::ranges::copy(values, view.data());
  return view;
}

}  // namespace

WorkLevels find_work_levels(const HostIndices& row_map, const HostIndices& entries) {
  std::vector<std::int64_t> waiting = count_predecessors(row_map, entries), items, starts{0};
  items.reserve(waiting.size());
  for (std::size_t item = 0; item < waiting.size(); ++item)
    if (waiting[item] == 0) items.push_back(item);
  for (std::size_t next = 0; next < items.size();) {
    starts.push_back(items.size());
    for (const std::size_t end = items.size(); next < end; ++next)
      for (std::int64_t k = row_map(items[next]); k < row_map(items[next] + 1); ++k)
        if (--waiting[entries(k)] == 0) items.push_back(entries(k));
  }
  if (items.size() < waiting.size())
    fail("the work graph ", quote(entries.label()), " has a cycle, so ", waiting.size() - items.size(),
         " of its items could never run; the first is ",
         std::ranges::find_if(waiting, [](std::int64_t count) { return count > 0; }) - waiting.begin());
  return {indices_from("weft::WorkGraphPolicy items", items), indices_from("weft::WorkGraphPolicy levels", starts)};
}

}  // namespace weft::impl
