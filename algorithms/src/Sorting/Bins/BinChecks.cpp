#include <algorithm>
#include <climits>
#include <weft/Algorithms/Sorting/Bins/BinChecks.hpp>
#include <weft/Algorithms/Sorting/Bins/BinOp.hpp>
#include <weft/Base/Message.hpp>

namespace weft::impl {

int count_bins(const char* name, const int* counts, int dimensions, int extra) {
  std::size_t shown[max_rank] = {};
  std::copy_n(counts, dimensions, shown);
  std::int64_t total = 1;
  for (int d = 0; d < dimensions; ++d) {
    total *= std::int64_t{counts[d]} + extra;
    if (counts[d] < 0 || total > INT_MAX)
      fail(name, " cannot have ", format_list(shown, dimensions),
           " bins: no count may be negative, and an int must hold the total");
  }
  return static_cast<int>(total);
}

void check_bin_sort(const RawArray& keys, std::int64_t begin, std::int64_t end, int bins, std::uint64_t largest_index) {
  rows_to_sort(keys, begin, end);
  if (const auto most = std::min<std::uint64_t>(largest_index, INT_MAX); static_cast<std::uint64_t>(end) > most)
    fail("BinSort of the range [", begin, ", ", end, ") of ", quote(keys.label), ": it must end by ", most);
  if (bins < (begin < end ? 1 : 0)) fail("BinSort of ", quote(keys.label), ": its bin operator has ", bins, " bins");
}

RawArray rows_of_keys(const RawArray& values, int begin, int end) {
  return row_count(values) == static_cast<std::size_t>(end - begin) ? values : rows_to_sort(values, begin, end);
}

void check_bin_sort_rows(const RawArray& rows, int keys, bool is_known) {
  if (!is_known)
    fail("BinSort cannot sort ", quote(rows.label), " before it has keys and create_permute_vector is called");
  if (row_count(rows) != static_cast<std::size_t>(keys))
    fail("BinSort has ", keys, " keys, but was given ", row_count(rows), " rows of ", quote(rows.label));
}

}  // namespace weft::impl
