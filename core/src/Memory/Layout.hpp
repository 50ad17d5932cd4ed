// Layouts say how indices map to addresses; an object of one carries extents to a View's constructor.
#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/Base/Integer.hpp>
#include <weft/Process/Shape.hpp>

// The parameters of a function that takes up to eight extents, and the same as arguments.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a template
#define WEFT_IMPL_EXTENT_PARAMETERS_OR(otherwise)                                                          \
  std::size_t n0 = otherwise<0>, std::size_t n1 = otherwise<1>, std::size_t n2 = otherwise<2>,             \
              std::size_t n3 = otherwise<3>, std::size_t n4 = otherwise<4>, std::size_t n5 = otherwise<5>, \
              std::size_t n6 = otherwise<6>, std::size_t n7 = otherwise<7>
// NOLINTEND(bugprone-macro-parentheses)
#define WEFT_IMPL_EXTENT_PARAMETERS WEFT_IMPL_EXTENT_PARAMETERS_OR(::weft::impl::unspecified_at)
#define WEFT_IMPL_EXTENT_ARGUMENTS n0, n1, n2, n3, n4, n5, n6, n7

namespace weft {
namespace impl {

// An extent or a stride that was left out.
inline constexpr std::size_t unspecified = ~std::size_t{0};
template <int Dimension>
inline constexpr std::size_t unspecified_at = unspecified;

// What `LayoutLeft` and `LayoutRight` have in common.
struct ExtentLayout {
  // A View with this layout can be made from a list of extents.
  static constexpr bool is_extent_constructible = true;

  // The extent of each dimension. One that was left out has all bits set.
  std::size_t dimension[max_rank];
  // The contiguous extent is rounded up to a multiple of this, to give the stride of the dimension next to it.
  std::size_t stride = unspecified;
  // With a `stride`, the least stride of LayoutRight's first dimension. Only a conversion leaves such a gap.
  std::size_t impl_first_stride = 0;

  // Takes up to eight extents, and sets no padding.
  WEFT_FUNCTION explicit constexpr ExtentLayout(WEFT_IMPL_EXTENT_PARAMETERS) : dimension{WEFT_IMPL_EXTENT_ARGUMENTS} {}

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t impl_pitch(std::size_t contiguous_extent) const {
    if (stride == unspecified || stride == 0) return contiguous_extent;
    return stride >= contiguous_extent ? stride : round_up(contiguous_extent, stride);
  }

  // Compares the extents, and not the padding.
  WEFT_FUNCTION friend constexpr bool operator==(const ExtentLayout& a, const ExtentLayout& b) {
    for (int d = 0; d < max_rank; ++d)
      if (a.dimension[d] != b.dimension[d]) return false;
    return true;
  }
};

}  // namespace impl

// The first index is contiguous, as in Fortran.
struct LayoutLeft : impl::ExtentLayout {
  using array_layout = LayoutLeft;  // Marks the type as a layout.
  using ExtentLayout::ExtentLayout;
};

// The last index is contiguous, as in C.
struct LayoutRight : impl::ExtentLayout {
  using array_layout = LayoutRight;  // Marks the type as a layout.
  using ExtentLayout::ExtentLayout;
};

// Any stride for each dimension.
struct LayoutStride {
  using array_layout = LayoutStride;  // Marks the type as a layout.
  // A View with this layout needs an object of it, and not a list of extents.
  static constexpr bool is_extent_constructible = false;

  std::size_t dimension[impl::max_rank];  // The extent of each dimension. One that was left out has all bits set.
  std::size_t stride[impl::max_rank];     // How many elements apart neighbours are, in each dimension.

  // Takes the extent and then the stride of each dimension.
  WEFT_FUNCTION explicit constexpr LayoutStride(
      std::size_t n0 = impl::unspecified, std::size_t s0 = 0, std::size_t n1 = impl::unspecified, std::size_t s1 = 0,
      std::size_t n2 = impl::unspecified, std::size_t s2 = 0, std::size_t n3 = impl::unspecified, std::size_t s3 = 0,
      std::size_t n4 = impl::unspecified, std::size_t s4 = 0, std::size_t n5 = impl::unspecified, std::size_t s5 = 0,
      std::size_t n6 = impl::unspecified, std::size_t s6 = 0, std::size_t n7 = impl::unspecified, std::size_t s7 = 0)
      : dimension{n0, n1, n2, n3, n4, n5, n6, n7}, stride{s0, s1, s2, s3, s4, s5, s6, s7} {}

  // A layout with no gaps in which dimension `order[0]` is the fastest, `order[1]` the next, and so on.
  template <class Order, class Extent>
  WEFT_FUNCTION static constexpr LayoutStride order_dimensions(int rank, const Order* order, const Extent* extents) {
    LayoutStride layout;
    std::size_t next = 1;
    for (int k = 0; k < rank; ++k) {
      layout.dimension[order[k]] = static_cast<std::size_t>(extents[order[k]]);
      layout.stride[order[k]] = next;
      next *= layout.dimension[order[k]];
    }
    return layout;
  }

  // Compares the extents and the strides.
  WEFT_FUNCTION friend constexpr bool operator==(const LayoutStride& a, const LayoutStride& b) {
    for (int d = 0; d < impl::max_rank; ++d)
      if (a.dimension[d] != b.dimension[d] || a.stride[d] != b.stride[d]) return false;
    return true;
  }
};

namespace impl {

template <class T>
concept BuiltInLayout =
    std::is_same_v<T, LayoutLeft> || std::is_same_v<T, LayoutRight> || std::is_same_v<T, LayoutStride>;

}  // namespace impl
}  // namespace weft
