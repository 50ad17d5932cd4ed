#pragma once

#include "Support.hpp"

namespace weft::test {

// Element (i, j, k) is 10,000 i + 100 j + k.
template <class AnyView>
AnyView numbered(const AnyView& view) {
  const auto host = create_mirror_view(view);
  for (std::size_t i = 0; i < view.extent(0); ++i)
    for (std::size_t j = 0; j < view.extent(1); ++j)
      for (std::size_t k = 0; k < view.extent(2); ++k)
        host.access(i, j, k) = static_cast<typename AnyView::value_type>(10000 * i + 100 * j + k);
  deep_copy(view, host);
  return view;
}

// In the order of their indices.
template <class AnyView>
std::vector<double> elements_of(const AnyView& view) {
  const auto host = on_host(view);
  std::vector<double> values;
  for (std::size_t i = 0; i < view.extent(0); ++i)
    for (std::size_t j = 0; j < view.extent(1); ++j)
      for (std::size_t k = 0; k < view.extent(2); ++k) values.push_back(static_cast<double>(host.access(i, j, k)));
  return values;
}

// It has no strides.
struct Upturned : LayoutBase<Upturned> {
  using LayoutBase::LayoutBase;

  struct mapping {
    std::size_t size = 0;

    mapping() = default;
    WEFT_FUNCTION explicit mapping(const Upturned& layout) : size(layout.dimension[0]) {}

    WEFT_FUNCTION std::size_t operator()(std::size_t i) const { return size - 1 - i; }
    WEFT_FUNCTION std::size_t span() const { return size; }
  };
};

}  // namespace weft::test
