// Views of part of a View.
#pragma once

#include <utility>
#include <weft/View/Indexing/Slice.hpp>
#include <weft/View/View.hpp>

namespace weft {
namespace impl {

template <class Source, class... Slices, int... D>
WEFT_FORCEINLINE_FUNCTION auto slice(const Source& view, std::integer_sequence<int, D...>, const Slices&... slices) {
  using Layout = typename Source::array_layout;
  using Cut =
      Slicer<std::conditional_t<BuiltInLayout<Layout>, Layout, LayoutStride>, typename Source::impl_extents, Slices...>;
  using Result =
      View<data_type_t<typename Source::value_type, typename Cut::extents>, typename Cut::layout,
           typename Source::device_type, MemoryTraits<Source::memory_traits::impl_value & ~unsigned{Aligned}>>;
  const auto& from = view.impl_mapping();
  const Interval intervals[] = {interval_of(slices, from.extent(D))..., {0, 0}};
  check_slices(view.impl_owner(), from, intervals, sizeof...(D));
  return Result(view.impl_owner(), view.data() + from.offset(intervals[D].first...), Cut::mapping(from, intervals));
}

}  // namespace impl

// A View of part of `view`, sharing its elements. There is a slice for each dimension: an index, which drops the
// dimension; a pair [first, second); or `ALL`. The layout becomes `LayoutStride` where the original cannot express the
// result. Slices are checked only with `WEFT_ENABLE_BOUNDS_CHECK`.
template <class DataType, class... Properties, class... Slices>
WEFT_FORCEINLINE_FUNCTION auto subview(const View<DataType, Properties...>& view, Slices... slices) {
  constexpr bool valid = sizeof...(Slices) == ViewTraits<DataType, Properties...>::rank && (impl::Slice<Slices> && ...);
  static_assert(valid,
                "weft::subview: give one slice per dimension, each an index, a pair of indices or ALL, where an index "
                "is an integer");
  if constexpr (valid) return impl::slice(view, std::make_integer_sequence<int, sizeof...(Slices)>(), slices...);
  else return view;
}

// The type that `subview` gives for a View and slices of these types.
template <class Source, class... Slices>
using Subview = std::remove_cvref_t<decltype(subview(std::declval<Source>(), std::declval<Slices>()...))>;

}  // namespace weft
