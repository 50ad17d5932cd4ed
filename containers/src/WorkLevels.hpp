// The order in which a WorkGraphPolicy runs its items.
#pragma once

#include <cstdint>
#include <weft/Core.hpp>

namespace weft::impl {

using HostIndices = View<std::int64_t*, HostSpace>;

// An item's level is the length of the longest chain that leads to it, so no item depends on one of its own level.
struct WorkLevels {
  HostIndices items;   // level by level
  HostIndices starts;  // of each level in `items`, and then the end
};

// Row i lists the items that follow item i. Throws unless that is a graph with no cycle.
WorkLevels find_work_levels(const HostIndices& row_map, const HostIndices& entries);

}  // namespace weft::impl
