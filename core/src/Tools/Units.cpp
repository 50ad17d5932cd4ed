#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <weft/Tools/Units.hpp>

namespace weft::impl {
namespace {

std::string with_unit(double value, double step, std::initializer_list<const char*> units) {
  const auto* unit = units.begin();
  for (; value >= step && unit + 1 != units.end(); ++unit) value /= step;
  const bool is_whole = unit == units.begin() && (value >= 100 || value == std::floor(value));
  return formatted("%.*f %s", is_whole ? 0 : 2, value, *unit);
}

}  // namespace

std::string time_text(double nanoseconds) { return with_unit(nanoseconds, 1000, {"ns", "us", "ms", "s"}); }

std::string bytes_text(std::uint64_t bytes) {
  return with_unit(static_cast<double>(bytes), 1024, {"B", "KiB", "MiB", "GiB", "TiB"});
}

std::string count_text(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string percent_text(std::int64_t part, std::int64_t whole) {
  return formatted("%.1f", 100 * static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(whole, 1)));
}

}  // namespace weft::impl
