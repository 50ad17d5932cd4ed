// What a View should be, in plain index arithmetic.
#pragma once

#include <array>

#include "Cases.hpp"

namespace weft::test {

// The indices [first, last) of one dimension.
struct Cut {
  std::int64_t first, last;
  bool drops_dimension = false;
};

enum class Order : std::uint8_t { left, right, any };

struct ArrayModel {
  Numbers extents;
  Numbers strides;
  std::int64_t origin = 0;

  int rank() const { return static_cast<int>(extents.size()); }
  std::int64_t size() const;
  std::int64_t span() const;
  // The indices of the element that is `position`th when the last index varies fastest; zeros follow, up to eight.
  std::array<std::int64_t, 8> indices(std::int64_t position) const;
  // Of every element, in that order.
  Numbers offsets() const;
  ArrayModel sliced(const std::vector<Cut>& cuts) const;
};

// `left` and `right` may pad the one stride that those layouts store; `any` shuffles the strides and may pad each.
ArrayModel any_array(Case& c, const Numbers& extents, Order order, bool allows_gaps = true);

template <class Layout>
inline constexpr Order order_of = std::is_same_v<Layout, LayoutLeft>    ? Order::left
                                  : std::is_same_v<Layout, LayoutRight> ? Order::right
                                                                        : Order::any;

// Dimensions from the model's rank up to `rank` have one element.
template <class Layout>
Layout layout_of(const ArrayModel& model, int rank) {
  Layout layout;
  for (int d = 0; d < rank; ++d) {
    layout.dimension[d] = d < model.rank() ? model.extents[d] : 1;
    if constexpr (order_of<Layout> == Order::any) layout.stride[d] = d < model.rank() ? model.strides[d] : 1;
  }
  if constexpr (order_of<Layout> != Order::any)
    if (rank > 1) layout.stride = model.strides[order_of<Layout> == Order::left ? 1 : rank - 2];
  return layout;
}

}  // namespace weft::test
