// The mappings from an `mdspan`'s indices to offsets, which are worked out in the extents' index type.
#pragma once

#include <array>
#include <weft/Mdspan/MdspanExtents.hpp>

namespace weft {

namespace impl {

template <class Layout>
inline constexpr bool is_ordered_layout = false;
template <bool Left, bool Padded, std::size_t Padding>
inline constexpr bool is_ordered_layout<OrderedLayout<Left, Padded, Padding>> = true;

template <class M>
concept OrderedMapping = is_ordered_layout<typename M::layout_type> && M::is_always_strided();
template <class M>
concept StrideMapping = std::is_same_v<typename M::layout_type, layout_stride> && M::is_always_strided();
template <class M>
concept StandardMapping = OrderedMapping<M> || StrideMapping<M>;

// Any mapping, a program's own included, that has strides.
template <class M>
concept StridedMapping =
    M::is_always_strided() && M::is_always_unique() && requires(const M& m) { m.required_span_size(); };

template <class M>
using dimensions_of = std::make_index_sequence<M::extents_type::rank()>;

template <class M, std::size_t... D>
WEFT_FUNCTION constexpr auto strides_of([[maybe_unused]] const M& m, std::index_sequence<D...>) {
  return std::array<typename M::index_type, sizeof...(D)>{m.stride(D)...};
}

template <class M, std::size_t... D>
WEFT_FUNCTION constexpr typename M::index_type span_of(const M& m, std::index_sequence<D...>) {
  return ((m.extents().extent(D) == 0) || ...) ? 0 : m((m.extents().extent(D) - 1)...) + 1;
}

template <class A, class B, std::size_t... D>
WEFT_FUNCTION constexpr bool same_mapping(const A& a, const B& b, std::index_sequence<D...>) {
  return a.extents() == b.extents() && (std::cmp_equal(+a.stride(D), +b.stride(D)) && ...);
}

// Fails unless `to` finds every element where `from` does.
template <class To, class From, std::size_t... D>
WEFT_FUNCTION constexpr void check_strides(const To& to, [[maybe_unused]] const From& from, std::index_sequence<D...>) {
  if (to.extents().impl_product() != 0 &&
      !((to.extents().extent(D) == 1 || std::cmp_equal(+to.stride(D), +from.stride(D))) && ...))
    WEFT_IMPL_FAIL(throw_bad_mdspan_strides({static_cast<std::size_t>(to.extents().extent(D))...},
                                            {static_cast<std::size_t>(from.stride(D))...},
                                            {static_cast<std::size_t>(to.stride(D))...}),
                   "weft: an mdspan was converted to a layout with other strides\n");
}

template <class T>
WEFT_FUNCTION constexpr T padded_to(T extent, T padding) {
  return padding == 0 ? extent : round_up(extent, padding);
}

template <bool Left, std::size_t Padding, class Extents>
inline constexpr std::size_t fixed_pitch =
    Padding == dynamic_extent || Extents::static_extent(Left ? 0 : Extents::impl_rank - 1) == dynamic_extent
        ? dynamic_extent
        : padded_to(Extents::static_extent(Left ? 0 : Extents::impl_rank - 1), Padding);

// The mapping of `layout_left`, `layout_right` and their padded forms.
template <bool Left, bool Padded, std::size_t Padding>
template <class Extents>
class OrderedLayout<Left, Padded, Padding>::mapping
    : MaybeEmptyArray<typename Extents::index_type,
                      Padded && 1 < Extents::impl_rank && fixed_pitch<Left, Padding, Extents> == dynamic_extent,
                      OrderedLayout> {
  // The base holds the pitch, unless the type fixes that.
  static constexpr std::size_t rank = Extents::impl_rank;

 public:
  // The template argument.
  using extents_type = Extents;
  // As in the extents.
  using index_type = typename Extents::index_type;
  using size_type = typename Extents::size_type;
  using rank_type = typename Extents::rank_type;
  // The layout that has this mapping.
  using layout_type = OrderedLayout;
  // The `Padding` of a padded layout, and otherwise 0.
  static constexpr std::size_t padding_value = Padding;

  static constexpr bool impl_is_left = Left;
  static constexpr bool impl_is_padded = Padded && rank > 1;
  // The dimension that is `k` places from the contiguous one.
  WEFT_FUNCTION static constexpr rank_type impl_dimension(rank_type k) { return Left ? k : rank - 1 - k; }
  // The stride of the dimension next to the contiguous one, if the type fixes it.
  static constexpr std::size_t impl_fixed_pitch = fixed_pitch<Left, Padding, Extents>;

  // Maps default-constructed extents.
  WEFT_FUNCTION constexpr mapping() noexcept : mapping(Extents()) {}

  // Maps these extents, with the padding that the type fixes, if any.
  WEFT_FORCEINLINE_FUNCTION constexpr mapping(const Extents& sizes) noexcept : extents_(sizes) {
    pad(Padding == dynamic_extent ? 0 : static_cast<index_type>(Padding));
  }

  // For a padded layout: rounds the contiguous extent up to a multiple of `padding`. Throws if that is negative, or not
  // the one that the type fixes.
  template <IndexFor<index_type> Given>
    requires Padded
  WEFT_FUNCTION constexpr mapping(const Extents& sizes, Given padding) : extents_(sizes) {
    const auto given = static_cast<std::ptrdiff_t>(wide_index<index_type>(padding));
    if (Padding == dynamic_extent ? given < 0 : given != static_cast<std::ptrdiff_t>(Padding))
      WEFT_IMPL_FAIL(throw_bad_mdspan_padding(given, Padding), "weft: a padded layout was given a bad padding\n");
    pad(static_cast<index_type>(given));
  }

  // Converts from a mapping of the same order, or of either order up to rank 1. It is explicit if the extents or the
  // fixed padding might not fit, and throws if this type cannot express the strides.
  template <OrderedMapping Other>
    requires(std::is_constructible_v<Extents, typename Other::extents_type> &&
             (Other::impl_is_left == Left || rank <= 1))
  WEFT_FUNCTION explicit(!std::is_convertible_v<typename Other::extents_type, Extents> ||
                         (impl_is_padded && Other::impl_is_padded && Padding != dynamic_extent &&
                          Padding != Other::padding_value)) constexpr mapping(const Other& other)
      : extents_(other.extents()) {
    if constexpr (impl_is_padded || Other::impl_is_padded) take_strides(other);
  }

  // Converts from a mapping of `layout_stride`, explicitly above rank 0. Throws if this type cannot express the
  // strides.
  template <StrideMapping Other>
    requires std::is_constructible_v<Extents, typename Other::extents_type>
  WEFT_FUNCTION explicit(rank > 0) constexpr mapping(const Other& other) : extents_(other.extents()) {
    take_strides(other);
  }

  // Internal: trusts its arguments.
  WEFT_FORCEINLINE_FUNCTION constexpr mapping(Unchecked, const Extents& sizes,
                                              [[maybe_unused]] const std::array<index_type, rank>& steps)
      : extents_(sizes) {
    if constexpr (stores_pitch) this->impl_stored[0] = steps[impl_dimension(1)];
  }

  // The offset of the element at these indices, which it does not check.
  template <IndexFor<index_type>... Indices>
    requires(sizeof...(Indices) == rank)
  WEFT_FORCEINLINE_FUNCTION constexpr index_type operator()(Indices... indices) const noexcept {
    if constexpr (rank <= 1) {
      return (index_type{0} + ... + static_cast<index_type>(indices));
    } else {
      const index_type index[] = {static_cast<index_type>(indices)...};
      return index[impl_dimension(0)] + pitch() * row(index, std::make_index_sequence<rank - 1>());
    }
  }

  // How many elements apart neighbours in dimension `d` are.
  WEFT_FORCEINLINE_FUNCTION constexpr index_type stride(rank_type d) const noexcept {
    if (d == impl_dimension(0)) return 1;
    return pitch() * (Left ? extents_.impl_product(1, d) : extents_.impl_product(d + 1, rank - 1));
  }

  // clang-format off
  // The extents that it maps.
  WEFT_FUNCTION constexpr const Extents& extents() const noexcept { return extents_; }
  // A `std::array` of every dimension's stride.
  WEFT_FUNCTION constexpr auto strides() const noexcept { return strides_of(*this, dimensions_of<mapping>()); }
  // One more than the largest offset, or 0 if there are no elements.
  WEFT_FUNCTION constexpr index_type required_span_size() const noexcept {
    return impl_is_padded ? span_of(*this, dimensions_of<mapping>()) : extents_.impl_product();
  }
  // True: no two indices share an offset, and offsets are sums of strides.
  WEFT_FUNCTION static constexpr bool is_always_unique() noexcept { return true; }
  WEFT_FUNCTION static constexpr bool is_always_strided() noexcept { return true; }
  // Whether the type alone shows that there are no gaps.
  WEFT_FUNCTION static constexpr bool is_always_exhaustive() noexcept {
    return !impl_is_padded || (!stores_pitch && impl_fixed_pitch == Extents::static_extent(impl_dimension(0)));
  }
  // As `is_always_unique` or `is_always_strided`.
  WEFT_FUNCTION static constexpr bool is_unique() noexcept { return true; }
  WEFT_FUNCTION static constexpr bool is_strided() noexcept { return true; }
  // Whether there are no gaps between the elements.
  WEFT_FUNCTION static constexpr bool is_exhaustive() noexcept requires(!Padded) { return true; }
  WEFT_FUNCTION constexpr bool is_exhaustive() const noexcept requires Padded {
    return !impl_is_padded || pitch() == extents_.extent(impl_dimension(0));
  }
  // clang-format on

 private:
  static constexpr bool stores_pitch = impl_is_padded && impl_fixed_pitch == dynamic_extent;

  WEFT_FORCEINLINE_FUNCTION constexpr index_type pitch() const {
    if constexpr (stores_pitch) return this->impl_stored[0];
    else if constexpr (impl_is_padded) return static_cast<index_type>(impl_fixed_pitch);
    else return extents_.extent(impl_dimension(0));
  }

  WEFT_FORCEINLINE_FUNCTION constexpr void pad([[maybe_unused]] index_type padding) {
    if constexpr (stores_pitch) this->impl_stored[0] = padded_to(extents_.extent(impl_dimension(0)), padding);
  }

  template <class Other>
  WEFT_FUNCTION constexpr void take_strides(const Other& other) {
    if constexpr (stores_pitch && Padding == dynamic_extent) {
      // The stride of an extent of 1 means nothing, so the pitch is the first that does.
      pad(0);
      for (rank_type k = rank - 1; k > 0; --k)
        if (extents_.extent(impl_dimension(k)) > 1 || (OrderedMapping<Other> && k == 1))
          this->impl_stored[0] = static_cast<index_type>(other.stride(impl_dimension(k)));
    } else {
      pad(static_cast<index_type>(Padding));
    }
    check_strides(*this, other, dimensions_of<mapping>());
  }

  // Horner's rule, from the slowest dimension to the one next to the contiguous one.
  template <std::size_t... K>
  WEFT_FORCEINLINE_FUNCTION constexpr index_type row(const index_type* index, std::index_sequence<K...>) const {
    index_type sum = 0;
    ((sum = sum * extents_.extent(impl_dimension(rank - 1 - K)) + index[impl_dimension(rank - 1 - K)]), ...);
    return sum;
  }

  Extents extents_;
};

}  // namespace impl

// The mapping of `layout_stride`.
template <class Extents>
class layout_stride::mapping : impl::MaybeEmptyArray<typename Extents::index_type, Extents::impl_rank, layout_stride> {
  // The base holds the strides.
  static constexpr std::size_t rank = Extents::impl_rank;
  using Dimensions = std::make_index_sequence<rank>;

 public:
  // The template argument.
  using extents_type = Extents;
  // As in the extents.
  using index_type = typename Extents::index_type;
  using size_type = typename Extents::size_type;
  using rank_type = typename Extents::rank_type;
  // The layout that has this mapping.
  using layout_type = layout_stride;

  // Maps default-constructed extents, with the strides of `layout_right`.
  WEFT_FUNCTION constexpr mapping() noexcept : mapping(layout_right::mapping<Extents>()) {}

  // Takes the extents, and an array or a span of strides. It does not check that elements are apart.
  template <impl::IndexList<index_type> List = std::array<index_type, Extents::rank()>>
    requires(impl::list_length<List> == Extents::rank())
  WEFT_FORCEINLINE_FUNCTION constexpr mapping(const Extents& sizes, [[maybe_unused]] const List& steps) noexcept
      : extents_(sizes) {
    if constexpr (rank > 0)
      for (rank_type d = 0; d < rank; ++d) this->impl_stored[d] = static_cast<index_type>(steps[d]);
  }

  // Takes the extents and strides of any mapping that has strides. It is explicit for a program's own mapping, or if
  // the extents might not fit.
  template <impl::StridedMapping Other>
    requires std::is_constructible_v<Extents, typename Other::extents_type>
  WEFT_FUNCTION explicit(!std::is_convertible_v<typename Other::extents_type, Extents> ||
                         !impl::StandardMapping<Other>) constexpr mapping(const Other& other)
      : mapping(Extents(other.extents()), impl::strides_of(other, Dimensions())) {}

  // Internal: the form that the other layouts have for slices.
  WEFT_FORCEINLINE_FUNCTION constexpr mapping(impl::Unchecked, const Extents& sizes,
                                              const std::array<index_type, rank>& steps)
      : mapping(sizes, steps) {}

  // The offset of the element at these indices, which it does not check.
  template <impl::IndexFor<index_type>... Indices>
    requires(sizeof...(Indices) == rank)
  WEFT_FORCEINLINE_FUNCTION constexpr index_type operator()(Indices... indices) const noexcept {
    index_type sum = 0;
    [[maybe_unused]] rank_type d = 0;
    ((sum += static_cast<index_type>(indices) * stride(d++)), ...);
    return sum;
  }

  // How many elements apart neighbours in dimension `d` are.
  WEFT_FORCEINLINE_FUNCTION constexpr index_type stride([[maybe_unused]] rank_type d) const noexcept {
    if constexpr (rank > 0) return this->impl_stored[d];
    else return 0;
  }

  // The extents that it maps.
  WEFT_FUNCTION constexpr const Extents& extents() const noexcept { return extents_; }
  // A `std::array` of every dimension's stride.
  WEFT_FUNCTION constexpr auto strides() const noexcept { return impl::strides_of(*this, Dimensions()); }
  // One more than the largest offset, or 0 if there are no elements.
  WEFT_FUNCTION constexpr index_type required_span_size() const noexcept { return impl::span_of(*this, Dimensions()); }
  // True: offsets are sums of strides, and the strides must keep elements apart.
  WEFT_FUNCTION static constexpr bool is_always_unique() noexcept { return true; }
  WEFT_FUNCTION static constexpr bool is_always_strided() noexcept { return true; }
  // False: strides may leave gaps.
  WEFT_FUNCTION static constexpr bool is_always_exhaustive() noexcept { return false; }
  // As `is_always_unique` or `is_always_strided`.
  WEFT_FUNCTION static constexpr bool is_unique() noexcept { return true; }
  WEFT_FUNCTION static constexpr bool is_strided() noexcept { return true; }
  // Whether there are no gaps between the elements.
  WEFT_FUNCTION constexpr bool is_exhaustive() const noexcept {
    return required_span_size() == extents_.impl_product();
  }

 private:
  Extents extents_;
};

// Whether two mappings of Weft's layouts, of one rank, have the same extents and strides.
template <impl::StandardMapping A, impl::StandardMapping B>
  requires(A::extents_type::rank() == B::extents_type::rank())
WEFT_FUNCTION constexpr bool operator==(const A& a, const B& b) noexcept {
  return impl::same_mapping(a, b, impl::dimensions_of<A>());
}

// The same, for a mapping of `layout_stride` and a program's own, which must also start at offset 0.
template <impl::StrideMapping A, impl::StridedMapping B>
  requires(!impl::StandardMapping<B> && A::extents_type::rank() == B::extents_type::rank())
WEFT_FUNCTION constexpr bool operator==(const A& a, const B& b) noexcept {
  return impl::same_mapping(a, b, impl::dimensions_of<A>()) &&
         impl::span_of(b, impl::dimensions_of<B>()) == static_cast<typename B::index_type>(a.required_span_size());
}

}  // namespace weft
