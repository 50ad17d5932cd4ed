#include <string>
#include <weft/Base/Message.hpp>
#include <weft/Policy/Bound.hpp>

namespace weft::impl {
namespace {

std::string format(Bound value) {
  if (value < INT64_MIN || value > UINT64_MAX) return concatenate(static_cast<double>(value));
  return value < 0 ? std::to_string(static_cast<std::int64_t>(value))
                   : std::to_string(static_cast<std::uint64_t>(value));
}

}  // namespace

void throw_bad_range(std::string_view label, Bound begin, Bound end, IndexLimits limits, const char* holder) {
  const std::string range = concatenate("the range [", format(begin), ", ", format(end), ")",
                                        label.empty() ? "" : concatenate(" of ", quote(label)));
  if (end < begin) fail(range, " ends before it begins");
  fail(range, " does not fit ", holder, ", which holds ", format(limits.lowest()), " to ", format(limits.highest()));
}

void throw_bad_chunk_size(std::int64_t size) { fail("the chunk size ", size, " is negative"); }

}  // namespace weft::impl
