#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <weft/Process/Shape.hpp>

namespace weft::impl {
namespace {

// The dimensions by rising stride; those past the rank come last.
std::array<int, max_rank> fastest_first(const Shape& shape) {
  std::array<int, max_rank> order{};
  std::iota(order.begin(), order.end(), 0);
  if (shape.rank > 1)
    std::ranges::sort(order, {},
                      [&](int d) { return std::pair(d < shape.rank ? shape.stride[d] : ~std::size_t{0}, d); });
  return order;
}

}  // namespace

std::size_t Shape::size() const { return std::reduce(extent, extent + rank, std::size_t{1}, std::multiplies()); }

std::size_t Shape::span() const {
  std::size_t last = 0;
  for (int d = 0; d < rank; ++d) last += (extent[d] - 1) * stride[d];
  return last + 1;
}

Shape Shape::packed() const {
  Shape result = *this;
  const auto order = fastest_first(*this);
  std::size_t next = 1;
  for (int k = 0; k < rank; ++k) {
    result.stride[order[k]] = next;
    next *= extent[order[k]];
  }
  return result;
}

std::string format_list(const std::size_t* values, int count) {
  std::string text = "(";
  for (int k = 0; k < count; ++k) text += (k > 0 ? ", " : "") + std::to_string(static_cast<std::ptrdiff_t>(values[k]));
  return text + ")";
}

CopyPlan::CopyPlan(const Shape& to, const Shape& from, std::size_t words) {
  extent[0] = words;
  const auto order = fastest_first(to);
  for (int k = 0; k < to.rank; ++k) {
    const int d = order[k];
    if (to.extent[d] == 1) continue;
    const std::size_t to_step = to.stride[d] * words;
    const std::size_t from_step = from.stride[d] * words;
    const int last = rank - 1;
    if (to_step == to_stride[last] * extent[last] && from_step == from_stride[last] * extent[last]) {
      extent[last] *= to.extent[d];
      continue;
    }
    const int next = extent[last] == 1 ? last : rank++;
    extent[next] = to.extent[d];
    to_stride[next] = to_step;
    from_stride[next] = from_step;
  }

  const auto source_fastest = std::min_element(from_stride, from_stride + rank) - from_stride;
  transposes = source_fastest != 0;
  if (transposes)
    for (std::size_t* values : {extent, to_stride, from_stride}) std::swap(values[1], values[source_fastest]);
}

std::size_t CopyPlan::size() const { return std::reduce(extent, extent + rank, std::size_t{1}, std::multiplies()); }

}  // namespace weft::impl
