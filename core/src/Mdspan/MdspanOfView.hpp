// Conversions between View and mdspan. Both go by the strides, and fail if the other side cannot express them.
#pragma once

#include <weft/Mdspan/MdspanLayouts.hpp>
#include <weft/View/MdspanForward.hpp>
#include <weft/View/View.hpp>

namespace weft::impl {

template <class Traits, class Mdspan>
struct ViewAndMdspan {
  using Natural = NaturalMdspan<Traits, default_accessor<typename Traits::value_type>>;
  using Dimensions = std::make_index_sequence<Traits::rank>;

  static constexpr bool makes_view =
      BuiltInLayout<typename Traits::array_layout> && std::is_constructible_v<Natural, Mdspan>;
  static constexpr bool makes_mdspan = std::is_constructible_v<Mdspan, Natural>;

  WEFT_FORCEINLINE_FUNCTION static auto view_mapping(const typename Mdspan::mapping_type& from, bool must_agree) {
    const auto mapping =
        Mapping<typename Traits::array_layout, typename Traits::impl_extents>::nearest_to(shape_of(from));
    if (must_agree && !agree(mapping, from, Dimensions()))
      WEFT_IMPL_FAIL(throw_bad_view_of_mdspan(shape_of(from), mapping.shape()),
                     "weft: an mdspan was converted to a View with other extents or strides\n");
    return mapping;
  }

  WEFT_FORCEINLINE_FUNCTION static auto layout_of(const typename Mdspan::mapping_type& from) {
    return view_mapping(from, true).layout();
  }

  template <class AnyView>
  WEFT_FORCEINLINE_FUNCTION static Mdspan to_mdspan(const AnyView& view,
                                                    const typename Mdspan::accessor_type& accessor) {
    return Mdspan(view.data(), mdspan_mapping(view, Dimensions()), accessor);
  }

  template <class AnyView>
  WEFT_FORCEINLINE_FUNCTION static auto extents_of(const AnyView& view) {
    return extents_of(view, Dimensions());
  }

 private:
  template <class AnyView, std::size_t... D>
  WEFT_FORCEINLINE_FUNCTION static auto extents_of([[maybe_unused]] const AnyView& view, std::index_sequence<D...>) {
    return typename Mdspan::extents_type(Unchecked(), view.extent(D)...);
  }

  template <class M>
  WEFT_FORCEINLINE_FUNCTION static Shape shape_of(const M& mapping) {
    Shape shape{Traits::rank};
    for (int d = 0; d < shape.rank; ++d) {
      shape.extent[d] = static_cast<std::size_t>(+mapping.extents().extent(d));
      shape.stride[d] = static_cast<std::size_t>(+mapping.stride(d));
    }
    return shape;
  }

  // Unrolled, so that the compiler drops it wherever one mapping was made from the other's own values.
  template <class OfView, class M, std::size_t... D>
  WEFT_FORCEINLINE_FUNCTION static bool agree([[maybe_unused]] const OfView& a, [[maybe_unused]] const M& b,
                                              std::index_sequence<D...>) {
    return ((a.extent(D) == static_cast<std::size_t>(b.extents().extent(D))) && ...) &&
           ((a.stride(D) == static_cast<std::size_t>(b.stride(D)) || a.extent(D) == 1 || a.size() == 0) && ...);
  }

  template <class AnyView, std::size_t... D>
  WEFT_FORCEINLINE_FUNCTION static auto mdspan_mapping(const AnyView& view, std::index_sequence<D...>) {
    using To = typename Mdspan::mapping_type;
    if constexpr (!StandardMapping<To>) {
      return To(ViewAndMdspan<Traits, Natural>::to_mdspan(view, {}).mapping());
    } else {
      const auto sizes = extents_of(view);
      To mapping(Unchecked(), sizes, {static_cast<typename To::index_type>(view.stride(D))...});
      if constexpr (OrderedMapping<To>)
        if constexpr (To::padding_value != dynamic_extent) mapping = To(sizes);
      constexpr std::size_t largest = std::numeric_limits<typename To::index_type>::max();
      const bool is_too_large = largest < PTRDIFF_MAX && view.span() > largest;
      if (view.is_allocated() && (is_too_large || !agree(view.impl_mapping(), mapping, Dimensions())))
        WEFT_IMPL_FAIL(throw_bad_mdspan_of_view(view.impl_owner().label_for_errors(), view.impl_mapping().shape(),
                                                shape_of(mapping), is_too_large),
                       "weft: the View \"%s\" was converted to an mdspan that cannot describe it\n",
                       view.impl_owner().short_label());
      return mapping;
    }
  }
};

}  // namespace weft::impl
