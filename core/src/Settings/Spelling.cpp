#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>
#include <weft/Settings/Spelling.hpp>

namespace weft::impl {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  // From the part of `a` so far to each prefix of `b`.
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t k = 1; k <= b.size(); ++k)
      diagonal = std::exchange(row[k], std::min({row[k] + 1, row[k - 1] + 1, diagonal + (letter != b[k - 1] ? 1 : 0)}));
  }
  return row.back();
}

double unlikeness(std::string_view a, std::string_view b) {
  return static_cast<double>(edit_distance(a, b)) / static_cast<double>(std::max({a.size(), b.size(), std::size_t{1}}));
}

}  // namespace weft::impl
