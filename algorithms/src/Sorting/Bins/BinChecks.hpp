#pragma once

#include <cstdint>
#include <weft/Algorithms/Sorting/SortArrays.hpp>

namespace weft::impl {

// Throws unless `keys` has the range, there is a bin for it to go to, and its indices are at most `largest_index`.
void check_bin_sort(const RawArray& keys, std::int64_t begin, std::int64_t end, int bins, std::uint64_t largest_index);
// The rows of `values` that belong to the keys [begin, end): those same rows, or all if there are just that many.
RawArray rows_of_keys(const RawArray& values, int begin, int end);
// Throws unless the order of `keys` keys `is_known`, and there are that many rows.
void check_bin_sort_rows(const RawArray& rows, int keys, bool is_known);

}  // namespace weft::impl
