#include <cmath>
#include <iomanip>
#include <weft/Algorithms/Random/FillRandom.hpp>
#include <weft/Base/Message.hpp>

namespace weft::impl {

void check_real_bounds(std::string_view label, long double start, long double end) {
  if (!std::isfinite(start) || !std::isfinite(end))
    fail("fill_random of ", quote(label), ": the range [", start, ", ", end, ") is not finite");
}

void throw_reversed_bounds(std::string_view label, long double start, long double end) {
  fail("fill_random of ", quote(label), ": the range [", std::fixed, std::setprecision(0), start, ", ", end,
       ") ends before it begins");
}

CopyPlan plan_with_logical_indices(const Shape& shape) {
  Shape logical = shape;
  std::size_t stride = 1;
  for (int d = shape.rank - 1; d >= 0; stride *= shape.extent[d--]) logical.stride[d] = stride;
  return {shape, logical};
}

}  // namespace weft::impl
