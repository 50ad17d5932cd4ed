// For the calls that work on extents and strides, which a layout of the program's own may lack.
#pragma once

#include <weft/Core.hpp>

namespace weft::impl {

template <class AnyView>
using strided_twin_t = View<typename AnyView::non_const_data_type, LayoutRight, typename AnyView::memory_space>;

template <class Layout>
Layout layout_with_extents(const std::size_t* extents, int rank) {
  Layout layout;
  for (int d = 0; d < rank; ++d) layout.dimension[d] = extents[d];
  return layout;
}

// The View itself, or else a copy.
template <class AnyView>
auto with_strides(const AnyView& view) {
  if constexpr (has_strides<AnyView>) {
    return view;
  } else {
    const Shape shape = view.impl_mapping().shape();
    strided_twin_t<AnyView> copy(view_alloc(view.label(), WithoutInitializing),
                                 layout_with_extents<LayoutRight>(shape.extent, shape.rank));
    weft::deep_copy(copy, view);
    return copy;
  }
}

}  // namespace weft::impl
