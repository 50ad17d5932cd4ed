// The layouts of an `mdspan`, and the names that a View needs in order to declare its conversions.
#pragma once

#include <cstddef>
#include <weft/Memory/Layout.hpp>
#include <weft/View/Indexing/Extents.hpp>

namespace weft {

// In place of a fixed extent or padding: it is given at run time.
inline constexpr std::size_t dynamic_extent = ~std::size_t{0};

template <class Integer, std::size_t... Fixed>
class extents;

template <class T>
struct default_accessor;

template <class T, class Extents, class Layout, class Accessor>
class mdspan;

// The layout with any stride for each dimension. Its member `mapping<Extents>` gives the offsets.
struct layout_stride {
  template <class Extents>
  class mapping;
};

namespace impl {

// The layouts in which the first index is contiguous, or the last. With `Padded`, the contiguous extent is rounded up
// to a multiple of `Padding` to give the next stride. The member `mapping<Extents>` gives the offsets.
template <bool Left, bool Padded, std::size_t Padding>
struct OrderedLayout {
  template <class Extents>
  class mapping;
};

}  // namespace impl

// The first index is contiguous, as in Fortran, and there are no gaps.
using layout_left = impl::OrderedLayout<true, false, 0>;
// The last index is contiguous, as in C, and there are no gaps.
using layout_right = impl::OrderedLayout<false, false, 0>;
// As `layout_left`, but the first extent is rounded up to a multiple of `Padding` to give the next stride.
template <std::size_t Padding = dynamic_extent>
using layout_left_padded = impl::OrderedLayout<true, true, Padding>;
// As `layout_right`, but the last extent is rounded up to a multiple of `Padding` to give the next stride.
template <std::size_t Padding = dynamic_extent>
using layout_right_padded = impl::OrderedLayout<false, true, Padding>;

namespace impl {

template <class T>
struct AtomicAccessor;

template <class Traits, class Mdspan>
struct ViewAndMdspan;

template <class ExtentList>
struct NaturalExtents;
template <std::size_t... Fixed>
struct NaturalExtents<Extents<Fixed...>> {
  using type = extents<std::size_t, (Fixed == 0 ? dynamic_extent : Fixed)...>;
};

template <class Layout>
struct NaturalLayout {
  using type = layout_stride;
};
template <>
struct NaturalLayout<LayoutLeft> {
  using type = layout_left_padded<>;
};
template <>
struct NaturalLayout<LayoutRight> {
  using type = layout_right_padded<>;
};

// The mdspan that corresponds to a View with these traits.
template <class Traits, class Accessor, class Element = typename Accessor::element_type>
using NaturalMdspan =
    mdspan<Element, typename Traits::impl_mdspan_extents, typename Traits::impl_mdspan_layout, Accessor>;

}  // namespace impl
}  // namespace weft
