#include <cmath>
#include <string>
#include <weft/Base/Message.hpp>
#include <weft/Policy/Bound.hpp>

namespace weft::impl {

Bound whole_bound(double value) {
  if (!std::isfinite(value) || value != std::trunc(value)) fail("the bound or size ", value, " is not a whole number");
  if (std::fabs(value) >= 0x1p100) fail("the bound or size ", value, " fits no index type");
  return static_cast<Bound>(value);
}

std::string to_text(Bound value) {
  if (value < INT64_MIN || value > UINT64_MAX) return concatenate(static_cast<double>(value));
  return value < 0 ? std::to_string(static_cast<std::int64_t>(value))
                   : std::to_string(static_cast<std::uint64_t>(value));
}

void throw_bad_range(std::string_view label, Bound begin, Bound end, IndexLimits limits, const char* holder) {
  const std::string range = concatenate("the range [", to_text(begin), ", ", to_text(end), ")",
                                        label.empty() ? "" : concatenate(" of ", quote(label)));
  if (end < begin) fail(range, " ends before it begins");
  fail(range, " does not fit ", holder, ", which holds ", to_text(limits.lowest()), " to ", to_text(limits.highest()));
}

void throw_bad_chunk_size(std::int64_t size) { fail("the chunk size ", size, " is negative"); }

}  // namespace weft::impl
