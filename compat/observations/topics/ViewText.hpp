// What the topics about Views print of one.
#pragma once

#include <vector>

#include "../Observe.hpp"

namespace observations::view_text {

using Kokkos::ALL, Kokkos::HostSpace, Kokkos::LayoutLeft, Kokkos::LayoutRight, Kokkos::LayoutStride, Kokkos::View;
using Pair = Kokkos::pair<int, int>;

template <class Data>
using Left = View<Data, LayoutLeft, HostSpace>;
template <class Data>
using Right = View<Data, LayoutRight, HostSpace>;
template <class Data>
using Strided = View<Data, LayoutStride, HostSpace>;

template <class AnyView>
std::vector<std::size_t> extents(const AnyView& view) {
  std::vector<std::size_t> all(AnyView::rank());
  for (std::size_t d = 0; d < all.size(); ++d) all[d] = view.extent(d);
  return all;
}

template <class AnyView>
std::vector<std::size_t> strides(const AnyView& view) {
  std::vector<std::size_t> all(AnyView::rank());
  if constexpr (AnyView::rank() > 0)
    for (std::size_t d = 0; d < all.size(); ++d) all[d] = view.stride(d);
  return all;
}

template <class AnyView>
void see_shape(const std::string& what, const AnyView& view) {
  see(what + ": extents, size", extents(view), view.size());
  see(what + ": strides", strides(view));
  see(what + ": span, contiguous", view.span(), view.span_is_contiguous());
}

template <class AnyView>
void see_owner(const std::string& what, const AnyView& view) {
  see(what + ": label, owners, allocated", view.label(), view.use_count(), view.is_allocated());
}

// The layout, and the fixed extents or 0.
template <class AnyView>
std::string type_of(const AnyView& /*view*/) {
  using Layout = typename AnyView::array_layout;
  std::string name = std::is_same_v<Layout, LayoutLeft>    ? "left"
                     : std::is_same_v<Layout, LayoutRight> ? "right"
                                                           : "any";
  const int fixed_from = AnyView::rank_dynamic(), rank = AnyView::rank();
  for (int d = 0; d < rank; ++d) name += ' ' + std::to_string(d < fixed_from ? 0 : AnyView::static_extent(d));
  return name;
}

// 1, 2, 3 and so on through the memory of a View that has no gaps.
template <class AnyView>
AnyView numbered(const AnyView& view) {
  const auto host = Kokkos::create_mirror_view(view);
  for (std::size_t k = 0; k < host.size(); ++k) host.data()[k] = static_cast<typename AnyView::value_type>(k + 1);
  Kokkos::deep_copy(view, host);
  return view;
}

// Of a View of rank 2, in any space.
template <class AnyView>
auto rows(const AnyView& view) {
  const auto host = Kokkos::create_mirror_view_and_copy(HostSpace(), view);
  std::vector<std::vector<typename AnyView::non_const_value_type>> all(host.extent(0));
  for (std::size_t i = 0; i < host.extent(0); ++i)
    for (std::size_t j = 0; j < host.extent(1); ++j) all[i].push_back(host(i, j));
  return all;
}

template <class Layout>
Layout padded(Layout layout, std::size_t stride) {
  layout.stride = stride;
  return layout;
}

}  // namespace observations::view_text
