// The order in which a WorkGraphPolicy runs its items.
#pragma once

#include <cstdint>
#include <string_view>

namespace weft::impl {

// Row i lists the items that follow item i.
struct WorkEdges {
  std::string_view label;
  const std::int64_t* row_map;
  std::int64_t rows;
  const std::int64_t* entries;
  std::int64_t entry_count;
};

// An item's level is the length of the longest chain that leads to it, so no item depends on one of its own level.
// Writes the items level by level, and where each level starts and the last ends; there are at most as many levels as
// rows. Returns their number. Throws unless the edges are those of a graph with no cycle.
std::int64_t find_work_levels(const WorkEdges& edges, std::int64_t* items, std::int64_t* starts);

}  // namespace weft::impl
