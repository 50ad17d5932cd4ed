// View<T, extents, layout, Accessor>: a View whose template arguments are those of an mdspan. It has the traits of the
// View that is spelt the other way, and so converts to and from that.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <type_traits>
#include <weft/Core.hpp>
#include <weft/View/Mdspan.hpp>

namespace Kokkos::Experimental {

// Names the memory space and the memory traits of such a View.
template <class T, class MemorySpace = weft::impl::DefaultMemorySpace, class Traits = weft::MemoryTraits<>>
struct Accessor : std::conditional_t<Traits::is_atomic, weft::impl::AtomicAccessor<T>, weft::default_accessor<T>> {
  using memory_space = MemorySpace;
  using impl_traits = Traits;
};

}  // namespace Kokkos::Experimental

namespace weft::impl {

template <class Policy>
struct LayoutOfPolicy {
  static_assert(std::is_same_v<Policy, layout_stride>,
                "Kokkos::View: after extents comes layout_left, layout_right, a padded one of those, or layout_stride");
  using type = LayoutStride;
};
template <bool Left, bool Padded, std::size_t Padding>
struct LayoutOfPolicy<OrderedLayout<Left, Padded, Padding>> {
  static_assert(!Padded || Padding == dynamic_extent, "Kokkos::View: the padding of a layout must be dynamic_extent");
  using type = std::conditional_t<Left, LayoutLeft, LayoutRight>;
};

template <std::size_t... Fixed>
constexpr bool has_dynamic_extents_first() {
  bool is_past_them = false;
  return ((is_past_them = is_past_them || Fixed != dynamic_extent, is_past_them == (Fixed != dynamic_extent)) && ...);
}

template <class T, class Sizes, class Policy = typename NaturalLayout<DefaultExecutionSpace::array_layout>::type,
          class Access = Kokkos::Experimental::Accessor<T>>
struct MdspanStyleTraits;

template <class T, class Integer, std::size_t... Fixed, class Policy, class Access>
struct MdspanStyleTraits<T, extents<Integer, Fixed...>, Policy, Access>
    : ViewTraits<data_type_t<T, Extents<(Fixed == dynamic_extent ? 0 : Fixed)...>>,
                 typename LayoutOfPolicy<Policy>::type, typename Access::memory_space, typename Access::impl_traits> {
  using impl_index_type = Integer;
  using impl_mdspan_extents = extents<Integer, Fixed...>;
  using impl_mdspan_layout = Policy;

  static_assert(has_dynamic_extents_first<Fixed...>() && ((Fixed != 0) && ...),
                "Kokkos::View: extents that are given at run time must come first, and a fixed one must not be 0");
};

}  // namespace weft::impl

template <class T, class Integer, std::size_t... Fixed, class... Rest>
struct weft::ViewTraits<T, weft::extents<Integer, Fixed...>, Rest...>
    : impl::MdspanStyleTraits<T, extents<Integer, Fixed...>, Rest...> {};

#include <weft/Base/RestoreMacros.hpp>
