// A View whose indices start anywhere.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <weft/Containers/Support/ContainerErrors.hpp>
#include <weft/Containers/Support/Subscript.hpp>
#include <weft/Containers/Support/ViewAdaptor.hpp>

namespace weft {
namespace impl {

using SignedIndex = Subscript<std::int64_t>;

// Where a dimension begins that an OffsetView does not have, as in Kokkos.
inline constexpr std::int64_t no_offset = INT64_MAX;

template <class T>
concept SizedList = requires(const T& list) {
  list.size();
  requires std::is_integral_v<std::remove_cvref_t<decltype(*list.begin())>>;
};

// `Count` indices, from a braced list of any integers or from an array.
template <int Count>
struct SignedIndices {
  Array<std::int64_t, Count> values = {};

  constexpr SignedIndices() = default;

  template <Index... Given>
    requires(sizeof...(Given) == Count)
  WEFT_FUNCTION constexpr SignedIndices(Given... given) : values{SignedIndex(given)...} {}

  template <SizedList List>
  WEFT_FUNCTION SignedIndices(const List& list) {
    if (list.size() != Count)
      WEFT_IMPL_FAIL(throw_unequal("OffsetView", {}, "the number of indices in a list", list.size(), Count),
                     "weft: an OffsetView was given a list with the wrong number of indices\n");
    for (int d = 0; d < Count; ++d) values[d] = static_cast<std::int64_t>(list.begin()[d]);
  }
};

// The first index of a dimension, and the last.
struct ClosedRange {
  std::int64_t first = 0;
  std::size_t extent = unspecified;

  ClosedRange() = default;
  template <Index First, Index Last>
  ClosedRange(First from, Last to) : first(SignedIndex(from)) {
    if (first != no_offset) extent = Subscript<std::size_t>(to) - static_cast<std::size_t>(first) + 1;
  }
  template <IndexRange Pair>
  ClosedRange(const Pair& range) : ClosedRange(range.first, range.second) {}
  template <SizedList List>
  ClosedRange(const List& list) : ClosedRange(SignedIndices<2>(list).values[0], SignedIndices<2>(list).values[1]) {}
};

}  // namespace impl

// A View in which each dimension has a first index of its own, which may be negative. It takes a View's template
// arguments, and copies share the elements.
template <class DataType, class... Properties>
class OffsetView : public impl::ViewAdaptor<View<DataType, Properties...>> {
  using Base = impl::ViewAdaptor<View<DataType, Properties...>>;
  using Range = impl::ClosedRange;

 public:
  // The View that `view()` returns.
  using view_type = typename View<DataType, Properties...>::type;
  using typename Base::array_layout;
  using typename Base::pointer_type;
  using typename Base::reference_type;
  using typename Base::traits;

  // The number of dimensions. `rank` may also be written `rank()`.
  static constexpr int Rank = traits::rank;
  static constexpr impl::Count<traits::rank> rank{};
  // Holds the first index of each dimension.
  using begins_type = Array<std::int64_t, Rank>;

  // This type, with every property written out.
  using type = OffsetView<DataType, array_layout, typename traits::device_type, typename traits::memory_traits>;
  using array_type = type;
  // This type with const elements.
  using const_type = OffsetView<typename traits::const_data_type, array_layout, typename traits::device_type,
                                typename traits::memory_traits>;
  // This type with elements that are not const.
  using non_const_type = OffsetView<typename traits::non_const_data_type, array_layout, typename traits::device_type,
                                    typename traits::memory_traits>;
  // What `create_mirror` returns: the same layout, in memory that the host reaches.
  using host_mirror_type =
      OffsetView<typename traits::non_const_data_type, array_layout, typename traits::host_mirror_space>;
  using HostMirror = host_mirror_type;
  // The type of that name in `view_type`.
  using extents_type = typename view_type::extents_type;
  using layout_type = typename view_type::layout_type;
  using mdspan_type = typename view_type::mdspan_type;

  // Has no memory. Every dimension begins at `INT64_MAX`.
  WEFT_FUNCTION constexpr OffsetView() {
    for (int d = 0; d < Rank; ++d) begins_[d] = impl::no_offset;
  }

  // Allocates, as a View's constructor does. There is a range `{first, last}` for each dimension, with `last` included.
  template <impl::LabelOrOptions<pointer_type> Options>
  OffsetView(const Options& label_or_options, Range r0, Range r1 = {}, Range r2 = {}, Range r3 = {}, Range r4 = {},
             Range r5 = {}, Range r6 = {}, Range r7 = {})
      : Base(view_type(label_or_options, r0.extent, r1.extent, r2.extent, r3.extent, r4.extent, r5.extent, r6.extent,
                       r7.extent)) {
    const Range ranges[] = {r0, r1, r2, r3, r4, r5, r6, r7};
    for (int d = 0; d < Rank; ++d) begins_[d] = ranges[d].first;
  }

  // Allocates, for a type that fixes every extent. The indices start at 0.
  template <impl::LabelOrOptions<pointer_type> Options>
  explicit OffsetView(const Options& label_or_options) : Base(view_type(label_or_options)) {}

  // Allocates with that layout, and a list of each dimension's first index.
  template <impl::LabelOrOptions<pointer_type> Options, class Layout>
    requires std::is_same_v<Layout, array_layout>
  OffsetView(const Options& label_or_options, const Layout& layout, const impl::SignedIndices<Rank>& first_indices)
      : Base(view_type(label_or_options, layout)), begins_(first_indices.values) {}

  // Wraps memory that someone else owns. Both lists have a number for each dimension; an end is one past the last
  // index.
  template <class T>
    requires(std::is_convertible_v<T*, pointer_type> && !std::is_same_v<T, const char>)
  WEFT_FUNCTION OffsetView(T* data, const impl::SignedIndices<Rank>& first_indices,
                           const impl::SignedIndices<Rank>& ends)
      : Base(view_type(data, layout_between(first_indices.values, ends.values))), begins_(first_indices.values) {}

  // Shares the elements of a View, with a list of each dimension's first index. By default they are 0.
  template <class OtherData, class... OtherProperties>
    requires impl::is_convertible_view<traits, ViewTraits<OtherData, OtherProperties...>>
  WEFT_FUNCTION OffsetView(const View<OtherData, OtherProperties...>& other,
                           const impl::SignedIndices<Rank>& first_indices = {})
      : Base(other), begins_(first_indices.values) {}

  // Shares the elements and the indices of `other`, whose View must convert to this one's.
  template <class OtherData, class... OtherProperties>
    requires impl::is_convertible_view<traits, ViewTraits<OtherData, OtherProperties...>>
  WEFT_FUNCTION OffsetView(const OffsetView<OtherData, OtherProperties...>& other)
      : Base(other.impl_view()), begins_(other.begins()) {}

  // The element at those indices, each from `begin(d)` up to `end(d)`. Brackets are for rank 1.
  template <impl::Index... Indices>
  WEFT_FORCEINLINE_FUNCTION reference_type operator()(Indices... indices) const {
    static_assert(sizeof...(Indices) == Rank, "weft::OffsetView: the number of indices must equal the rank");
    return at(std::index_sequence_for<Indices...>(), indices...);
  }
  template <impl::Index Index>
  WEFT_FORCEINLINE_FUNCTION reference_type operator[](Index index) const {
    return (*this)(index);
  }

  // The first index of every dimension.
  WEFT_FUNCTION begins_type begins() const { return begins_; }

  // The first index of dimension `d`; `INT64_MAX` past the rank.
  template <impl::Index Dimension>
  WEFT_FUNCTION std::int64_t begin(Dimension d) const {
    return static_cast<int>(d) < Rank ? begins_[d] : impl::no_offset;
  }

  // One past the last index of dimension `d`.
  template <impl::Index Dimension>
  WEFT_FUNCTION std::int64_t end(Dimension d) const {
    return static_cast<std::int64_t>(static_cast<std::size_t>(begin(d)) + this->extent(d));
  }

  // The same elements, indexed from 0, as a View or an `mdspan`.
  WEFT_FUNCTION view_type view() const { return this->view_; }
  WEFT_FUNCTION auto to_mdspan() const { return this->view_.to_mdspan(); }

  // The number of indices in every dimension, as an `mdspan` has them.
  WEFT_FUNCTION extents_type extents() const noexcept { return this->view_.extents(); }

  // Lets go of the elements, and wraps `data` with the same indices.
  WEFT_FUNCTION void assign_data(pointer_type data) { this->view_.assign_data(data); }

  // The extent that the type fixes for dimension `d`; 0 if it is given at run time.
  WEFT_FUNCTION static constexpr std::size_t static_extent(unsigned d) noexcept { return view_type::static_extent(d); }

  // The bytes that an OffsetView of those extents, or that layout, would wrap.
  template <class... Sizes>
  WEFT_FUNCTION static constexpr std::size_t required_allocation_size(const Sizes&... extents) {
    return view_type::required_allocation_size(extents...);
  }

  // The bytes of scratch to ask for, for those extents or that layout, with room to align it.
  template <class... Sizes>
  WEFT_FUNCTION static constexpr std::size_t shmem_size(const Sizes&... extents) {
    return view_type::shmem_size(extents...);
  }

  template <class Data, class... Others>
  OffsetView<Data, Others...> impl_around(const View<Data, Others...>& other) const {
    return {other, begins_};
  }

 private:
  WEFT_FUNCTION static array_layout layout_between(const begins_type& first, const begins_type& ends) {
    array_layout result = view_type::impl_layout();
    for (int d = 0; d < Rank; ++d) {
      // To a layout, an extent of -1 is one that was left out.
      if (ends[d] < first[d])
        WEFT_IMPL_FAIL(impl::throw_outside("OffsetView", {}, "an end", ends[d], first[d], INT64_MAX),
                       "weft: an OffsetView was given an end before its first index\n");
      result.dimension[d] = static_cast<std::size_t>(ends[d] - first[d]);
    }
    return result;
  }

  template <std::size_t... D, class... Indices>
  WEFT_FORCEINLINE_FUNCTION reference_type at(std::index_sequence<D...>, Indices... indices) const {
    return this->view_.access((impl::SignedIndex(indices) - begins_[D])...);
  }

  begins_type begins_ = {};
};

// Whether `T` is an OffsetView.
template <class T>
inline constexpr bool is_offset_view_v = impl::is_specialization_of<T, OffsetView>;
template <class T>
struct is_offset_view : std::bool_constant<is_offset_view_v<T>> {};

// The number of dimensions of an OffsetView.
template <class DataType, class... Properties>
WEFT_FUNCTION constexpr unsigned rank(const OffsetView<DataType, Properties...>& /*view*/) {
  return OffsetView<DataType, Properties...>::Rank;
}

// Whether the two are equal as Views are, and have the same first indices. It compares no elements.
template <class AData, class... AProperties, class BData, class... BProperties>
WEFT_FUNCTION bool operator==(const OffsetView<AData, AProperties...>& a, const OffsetView<BData, BProperties...>& b) {
  bool same = a.impl_view() == b.impl_view();
  for (int d = 0; d < OffsetView<AData, AProperties...>::Rank; ++d) same = same && a.begin(d) == b.begin(d);
  return same;
}

// Whether `a.view() == b`, whatever the first indices.
template <class AData, class... AProperties, class BData, class... BProperties>
WEFT_FUNCTION bool operator==(const OffsetView<AData, AProperties...>& a, const View<BData, BProperties...>& b) {
  return a.impl_view() == b;
}

namespace impl {

template <class S>
WEFT_FUNCTION auto slice_from_zero(const S& slice, [[maybe_unused]] std::int64_t begin) {
  if constexpr (std::is_same_v<S, ALL_t>) return slice;
  else if constexpr (IndexRange<S>)
    return weft::make_pair(SignedIndex(slice.first) - begin, SignedIndex(slice.second) - begin);
  else return SignedIndex(slice) - begin;
}

template <class Source, std::size_t... D, class... Slices>
WEFT_FUNCTION auto offset_subview(const Source& source, std::index_sequence<D...>, const Slices&... slices) {
  const auto part = weft::subview(source.impl_view(), slice_from_zero(slices, source.begin(D))...);
  using Part = typename decltype(part)::traits;
  SignedIndices<Part::rank> begins;
  const bool is_kept[] = {!Index<Slices>...};
  const std::int64_t first[] = {(std::is_same_v<Slices, ALL_t> ? source.begin(D) : 0)...};
  for (std::size_t d = 0, kept = 0; d < sizeof...(D); ++d)
    if (is_kept[d]) begins.values[kept++] = first[d];
  return OffsetView<typename Part::data_type, typename Part::array_layout, typename Part::device_type,
                    typename Part::memory_traits>(part, begins);
}

}  // namespace impl

// An OffsetView that shares a slice of `view`, given in its own indices. A dimension that is taken with `ALL` keeps its
// first index; one that is cut by a pair, whose end is left out, starts from 0.
template <class DataType, class... Properties, class... Slices>
WEFT_FUNCTION auto subview(const OffsetView<DataType, Properties...>& view, Slices... slices) {
  return impl::offset_subview(view, std::index_sequence_for<Slices...>(), slices...);
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
