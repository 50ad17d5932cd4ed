// A View whose rank, up to 7, is known only at run time. It is one of rank 7 whose further extents are 1.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>
#include <weft/Containers/Support/ContainerErrors.hpp>
#include <weft/Containers/Support/MemberResize.hpp>
#include <weft/Containers/Support/Subscript.hpp>
#include <weft/Containers/Support/ViewAdaptor.hpp>

namespace weft {
namespace impl {

inline constexpr int max_dynamic_rank = 7;

// As in a View's layout(), the first unspecified extent ends the list. Without one, trailing zeros were left out.
WEFT_FUNCTION constexpr int rank_of(const std::size_t* extents) {
  int rank = 0;
  for (int d = 0; d < max_rank; ++d) {
    if (extents[d] == unspecified) return d;
    if (extents[d] != 0) rank = d + 1;
  }
  return rank;
}

}  // namespace impl

// An array of `T` whose rank, from 0 to 7, is chosen at run time. The properties are those of a View, and copies share
// the elements.
template <class T, class... Properties>
class DynRankView : public impl::ViewAdaptor<View<T*******, Properties...>> {
  using Inner = View<T*******, Properties...>;
  using Base = impl::ViewAdaptor<Inner>;

  template <class Element, class Space>
  using Strided = View<Element*******, LayoutStride, Space>;

  template <class Other>
  static constexpr bool can_share =
      impl::is_convertible_view<typename Inner::traits,
                                typename Strided<typename Other::value_type, typename Other::device_type>::traits>;

 public:
  // The type of that name in `view_type`.
  using typename Base::array_layout;
  using typename Base::device_type;
  using typename Base::pointer_type;
  using typename Base::reference_type;

  // The View of rank 7 that holds the elements. Its extents past the rank are 1.
  using view_type = Inner;
  // The `ViewTraits` of the template's arguments, which have rank 0.
  using drvtraits = ViewTraits<T, Properties...>;
  // The element type: as it was given, with const, and without.
  using data_type = T;
  using const_data_type = const T;
  using non_const_data_type = std::remove_const_t<T>;
  // Other names for `data_type`, `const_data_type` and `non_const_data_type`.
  using scalar_array_type = data_type;
  using const_scalar_array_type = const_data_type;
  using non_const_scalar_array_type = non_const_data_type;

  // This type, with every property written out.
  using type = DynRankView<T, array_layout, device_type, typename Base::memory_traits>;
  using array_type = type;
  // This type with const elements.
  using const_type = DynRankView<const T, array_layout, device_type, typename Base::memory_traits>;
  // This type with elements that are not const.
  using non_const_type = DynRankView<non_const_data_type, array_layout, device_type, typename Base::memory_traits>;
  // What `create_mirror` returns: the same layout, in memory that the host reaches.
  using host_mirror_type = DynRankView<non_const_data_type, array_layout, typename Base::host_mirror_space>;
  using HostMirror = host_mirror_type;
  static constexpr bool impl_resizes_itself = true;

  // Has rank 0 and no memory.
  constexpr DynRankView() = default;

  // Each allocates, as a View's constructor does. The rank is the number of extents that are given, or that `shape`
  // has.
  template <impl::LabelOrOptions<pointer_type> Options, impl::Index... Sizes>
  explicit DynRankView(const Options& label_or_options, Sizes... extents)
      : DynRankView(label_or_options, layout_of(extents...)) {}
  template <impl::LabelOrOptions<pointer_type> Options>
  DynRankView(const Options& label_or_options, const array_layout& shape)
      : DynRankView(impl::rank_of(shape.dimension), Inner(label_or_options, padded(shape))) {}

  // Wraps memory that someone else owns. The rank is the number of extents that are given, or that `shape` has.
  template <impl::Index... Sizes>
  WEFT_FUNCTION explicit DynRankView(pointer_type data, Sizes... extents) : DynRankView(data, layout_of(extents...)) {}
  WEFT_FUNCTION DynRankView(pointer_type data, const array_layout& shape)
      : DynRankView(impl::rank_of(shape.dimension), Inner(data, padded(shape))) {}

  // Takes its memory from a team's scratch. The rank is the number of extents that are given, or that `shape` has.
  template <class Space, impl::Index... Sizes>
  WEFT_FUNCTION explicit DynRankView(const ScratchMemorySpace<Space>& scratch, Sizes... extents)
      : DynRankView(scratch, layout_of(extents...)) {}
  template <class Space>
  WEFT_FUNCTION DynRankView(const ScratchMemorySpace<Space>& scratch, const array_layout& shape)
      : DynRankView(impl::rank_of(shape.dimension), Inner(scratch, padded(shape))) {}

  // Shares the elements of `other`, and has its rank. Throws if this layout cannot express its strides.
  template <class Other, class... OtherProperties>
    requires can_share<DynRankView<Other, OtherProperties...>>
  WEFT_FUNCTION DynRankView(const DynRankView<Other, OtherProperties...>& other)
      : DynRankView(other.rank(), Inner(impl_widened(other.impl_view(), other.rank()))) {}

  // Shares the elements of a View, and has its rank. Throws if this layout cannot express its strides.
  template <class OtherData, class... OtherProperties>
    requires can_share<View<OtherData, OtherProperties...>>
  WEFT_FUNCTION DynRankView(const View<OtherData, OtherProperties...>& other)
      : DynRankView(other.rank(), Inner(impl_widened(other))) {}

  // Shares the elements of a View, without its dimensions from `rank_in_use` on. Throws unless their extents are 1.
  template <class OtherData, class... OtherProperties>
    requires can_share<View<OtherData, OtherProperties...>>
  WEFT_FUNCTION DynRankView(const View<OtherData, OtherProperties...>& other, std::size_t rank_in_use)
      : DynRankView(other) {
    std::size_t least = rank_;
    while (least > 0 && (other.extent(least - 1) == 1 || !other.is_allocated())) --least;
    if (rank_in_use < least || rank_in_use > rank_)
      WEFT_IMPL_FAIL(impl::throw_outside("DynRankView", other.impl_owner().label_for_errors(), "its rank", rank_in_use,
                                         least, rank_),
                     "weft: a DynRankView was given a rank that its View does not have\n");
    rank_ = static_cast<unsigned>(rank_in_use);
  }

  // Is `subview(other, first, rest...)`.
  template <class Other, class... OtherProperties, class First, class... Rest>
  WEFT_FUNCTION DynRankView(const DynRankView<Other, OtherProperties...>& other, First first, Rest... rest)
      : DynRankView(subview(other, first, rest...)) {}

  // Shares a View of rank 7 whose extents from `rank_in_use` on are 1. Throws if that rank is above 7.
  WEFT_FUNCTION DynRankView(unsigned rank_in_use, const Inner& padded_view)
      : Base(padded_view), rank_(checked_rank(rank_in_use)) {}

  // A View that shares the elements. Throws unless the ranks are equal and its layout can express the strides.
  template <class Data, class... Others>
    requires std::is_convertible_v<pointer_type, typename View<Data, Others...>::pointer_type>
  WEFT_FUNCTION operator View<Data, Others...>() const {
    using To = ViewTraits<Data, Others...>;
    using Same = View<impl::data_type_t<T, typename To::impl_extents>, LayoutStride, device_type>;
    if (rank_ != To::rank && this->is_allocated())
      WEFT_IMPL_FAIL(impl::throw_unequal("DynRankView", this->view_.impl_owner().label_for_errors(),
                                         "the rank of a View to become", To::rank, rank_),
                     "weft: a DynRankView was assigned to a View of another rank\n");
    impl::Shape shape = this->view_.impl_mapping().shape();
    shape.rank = To::rank;
    const typename Same::impl_mapping_type mapping(shape);
    if (this->is_allocated()) impl::check_conversion(this->view_.impl_owner(), shape, mapping);
    return Same(this->view_.impl_owner(), this->data(), mapping);
  }

  // The number of dimensions in use.
  WEFT_FUNCTION constexpr unsigned rank() const { return rank_; }

  // The View of rank 7 that holds the elements.
  WEFT_FUNCTION view_type& DownCast() const { return const_cast<view_type&>(this->view_); }
  WEFT_FUNCTION const view_type& ConstDownCast() const { return this->view_; }

  // The element at those indices. Any that are left out are 0, as those past the rank must be.
  template <impl::Index... Indices>
  WEFT_FORCEINLINE_FUNCTION reference_type access(Indices... indices) const {
    static_assert(sizeof...(Indices) <= impl::max_rank, "weft::DynRankView: the rank is at most 7");
    constexpr std::size_t missing =
        impl::max_dynamic_rank - impl::lesser<int>(sizeof...(Indices), impl::max_dynamic_rank);
    return at(std::make_index_sequence<missing>(), indices...);
  }
  template <impl::Index... Indices>
  WEFT_FORCEINLINE_FUNCTION reference_type operator()(Indices... indices) const {
    return access(indices...);
  }

  // The element at that index. Above rank 1, the index counts through the span.
  WEFT_FORCEINLINE_FUNCTION reference_type operator[](impl::Subscript<std::ptrdiff_t> index) const {
    const std::ptrdiff_t i = index;
    return rank_ <= 1 ? access(i) : static_cast<reference_type>(this->data()[i]);
  }

  // A layout object with as many extents as the rank, from which another DynRankView can be made.
  WEFT_FUNCTION constexpr array_layout layout() const {
    array_layout result = this->view_.layout();
    for (unsigned d = rank_; d < impl::max_rank; ++d) result.dimension[d] = impl::unspecified;
    return result;
  }

  // The bytes that a DynRankView of that layout, or those extents, would wrap.
  WEFT_FUNCTION static constexpr std::size_t required_allocation_size(const array_layout& shape) {
    return Inner::required_allocation_size(padded(shape));
  }
  template <impl::Index... Sizes>
  WEFT_FUNCTION static constexpr std::size_t required_allocation_size(Sizes... extents) {
    return required_allocation_size(layout_of(extents...));
  }

  // The bytes of scratch to ask for, for those extents, with room to align it.
  template <impl::Index... Sizes>
  WEFT_FUNCTION static constexpr std::size_t shmem_size(Sizes... extents) {
    return Inner::shmem_size(padded(layout_of(extents...)));
  }

  // Gives it new extents or a new layout, with or without `view_alloc` options, and keeps the elements that remain. The
  // rank may change too. Unlike a View's, earlier copies keep the old memory even if the extents are the same.
  template <impl::AllocationArgument Options, class... Sizes>
  void resize(const Options& options, const Sizes&... extents) {
    const unsigned new_rank = checked_rank(impl::rank_of(layout_of(extents...).dimension));
    const array_layout shape = padded(layout_of(extents...));
    if (would_stay_shared(shape)) this->view_ = duplicate(impl::options_to_replace(options, this->view_, shape), shape);
    else weft::resize(options, this->view_, shape);
    rank_ = new_rank;
  }
  template <class... Sizes>
    requires(!impl::AllocationArgument<Sizes> && ...)
  void resize(const Sizes&... extents) {
    resize(view_alloc(), extents...);
  }

  // As `resize`, but it keeps no elements.
  template <impl::AllocationArgument Options, class... Sizes>
  void realloc(const Options& options, const Sizes&... extents) {
    const unsigned new_rank = checked_rank(impl::rank_of(layout_of(extents...).dimension));
    const array_layout shape = padded(layout_of(extents...));
    if (would_stay_shared(shape)) this->view_ = Owned(impl::options_to_replace(options, this->view_, shape), shape);
    else weft::realloc(options, this->view_, shape);
    rank_ = new_rank;
  }
  template <class... Sizes>
    requires(!impl::AllocationArgument<Sizes> && ...)
  void realloc(const Sizes&... extents) {
    realloc(view_alloc(), extents...);
  }

  template <class Data, class... Others>
  auto impl_around(const View<Data, Others...>& other) const {
    return DynRankView<typename ViewTraits<Data, Others...>::value_type, Others...>(rank_, other);
  }

  // The first `used` dimensions of `other`, at rank 7.
  template <class Other>
  WEFT_FUNCTION static Strided<typename Other::value_type, typename Other::device_type> impl_widened(
      const Other& other, int used = Other::traits::rank) {
    static_assert(Other::traits::rank <= impl::max_dynamic_rank, "weft::DynRankView: the rank is at most 7");
    impl::Shape shape = other.impl_mapping().shape();
    for (int d = used; d < impl::max_dynamic_rank; ++d) {
      shape.extent[d] = other.is_allocated() || used > 0 ? 1 : 0;
      shape.stride[d] = used == 1 ? shape.extent[0] : 1;  // LayoutLeft stores that of dimension 1
    }
    using Result = Strided<typename Other::value_type, typename Other::device_type>;
    return Result(other.impl_owner(), other.data(), typename Result::impl_mapping_type(shape));
  }

 private:
  using Owned = typename Inner::non_const_type;

  bool would_stay_shared(const array_layout& shape) const {
    return this->use_count() != 1 && impl::has_layout(this->view_, shape);
  }

  // Every element is assigned to, so one that is not plain data must be constructed whatever the options say.
  template <class Options>
  Owned duplicate(const Options& options, const array_layout& shape) const {
    constexpr bool is_assignable = Options::initializes || std::is_trivially_copyable_v<T>;
    const Owned copy = is_assignable ? Owned(options, shape) : Owned(options.label, shape);
    if constexpr (Options::has_instance) weft::deep_copy(options.instance, copy, this->view_);
    else weft::deep_copy(copy, this->view_);
    return copy;
  }

  WEFT_FUNCTION unsigned checked_rank(unsigned wanted) const {
    if (wanted > impl::max_dynamic_rank)
      WEFT_IMPL_FAIL(impl::throw_outside("DynRankView", this->view_.impl_owner().label_for_errors(), "its rank", wanted,
                                         0, impl::max_dynamic_rank),
                     "weft: the rank of a DynRankView is at most 7\n");
    return wanted;
  }

  WEFT_FUNCTION static constexpr array_layout layout_of(const array_layout& shape) { return shape; }

  template <impl::Index... Sizes>
  WEFT_FUNCTION static constexpr array_layout layout_of(Sizes... extents) {
    static_assert(sizeof...(Sizes) <= impl::max_rank, "weft::DynRankView: the rank is at most 7");
    array_layout result = Inner::impl_layout(static_cast<std::size_t>(extents)...);
    for (int d = sizeof...(Sizes); d < impl::max_rank; ++d) result.dimension[d] = impl::unspecified;
    return result;
  }

  WEFT_FUNCTION static constexpr array_layout padded(array_layout shape) {
    const int used = impl::rank_of(shape.dimension);
    // The padding belongs to the last extent in use. At rank 7 only a gap after the first index can stand for it.
    if constexpr (std::is_same_v<array_layout, LayoutRight>)
      if (used < impl::max_dynamic_rank && shape.stride != impl::unspecified) {
        const std::size_t last = used > 1 ? shape.dimension[used - 1] : 0;
        const std::size_t pitch = last > 0 ? shape.impl_pitch(last) : 0;
        if (used == 2) shape.impl_first_stride = impl::greater(shape.impl_first_stride, pitch);
        else if (pitch != last)
          WEFT_IMPL_FAIL(
              impl::throw_unequal("DynRankView", {}, "the padded last extent of its LayoutRight", pitch, last),
              "weft: from rank 3 to 6 a LayoutRight DynRankView takes no padding\n");
        shape.stride = 1;
      }
    for (int d = used; d < impl::max_dynamic_rank; ++d) shape.dimension[d] = 1;
    return shape;
  }

  template <std::size_t... Missing, class... Indices>
  WEFT_FORCEINLINE_FUNCTION reference_type at(std::index_sequence<Missing...>, Indices... indices) const {
    return this->view_.access(indices..., (Missing * 0)...);
  }

  unsigned rank_ = 0;
};

// Whether `T` is a DynRankView.
template <class T>
inline constexpr bool is_dyn_rank_view_v = impl::is_specialization_of<T, DynRankView>;
template <class T>
struct is_dyn_rank_view : std::bool_constant<is_dyn_rank_view_v<T>> {};

// The number of dimensions that a DynRankView has in use.
template <class T, class... Properties>
WEFT_FUNCTION constexpr unsigned rank(const DynRankView<T, Properties...>& view) {
  return view.rank();
}

// Whether the two have the same rank, and are equal as Views are. It compares no elements.
template <class A, class... AProperties, class B, class... BProperties>
WEFT_FUNCTION bool operator==(const DynRankView<A, AProperties...>& a, const DynRankView<B, BProperties...>& b) {
  return a.rank() == b.rank() && a.impl_view() == b.impl_view();
}

namespace impl {

template <class Source, std::size_t... Missing, class... Slices>
WEFT_FUNCTION auto slice_padded(const Source& source, std::index_sequence<Missing...>, const Slices&... slices) {
  return weft::subview(source, slices..., (Missing * 0)...);
}

}  // namespace impl

// A DynRankView with `LayoutStride` that shares a slice of `view`. There is an index, a pair or `ALL` for each
// dimension, and too few are an error; any further ones must be 0 or `ALL`.
template <class T, class... Properties, class... Slices>
WEFT_FUNCTION auto subview(const DynRankView<T, Properties...>& view, Slices... slices) {
  using Source = DynRankView<T, Properties...>;
  using Result = DynRankView<T, LayoutStride, typename Source::device_type, typename Source::memory_traits>;
  constexpr unsigned given = sizeof...(Slices);
  static_assert(given <= impl::max_dynamic_rank, "weft::DynRankView: the rank is at most 7");
  if (static_cast<int>(given) < static_cast<int>(view.rank()))
    WEFT_IMPL_FAIL(impl::throw_unequal("DynRankView", view.impl_view().impl_owner().label_for_errors(),
                                       "the number of slices", given, view.rank()),
                   "weft: a subview of a DynRankView was given too few slices\n");
  const bool is_kept[] = {!impl::Index<Slices>..., false};
  unsigned kept = 0;
  for (unsigned d = 0; d < view.rank(); ++d) kept += is_kept[d] ? 1 : 0;
  const auto part =
      impl::slice_padded(view.impl_view(), std::make_index_sequence<impl::max_dynamic_rank - given>(), slices...);
  return Result(kept, Result::impl_widened(part));
}

// Another name for the `subview` of a DynRankView.
template <class T, class... Properties, class... Slices>
WEFT_FUNCTION auto subdynrankview(const DynRankView<T, Properties...>& view, Slices... slices) {
  return weft::subview(view, slices...);
}

// The type that `subview` returns for a DynRankView `Source` and those slices.
template <class Source, class... Slices>
using Subdynrankview = decltype(weft::subview(std::declval<Source>(), std::declval<Slices>()...));

// Reads the element of a DynRankView of rank 0, and waits as for a View. Throws for any other rank.
template <class Space, class T, class... Properties>
  requires is_execution_space_v<Space>
void deep_copy(const Space& space, std::remove_const_t<T>& value, const DynRankView<T, Properties...>& from) {
  const View<T, Properties...> scalar = from;
  weft::deep_copy(space, value, scalar);
}
template <class T, class... Properties>
void deep_copy(std::remove_const_t<T>& value, const DynRankView<T, Properties...>& from) {
  const View<T, Properties...> scalar = from;
  weft::deep_copy(value, scalar);
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
