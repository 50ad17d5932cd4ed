// The slices of `submdspan`, and the extents, layout and offset that they give.
#pragma once

#include <weft/Mdspan/MdspanLayouts.hpp>
#include <weft/View/Indexing/Slice.hpp>

namespace weft {

// The type of `full_extent`.
using full_extent_t = ALL_t;
#if defined(__CUDACC__) && defined(WEFT_IMPL_DEVICE_PASS)  // as for ALL
static WEFT_IMPL_DEVICE constexpr full_extent_t full_extent{};
#else
// The slice that keeps a whole dimension. It is the same as `ALL`.
inline constexpr full_extent_t full_extent{};
#endif

// The slice of every `stride`th index of [offset, offset + extent).
template <class Offset, class Extent, class Stride>
struct strided_slice {
  // The type of that member: an integer, or a `std::integral_constant` that fixes it.
  using offset_type = Offset;
  using extent_type = Extent;
  using stride_type = Stride;

  Offset offset{};  // The first index.
  Extent extent{};  // The length of the range, before the stride is applied.
  Stride stride{};  // The step between the indices that are kept.
};

// What `submdspan_mapping` returns.
template <class Mapping>
struct submdspan_mapping_result {
  Mapping mapping{};     // The mapping of the part.
  std::size_t offset{};  // Where the part starts in the whole.
};

namespace impl {

template <std::size_t N>
using Constant = std::integral_constant<std::size_t, N>;

// Any slice of dimension D as a strided_slice, keeping what is known at compile time.
template <std::size_t D, class Extents, class S>
WEFT_FORCEINLINE_FUNCTION constexpr auto as_strided([[maybe_unused]] const Extents& sizes,
                                                    [[maybe_unused]] const S& slice) {
  using Integer = typename Extents::index_type;
  if constexpr (IndexFor<S, Integer>) {
    check_indices<S>();
    return strided_slice<Integer, Constant<1>, Constant<1>>{static_cast<Integer>(slice)};
  } else if constexpr (IndexFor<S, full_extent_t> && Extents::static_extent(D) == dynamic_extent) {
    return strided_slice<Constant<0>, Integer, Constant<1>>{{}, sizes.extent(D)};
  } else if constexpr (IndexFor<S, full_extent_t>) {
    return strided_slice<Constant<0>, Constant<Extents::static_extent(D)>, Constant<1>>{};
  } else if constexpr (requires { typename S::stride_type; }) {
    check_indices<typename S::offset_type, typename S::extent_type, typename S::stride_type>();
    return slice;
  } else {
    const auto [first, last] = slice;
    check_indices<std::remove_cvref_t<decltype(first)>, std::remove_cvref_t<decltype(last)>>();
    constexpr std::size_t from = constant_or_dynamic<std::remove_cvref_t<decltype(first)>>;
    constexpr std::size_t to = constant_or_dynamic<std::remove_cvref_t<decltype(last)>>;
    if constexpr (from != dynamic_extent && to != dynamic_extent)
      return strided_slice<Constant<from>, Constant<to - from>, Constant<1>>{};
    else
      return strided_slice<Integer, Integer, Constant<1>>{
          static_cast<Integer>(first), static_cast<Integer>(static_cast<Integer>(last) - static_cast<Integer>(first))};
  }
}

template <class T>
WEFT_FORCEINLINE_FUNCTION constexpr T steps_in(T length, T step) {
  return length == 0 || step == 1 ? length : 1 + (length - 1) / step;
}

template <class Extents, class Dimensions, class... Slices>
class MdspanSlicer;

template <class Extents, std::size_t... D, class... Slices>
class MdspanSlicer<Extents, std::index_sequence<D...>, Slices...> {
  using Integer = typename Extents::index_type;
  static constexpr std::size_t rank = sizeof...(D);
  static constexpr std::size_t kept = (0 + ... + std::size_t{!IndexFor<Slices, Integer>});

  template <std::size_t Dimension, class S>
  using Strided = decltype(as_strided<Dimension>(std::declval<Extents>(), std::declval<S>()));

  // The dimension that the result's dimension `k` comes from.
  static constexpr std::size_t find_source(std::size_t k) {
    const bool is_kept[] = {!IndexFor<Slices, Integer>..., true};
    std::size_t d = 0;
    while (!is_kept[d] || k-- > 0) ++d;
    return d;
  }
  template <std::size_t K>
  static constexpr std::size_t source = find_source(K);

  static constexpr std::size_t fixed_extent(std::size_t d) {
    const std::size_t length[] = {constant_or_dynamic<typename Strided<D, Slices>::extent_type>..., 0};
    const std::size_t step[] = {constant_or_dynamic<typename Strided<D, Slices>::stride_type>..., 0};
    const bool is_fixed = length[d] == 0 || (length[d] != dynamic_extent && step[d] != dynamic_extent);
    return is_fixed ? steps_in(length[d], step[d]) : dynamic_extent;
  }
  template <std::size_t... K>
  static extents<Integer, fixed_extent(find_source(K))...> extents_of(std::index_sequence<K...>);

  struct Plan {
    bool is_ordered = true, is_padded = false;
    std::size_t pitch = 0;
  };

  // The result keeps the order of `M` if it keeps the contiguous dimension, and its other dimensions are neighbours,
  // all but the slowest of them whole. It is padded unless the contiguous one is such a neighbour too.
  template <class M>
  static constexpr Plan plan_layout() {
    const bool is_whole[] = {IndexFor<Slices, full_extent_t>..., false};
    const bool is_unit[] = {constant_or_dynamic<typename Strided<D, Slices>::stride_type> == 1 ..., false};
    std::size_t from[kept + 2] = {}, place[kept + 2] = {};  // both counted from the contiguous dimension
    Plan plan;
    for (std::size_t k = 0; k != kept; ++k) {
      from[k] = find_source(M::impl_is_left ? k : kept - 1 - k);
      place[k] = M::impl_dimension(from[k]);
      plan.is_ordered &= is_unit[from[k]] &&
                         (k == 0 ? place[k] == 0 : k == 1 || (is_whole[from[k - 1]] && place[k] == place[k - 1] + 1));
      if (k != 1) continue;
      plan.is_padded = M::impl_is_padded || place[1] != 1 || !is_whole[from[0]];
      plan.pitch = M::impl_fixed_pitch;
      for (std::size_t p = 1; p < place[1] && plan.pitch != dynamic_extent; ++p) {
        const std::size_t skipped = Extents::static_extent(M::impl_dimension(p));
        plan.pitch = skipped == dynamic_extent ? dynamic_extent : plan.pitch * skipped;
      }
    }
    return plan;
  }

  template <class M>
  struct LayoutOf : std::type_identity<layout_stride> {};
  template <OrderedMapping M>
  struct LayoutOf<M> {
    static constexpr Plan plan = plan_layout<M>();
    using type = std::conditional_t<plan.is_ordered,
                                    OrderedLayout<M::impl_is_left, plan.is_padded, plan.is_padded ? plan.pitch : 0>,
                                    layout_stride>;
  };

 public:
  using Kept = std::make_index_sequence<kept>;
  using SubExtents = decltype(extents_of(Kept()));
  template <class M>
  using SubMapping = typename LayoutOf<M>::type::template mapping<SubExtents>;

  WEFT_FORCEINLINE_FUNCTION explicit constexpr MdspanSlicer([[maybe_unused]] const Extents& sizes,
                                                            const Slices&... slices) {
    (take(D, as_strided<D>(sizes, slices), sizes.extent(D)), ...);
  }

  template <std::size_t... K>
  WEFT_FORCEINLINE_FUNCTION constexpr SubExtents sub_extents(std::index_sequence<K...>) const {
    return SubExtents(Unchecked(), count_[source<K>]...);
  }

  template <class M, std::size_t... K>
  WEFT_FORCEINLINE_FUNCTION constexpr submdspan_mapping_result<SubMapping<M>> sub_mapping(
      const M& from, std::index_sequence<K...>) const {
    // An empty slice may start at the very end, where its first element would be far outside.
    const bool starts_outside = ((first_[source<K>] == from.extents().extent(source<K>)) || ...);
    return {SubMapping<M>(Unchecked(), sub_extents(Kept()),
                          {static_cast<Integer>(from.stride(source<K>) * step_[source<K>])...}),
            static_cast<std::size_t>(starts_outside ? from.required_span_size() : from(first_[D]...))};
  }

 private:
  template <class S>
  WEFT_FORCEINLINE_FUNCTION constexpr void take(std::size_t d, const S& slice, [[maybe_unused]] Integer extent) {
    const auto length = static_cast<Integer>(slice.extent), step = static_cast<Integer>(slice.stride);
#ifdef WEFT_ENABLE_BOUNDS_CHECK
    const std::size_t start = wide_index<Integer>(slice.offset), whole = wide_index<Integer>(extent);
    if (start > whole || wide_index<Integer>(slice.extent) > whole - start || (length != 0 && step < 1))
      WEFT_IMPL_FAIL(throw_bad_mdspan_slice(d, start, length, step, whole),
                     "weft: a submdspan reaches outside dimension %d\n", static_cast<int>(d));
#endif
    first_[d] = static_cast<Integer>(slice.offset);
    count_[d] = steps_in(length, step);
    step_[d] = step == 1 || step >= length ? 1 : step;
  }

  Integer first_[rank + 1] = {}, count_[rank + 1] = {}, step_[rank + 1] = {};
};

template <class Extents, class... Slices>
using slicer_t = MdspanSlicer<Extents, std::index_sequence_for<Slices...>, Slices...>;

}  // namespace impl

// The extents that `submdspan` gives for these slices, one for each dimension.
template <class Integer, std::size_t... Fixed, class... Slices>
  requires(sizeof...(Slices) == sizeof...(Fixed))
WEFT_FUNCTION constexpr auto submdspan_extents(const extents<Integer, Fixed...>& sizes, Slices... slices) {
  using Slicer = impl::slicer_t<extents<Integer, Fixed...>, Slices...>;
  return Slicer(sizes, slices...).sub_extents(typename Slicer::Kept());
}

// The mapping and the offset that `submdspan` gives for these slices. It is found by argument-dependent lookup, so a
// program's own layout can have one too.
template <impl::StandardMapping Mapping, class... Slices>
  requires(sizeof...(Slices) == Mapping::extents_type::rank())
WEFT_FORCEINLINE_FUNCTION constexpr auto submdspan_mapping(const Mapping& from, Slices... slices) {
  using Slicer = impl::slicer_t<typename Mapping::extents_type, Slices...>;
  if constexpr (sizeof...(Slices) == 0) return submdspan_mapping_result<Mapping>{from, 0};
  else return Slicer(from.extents(), slices...).sub_mapping(from, typename Slicer::Kept());
}

}  // namespace weft
