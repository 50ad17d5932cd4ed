// ViewOffset, Kokkos' map from indices to offsets. That of a built-in layout is made from Weft's mapping; one that a
// program specialises for its own layout becomes that layout's mapping.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <impl/Kokkos_ViewDimension.hpp>
#include <type_traits>
#include <weft/View/View.hpp>

// The members dimension_0() to dimension_7(), for a class that has extent(d).
#define WEFT_IMPL_NUMBERED_DIMENSIONS                                           \
  WEFT_FUNCTION constexpr std::size_t dimension_0() const { return extent(0); } \
  WEFT_FUNCTION constexpr std::size_t dimension_1() const { return extent(1); } \
  WEFT_FUNCTION constexpr std::size_t dimension_2() const { return extent(2); } \
  WEFT_FUNCTION constexpr std::size_t dimension_3() const { return extent(3); } \
  WEFT_FUNCTION constexpr std::size_t dimension_4() const { return extent(4); } \
  WEFT_FUNCTION constexpr std::size_t dimension_5() const { return extent(5); } \
  WEFT_FUNCTION constexpr std::size_t dimension_6() const { return extent(6); } \
  WEFT_FUNCTION constexpr std::size_t dimension_7() const { return extent(7); }

namespace Kokkos::Impl {

struct WeftStrides {
  std::size_t S0, S1, S2, S3, S4, S5, S6, S7;
};

// Programs change `m_dim` and `m_stride`, so everything is worked out from those.
template <class Dimension, class Layout, class Enable = void>
struct ViewOffset {
 private:
  using Mapping = weft::impl::Mapping<Layout, typename Dimension::impl_extents>;
  static constexpr int rank = Dimension::rank;
  static constexpr bool is_strided = std::is_same_v<Layout, weft::LayoutStride>;
  static constexpr bool is_left = std::is_same_v<Layout, weft::LayoutLeft>;

 public:
  using impl_unspecialised = void;
  using is_mapping_plugin = std::true_type;
  using is_regular = std::true_type;
  using size_type = std::size_t;
  using dimension_type = Dimension;
  using array_layout = Layout;

  dimension_type m_dim;
  // LayoutLeft's second stride, LayoutRight's first, or all of LayoutStride's.
  std::conditional_t<is_strided, WeftStrides, std::size_t> m_stride{};

  constexpr ViewOffset() = default;

  template <unsigned ElementBytes>
  WEFT_FUNCTION constexpr ViewOffset(std::integral_constant<unsigned, ElementBytes>, const Layout& layout)
      : ViewOffset(Mapping(layout)) {
    static_assert(weft::impl::BuiltInLayout<Layout>,
                  "Kokkos::View: impl_map() needs a specialisation of Impl::ViewOffset for the layout");
  }

  WEFT_FORCEINLINE_FUNCTION explicit constexpr ViewOffset(const Mapping& from)
      : m_dim(from.extent(0), from.extent(1), from.extent(2), from.extent(3), from.extent(4), from.extent(5),
              from.extent(6), from.extent(7)) {
    if constexpr (is_strided)
      m_stride = {from.stride(0), from.stride(1), from.stride(2), from.stride(3),
                  from.stride(4), from.stride(5), from.stride(6), from.stride(7)};
    else m_stride = from.stride(is_left ? 1 : 0);
    if constexpr (!is_strided && !is_left && rank > 2) padding_ = from.stride(rank - 2) - from.extent(rank - 1);
  }

  WEFT_FORCEINLINE_FUNCTION constexpr Mapping impl_mapping() const {
    weft::impl::Shape shape{rank, {m_dim.N0, m_dim.N1, m_dim.N2, m_dim.N3, m_dim.N4, m_dim.N5, m_dim.N6, m_dim.N7}};
    if constexpr (is_strided) {
      const std::size_t all[] = {m_stride.S0, m_stride.S1, m_stride.S2, m_stride.S3,
                                 m_stride.S4, m_stride.S5, m_stride.S6, m_stride.S7};
      for (int d = 0; d < rank; ++d) shape.stride[d] = all[d];
    } else {
      if constexpr (!is_left && rank > 2) shape.stride[rank - 2] = shape.extent[rank - 1] + padding_;
      shape.stride[is_left ? 1 : 0] = m_stride;
    }
    return Mapping(shape);
  }

  template <class... Indices>
  WEFT_FORCEINLINE_FUNCTION constexpr size_type operator()(const Indices&... indices) const {
    return impl_mapping().offset(indices...);
  }

  WEFT_FUNCTION constexpr Layout layout() const { return impl_mapping().layout(); }
  WEFT_FUNCTION constexpr size_type size() const { return impl_mapping().size(); }
  WEFT_FUNCTION constexpr size_type span() const { return impl_mapping().span(); }
  WEFT_FUNCTION constexpr bool span_is_contiguous() const { return span() == size(); }
  WEFT_IMPL_NUMBERED_DIMENSIONS
  WEFT_IMPL_NUMBERED_STRIDES

 private:
  WEFT_FUNCTION constexpr size_type extent(int d) const { return m_dim.extent(d); }
  WEFT_FUNCTION constexpr size_type stride(int d) const { return impl_mapping().stride(d); }

  std::size_t padding_ = 0;  // of LayoutRight's last extent
};

template <class Offset>
concept WeftUnspecialised = requires { typename Offset::impl_unspecialised; };

template <class Offset>
class WeftOffsetAsMapping {
 public:
  constexpr WeftOffsetAsMapping() = default;
  // The constant is the size of element to pad for; 0 asks for no padding.
  WEFT_FUNCTION explicit constexpr WeftOffsetAsMapping(const typename Offset::array_layout& layout)
      : offset_(std::integral_constant<unsigned, 0>(), layout) {}

  template <class... Indices>
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t operator()(Indices... indices) const {
    if constexpr (sizeof...(Indices) == 0) return 0;
    else return offset_(indices...);
  }

  WEFT_FUNCTION constexpr std::size_t span() const { return offset_.span(); }
  WEFT_FUNCTION constexpr auto layout() const { return offset_.layout(); }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t stride(int d) const
    requires Offset::is_regular::value
  {
    switch (d) {
      case 0: return offset_.stride_0();
      case 1: return offset_.stride_1();
      case 2: return offset_.stride_2();
      case 3: return offset_.stride_3();
      case 4: return offset_.stride_4();
      case 5: return offset_.stride_5();
      case 6: return offset_.stride_6();
      default: return offset_.stride_7();
    }
  }

 private:
  Offset offset_{};
};

}  // namespace Kokkos::Impl

template <class Layout, std::size_t... Fixed>
  requires(
      !weft::impl::HasOwnMapping<Layout> &&
      !Kokkos::Impl::WeftUnspecialised<Kokkos::Impl::ViewOffset<Kokkos::Impl::ViewDimension<Fixed...>, Layout, void>>)
struct weft::impl::OwnMapping<Layout, weft::impl::Extents<Fixed...>> {
  using type =
      Kokkos::Impl::WeftOffsetAsMapping<Kokkos::Impl::ViewOffset<Kokkos::Impl::ViewDimension<Fixed...>, Layout, void>>;
};

#include <weft/Base/RestoreMacros.hpp>
