// The multi-dimensional array that kernels work on.
#pragma once

#include <cstddef>
#include <string>
#include <type_traits>
#include <weft/Memory/ScratchMemorySpace.hpp>
#include <weft/View/AtomicReference.hpp>
#include <weft/View/ElementLife.hpp>
#include <weft/View/Indexing/CustomLayout.hpp>
#include <weft/View/Indexing/Mapping.hpp>
#include <weft/View/MdspanForward.hpp>
#include <weft/View/ViewAlloc.hpp>
#include <weft/View/ViewChecks.hpp>
#include <weft/View/ViewTraits.hpp>

// The members stride_0() to stride_7(), for a class that has stride(d).
#define WEFT_IMPL_NUMBERED_STRIDES                                           \
  WEFT_FUNCTION constexpr std::size_t stride_0() const { return stride(0); } \
  WEFT_FUNCTION constexpr std::size_t stride_1() const { return stride(1); } \
  WEFT_FUNCTION constexpr std::size_t stride_2() const { return stride(2); } \
  WEFT_FUNCTION constexpr std::size_t stride_3() const { return stride(3); } \
  WEFT_FUNCTION constexpr std::size_t stride_4() const { return stride(4); } \
  WEFT_FUNCTION constexpr std::size_t stride_5() const { return stride(5); } \
  WEFT_FUNCTION constexpr std::size_t stride_6() const { return stride(6); } \
  WEFT_FUNCTION constexpr std::size_t stride_7() const { return stride(7); }

namespace weft {
namespace impl {

// Both `view.rank` and `view.rank()`, on the host and the device.
template <std::size_t N>
struct Count {
  static constexpr std::size_t value = N;
  WEFT_FUNCTION constexpr operator std::size_t() const { return N; }
  WEFT_FUNCTION constexpr std::size_t operator()() const { return N; }
};

template <class T, class A, class B>
concept EitherOf = std::is_same_v<T, A> || std::is_same_v<T, B>;

template <class To, class From>
constexpr bool fixed_extents_agree() {
  for (int d = greater(To::rank_dynamic, From::rank_dynamic); d < To::rank; ++d)
    if (To::fixed(d) != From::fixed(d)) return false;
  return true;
}

template <class To, class From>
constexpr bool layouts_convert() {
  using Target = typename To::array_layout;
  using Source = typename From::array_layout;
  if constexpr (std::is_same_v<Target, Source>) return true;
  else
    return BuiltInLayout<Target> && Mapping<Source, typename From::impl_extents>::has_strides &&
           (To::rank <= 1 || std::is_same_v<Target, LayoutStride> || std::is_same_v<Source, LayoutStride>);
}

template <class To, class From>
inline constexpr bool is_convertible_data =
    To::rank == From::rank &&
    (std::is_same_v<typename To::value_type, typename From::value_type> ||
     std::is_same_v<typename To::value_type, typename From::const_value_type>) &&
    fixed_extents_agree<typename To::impl_extents, typename From::impl_extents>();

// Whether some View with the traits `From` can be assigned to one with the traits `To`.
template <class To, class From>
inline constexpr bool is_convertible_view =
    is_convertible_data<To, From> && layouts_convert<To, From>() &&
    SpaceAccessibility<typename To::memory_space, typename From::memory_space>::assignable;

}  // namespace impl

// A reference-counted array of rank 0 to 8. Copying or assigning a View shares its elements, and only `deep_copy`
// copies them.
//
// In `DataType`, each `*` is an extent given at run time and each `[N]` a fixed one. The properties are a layout, a
// space and `MemoryTraits`, each optional.
//
// The last owner frees the memory. A copy or a slice that a kernel makes is no owner, and must not outlive the owners.
template <class DataType, class... Properties>
class View : public ViewTraits<DataType, Properties...>, public Kokkos::WeftLookupTag<View<DataType, Properties...>> {
 public:
  // What the template arguments mean.
  using traits = ViewTraits<DataType, Properties...>;
  using typename traits::array_layout;
  using typename traits::device_type;
  using typename traits::impl_extents;
  using typename traits::memory_traits;
  using typename traits::value_type;
  // What `data()` returns.
  using pointer_type = value_type*;
  // What indexing returns: a reference, or with the `Atomic` trait a proxy for one.
  using reference_type = std::conditional_t<memory_traits::is_atomic, impl::AtomicReference<value_type>, value_type&>;
  using impl_mapping_type = impl::Mapping<array_layout, impl_extents>;

  // The type that an `mdspan` of the View has under this name.
  using element_type = value_type;
  using index_type = typename traits::impl_index_type;
  using rank_type = std::size_t;
  using reference = reference_type;
  using data_handle_type = pointer_type;
  using extents_type = typename traits::impl_mdspan_extents;
  using layout_type = typename traits::impl_mdspan_layout;
  using mapping_type = typename layout_type::template mapping<extents_type>;
  using accessor_type =
      std::conditional_t<memory_traits::is_atomic, impl::AtomicAccessor<value_type>, default_accessor<value_type>>;
  // What `to_mdspan()` returns.
  using mdspan_type = impl::NaturalMdspan<traits, accessor_type, value_type>;

  // The same View with every property spelled out.
  using type = View<typename traits::data_type, array_layout, device_type, memory_traits>;
  using array_type = type;
  // The same View with const added to its elements or removed.
  using const_type = View<typename traits::const_data_type, array_layout, device_type, memory_traits>;
  using non_const_type = View<typename traits::non_const_data_type, array_layout, device_type, memory_traits>;
  // What `create_mirror` returns: a View of the same shape and layout that the host can write.
  using host_mirror_type = View<typename traits::non_const_data_type, array_layout,
                                Device<DefaultHostExecutionSpace, typename traits::host_mirror_space::memory_space>>;
  using HostMirror = host_mirror_type;

  // One spelling for equivalent types, so that a template is instantiated once.
  template <class Element, bool IsDynamic, class Space>
  using impl_uniform = View<
      impl::data_type_t<Element, std::conditional_t<IsDynamic, typename impl_extents::all_dynamic, impl_extents>>,
      std::conditional_t<(traits::rank <= 1 && std::is_same_v<array_layout, LayoutRight>), LayoutLeft, array_layout>,
      Space, memory_traits>;
  using impl_anywhere = Device<typename traits::execution_space, AnonymousSpace>;
  // One spelling for equivalent Views. `const` in its name means const elements, `runtime` that every extent is given
  // at run time, and `nomemspace` that it is in `AnonymousSpace`.
  using uniform_type = impl_uniform<value_type, false, device_type>;
  using uniform_const_type = impl_uniform<const value_type, false, device_type>;
  using uniform_runtime_type = impl_uniform<value_type, true, device_type>;
  using uniform_runtime_const_type = impl_uniform<const value_type, true, device_type>;
  using uniform_nomemspace_type = impl_uniform<value_type, false, impl_anywhere>;
  using uniform_const_nomemspace_type = impl_uniform<const value_type, false, impl_anywhere>;
  using uniform_runtime_nomemspace_type = impl_uniform<value_type, true, impl_anywhere>;
  using uniform_runtime_const_nomemspace_type = impl_uniform<const value_type, true, impl_anywhere>;

  // The number of dimensions. Both `rank` and `rank()` work.
  static constexpr impl::Count<traits::rank> rank{};
  // How many of the extents are given at run time. Both `rank_dynamic` and `rank_dynamic()` work.
  static constexpr impl::Count<traits::rank_dynamic> rank_dynamic{};
  static constexpr unsigned Rank = traits::rank;  // The rank, as it was spelled before Kokkos 4.1.
  // False only with the `Atomic` trait.
  static constexpr bool reference_type_is_lvalue_reference = !memory_traits::is_atomic;

  // A default argument, so that a kernel which makes Views tests nothing.
  template <int Dimension>
  static constexpr std::size_t impl_left_out =
      Dimension < impl_extents::rank_dynamic ? impl::left_out_extent : impl::unspecified;

  // A View that has no elements and owns nothing.
  constexpr View() = default;

  // Allocates, given a label or `view_alloc(...)`, and the run-time extents. The elements are value-initialised unless
  // the options say otherwise. Throws `OutOfMemory`, or an Error for a wrong extent.
  template <impl::LabelOrOptions<pointer_type> Options>
  explicit View(const Options& label_or_options, WEFT_IMPL_EXTENT_PARAMETERS_OR(impl_left_out)) {
    allocate(impl::as_options(label_or_options), impl_layout(WEFT_IMPL_EXTENT_ARGUMENTS));
  }

  // The same, with the extents and strides of `layout`.
  template <impl::LabelOrOptions<pointer_type> Options>
  View(const Options& label_or_options, const array_layout& layout) {
    allocate(impl::as_options(label_or_options), impl::normalized<impl_extents>(layout));
  }

  // Wraps memory that someone else owns, and that must outlive its use.
  WEFT_FUNCTION explicit View(pointer_type data, WEFT_IMPL_EXTENT_PARAMETERS_OR(impl_left_out)) {
    wrap(data, impl_layout(WEFT_IMPL_EXTENT_ARGUMENTS));
  }

  // The same, with the extents and strides of `layout`.
  WEFT_FUNCTION View(pointer_type data, const array_layout& layout) {
    wrap(data, impl::normalized<impl_extents>(layout));
  }

  // Takes the next piece of a team's scratch, uninitialised. If too little is left, the View is not allocated.
  template <class Space>
  WEFT_FORCEINLINE_FUNCTION explicit View(const ScratchMemorySpace<Space>& scratch,
                                          WEFT_IMPL_EXTENT_PARAMETERS_OR(impl_left_out)) {
    wrap(nullptr, impl_layout(WEFT_IMPL_EXTENT_ARGUMENTS));
    take_from(scratch);
  }

  // The same, with the extents and strides of `layout`.
  template <class Space>
  WEFT_FORCEINLINE_FUNCTION View(const ScratchMemorySpace<Space>& scratch, const array_layout& layout)
      : View(pointer_type(), layout) {
    take_from(scratch);
  }

  // Shares the elements of `other`, which has the same rank and element type, or lacks only const. Throws if this type
  // cannot express its extents or strides.
  template <class OtherData, class... OtherProperties>
    requires impl::is_convertible_view<traits, ViewTraits<OtherData, OtherProperties...>>
  WEFT_FUNCTION View(const View<OtherData, OtherProperties...>& other)
      : View(other.impl_owner(), other.data(), converted_mapping(other)) {}

  // Converts from or to an `mdspan`, and needs `<weft/View/Mdspan.hpp>`. The result owns nothing. Throws if its type
  // cannot express the extents or strides.
  template <class T, class E, class L, class A, class Both = impl::ViewAndMdspan<traits, mdspan<T, E, L, A>>>
    requires Both::makes_view
  WEFT_FORCEINLINE_FUNCTION View(const mdspan<T, E, L, A>& other)
      : data_(other.data_handle()), mapping_(Both::view_mapping(other.mapping(), other.data_handle() != nullptr)) {}
  template <class T, class E, class L, class A, class Both = impl::ViewAndMdspan<traits, mdspan<T, E, L, A>>>
    requires Both::makes_mdspan
  WEFT_FUNCTION operator mdspan<T, E, L, A>() const {
    return Both::to_mdspan(*this, A(typename Both::Natural::accessor_type()));
  }
  // An `mdspan` of the elements, which owns nothing. It needs `<weft/View/Mdspan.hpp>`.
  template <class Accessor = accessor_type>
  WEFT_FUNCTION auto to_mdspan(const Accessor& accessor = Accessor()) const {
    return impl::ViewAndMdspan<traits, impl::NaturalMdspan<traits, Accessor>>::to_mdspan(*this, accessor);
  }

  // Allocates, given an `extents_type` or a `mapping_type`.
  template <impl::LabelOrOptions<pointer_type> Options, impl::EitherOf<extents_type, mapping_type> Sizes>
  View(const Options& label_or_options, const Sizes& sizes)
      : View(label_or_options, impl::ViewAndMdspan<traits, mdspan_type>::layout_of(mapping_type(sizes))) {}
  // Wraps memory that someone else owns, given an `extents_type` or a `mapping_type`.
  template <impl::EitherOf<extents_type, mapping_type> Sizes>
  WEFT_FUNCTION View(pointer_type data, const Sizes& sizes)
      : View(data, impl::ViewAndMdspan<traits, mdspan_type>::layout_of(mapping_type(sizes))) {}

  // That part of `to_mdspan()`.
  WEFT_FUNCTION extents_type extents() const noexcept {
    return impl::ViewAndMdspan<traits, mdspan_type>::extents_of(*this);
  }
  WEFT_FUNCTION mapping_type mapping() const { return to_mdspan().mapping(); }
  WEFT_FUNCTION accessor_type accessor() const noexcept { return accessor_type(); }
  WEFT_FUNCTION constexpr data_handle_type data_handle() const noexcept { return data_; }
  // True: no two indices share an element.
  WEFT_FUNCTION static constexpr bool is_always_unique() noexcept { return true; }
  // Whether the layout has strides, as all do but some of a program's own.
  WEFT_FUNCTION static constexpr bool is_always_strided() noexcept { return impl_mapping_type::has_strides; }
  // Whether no View of this type can have gaps.
  WEFT_FUNCTION static constexpr bool is_always_exhaustive() noexcept { return mapping_type::is_always_exhaustive(); }
  // As `is_always_unique` or `is_always_strided`.
  WEFT_FUNCTION constexpr bool is_unique() const noexcept { return true; }
  WEFT_FUNCTION constexpr bool is_strided() const noexcept { return is_always_strided(); }
  // As `span_is_contiguous`.
  WEFT_FUNCTION constexpr bool is_exhaustive() const noexcept { return span_is_contiguous(); }

  // As `subview(other, first, rest...)`, converted to this type.
  template <class OtherData, class... OtherProperties, class First, class... Rest>
  WEFT_FUNCTION View(const View<OtherData, OtherProperties...>& other, First first, Rest... rest)
      : View(subview(other, first, rest...)) {}

  // Internal: from its parts.
  WEFT_FORCEINLINE_FUNCTION View(const impl::ViewOwner& owner, pointer_type data, const impl_mapping_type& mapping)
      : data_(data), mapping_(mapping), owner_(traits::is_managed ? owner : owner.unmanaged()) {}

  // The type of Kokkos' record of an allocation, which needs its headers.
  using view_tracker_type = Kokkos::Impl::SharedAllocationTracker;
  // Internal: Kokkos' parts of a View, which need its headers.
  template <class OtherTraits>
  WEFT_FUNCTION View(const impl::ViewOwner& owner, const Kokkos::Impl::ViewMapping<OtherTraits, void>& map)
      : View(map.impl_view(owner)) {}
  template <class Map = Kokkos::Impl::ViewMapping<traits, void>>
  WEFT_FORCEINLINE_FUNCTION Map impl_map() const {
    return Map(data_, mapping_);
  }
  template <class Tracker = view_tracker_type>
  WEFT_FUNCTION Tracker impl_track() const {
    return Tracker(owner_);
  }

  // The element at these indices, one for each dimension. The caller must be able to reach the memory space. A const
  // View can be written. Indices are checked only with `WEFT_ENABLE_BOUNDS_CHECK`.
  template <class... Indices>
  WEFT_FORCEINLINE_FUNCTION reference_type operator()(Indices... indices) const {
    static_assert(sizeof...(Indices) <= traits::rank, "weft::View: the number of indices must equal the rank");
    return access(indices...);
  }

  // The same, at rank 1.
  template <class Index>
  WEFT_FORCEINLINE_FUNCTION reference_type operator[](Index index) const {
    return (*this)(index);
  }

  // As `operator()`, but it takes further indices, which must be 0.
  template <class... Indices>
  WEFT_FORCEINLINE_FUNCTION reference_type access(Indices... indices) const {
    static_assert(sizeof...(Indices) >= traits::rank, "weft::View: the number of indices must equal the rank");
    if constexpr (impl::check_indices<Indices...>()) {
      impl::check_bounds(owner_, mapping_, data_, indices...);
      return static_cast<reference_type>(*impl::element_at(mapping_, data_, indices...));
    } else {
      return static_cast<reference_type>(*data_);
    }
  }

  // The number of indices in dimension `d`, counted from 0. Dimensions past the rank have extent 1.
  template <impl::Index Dimension>
  WEFT_FUNCTION constexpr std::size_t extent(Dimension d) const noexcept {
    return mapping_.extent(static_cast<int>(d));
  }
  template <impl::Index Dimension>
  WEFT_FUNCTION constexpr int extent_int(Dimension d) const noexcept {
    return static_cast<int>(extent(d));
  }
  // The extent that the type fixes: 0 if it is given at run time, and 1 past the rank.
  WEFT_FUNCTION static constexpr std::size_t static_extent(unsigned d) noexcept {
    return static_cast<int>(d) < impl_extents::rank ? impl_extents::fixed(static_cast<int>(d)) : 1;
  }

  // How many elements apart neighbours in dimension `d` are.
  template <impl::Index Dimension>
  WEFT_FUNCTION constexpr std::size_t stride(Dimension d) const {
    return mapping_.stride(static_cast<int>(d));
  }
  // Writes `rank + 1` numbers: the strides, then the one that a further dimension would have.
  template <class Integer>
  WEFT_FUNCTION void stride(Integer* strides) const {
    for (int d = 0; d < impl_extents::rank; ++d) strides[d] = static_cast<Integer>(stride(d));
    strides[traits::rank] = static_cast<Integer>(mapping_.outer_stride());
  }
  // As `stride(d)`, for the dimension in the name.
  WEFT_IMPL_NUMBERED_STRIDES

  // The extents and strides, as a constructor takes them.
  WEFT_FUNCTION constexpr array_layout layout() const { return mapping_.layout(); }
  // The product of the extents, or 0 if `data()` is null. Under Kokkos 4's rules it is always the product.
  WEFT_FUNCTION constexpr std::size_t size() const noexcept {
    return data_ != nullptr || impl::follows_kokkos_4 ? mapping_.size() : 0;
  }
  // Whether `data()` is null, or an extent is 0.
  WEFT_FUNCTION constexpr bool empty() const noexcept { return data_ == nullptr || mapping_.size() == 0; }
  // The number of elements from the lowest address to the highest, gaps included.
  WEFT_FUNCTION constexpr std::size_t span() const { return mapping_.span(); }
  // Whether the elements have no gaps between them.
  WEFT_FUNCTION constexpr bool span_is_contiguous() const { return span() == mapping_.size(); }
  // The address of the first element, in the View's memory space.
  WEFT_FUNCTION constexpr pointer_type data() const { return data_; }
  // Whether `data()` is not null.
  WEFT_FUNCTION constexpr bool is_allocated() const { return data_ != nullptr; }

  // The label of the allocation, or nothing if the View is no owner.
  std::string label() const { return std::string(owner_.label()); }
  // How many Views own the allocation. It is 0 for a View that is no owner, and in a GPU's kernel.
  WEFT_FUNCTION int use_count() const { return owner_.use_count(); }

  // Lets go of the elements, and wraps `data` with the same extents.
  WEFT_FUNCTION void assign_data(pointer_type data) {
    owner_ = owner_.unmanaged();
    data_ = data;
  }

  // The bytes that a pointer must have for a View of this shape to wrap it.
  WEFT_FUNCTION static constexpr std::size_t required_allocation_size(const array_layout& layout) {
    const std::size_t bytes = impl_mapping_type(impl::normalized<impl_extents>(layout)).span() * sizeof(value_type);
    // Programs for Kokkos 4 count on this to keep the next View in a buffer aligned.
    return impl::follows_kokkos_4 ? impl::round_up(bytes, sizeof(double)) : bytes;
  }
  WEFT_FUNCTION static constexpr std::size_t required_allocation_size(WEFT_IMPL_EXTENT_PARAMETERS) {
    return required_allocation_size(impl_layout(WEFT_IMPL_EXTENT_ARGUMENTS));
  }

  // The bytes of scratch to ask for a View of this shape, with room to align it wherever it falls.
  WEFT_FUNCTION static constexpr std::size_t shmem_size(const array_layout& layout) {
    return required_allocation_size(layout) + impl::greater(alignof(double), sizeof(value_type));
  }
  WEFT_FUNCTION static constexpr std::size_t shmem_size(WEFT_IMPL_EXTENT_PARAMETERS) {
    return shmem_size(impl_layout(WEFT_IMPL_EXTENT_ARGUMENTS));
  }

  WEFT_FUNCTION constexpr const impl_mapping_type& impl_mapping() const { return mapping_; }
  WEFT_FUNCTION constexpr const impl::ViewOwner& impl_owner() const { return owner_; }

  template <class... Sizes>
  WEFT_FUNCTION static constexpr array_layout impl_layout(Sizes... sizes) {
    static_assert(array_layout::is_extent_constructible,
                  "weft::View: a LayoutStride View takes a LayoutStride object, not a list of extents");
    return array_layout(sizes...);
  }

 private:
  template <class Other>
  WEFT_FORCEINLINE_FUNCTION static impl_mapping_type converted_mapping(const Other& other) {
    if constexpr (std::is_same_v<impl_mapping_type, typename Other::impl_mapping_type>) {
      return other.impl_mapping();
    } else {
      const impl::Shape shape = other.impl_mapping().shape();
      const auto mapping = impl::nearest_mapping<array_layout, impl_extents>(other.impl_mapping(), shape);
      if (other.is_allocated()) impl::check_conversion(other.impl_owner(), shape, mapping);
      return mapping;
    }
  }

  WEFT_FUNCTION void wrap(pointer_type data, const array_layout& layout) {
    impl::check_unmanaged_extents<impl_extents>(layout.dimension);
    data_ = data;
    mapping_ = impl_mapping_type(layout);
    impl::check_padding({}, mapping_, layout);
  }

  template <class Scratch>
  WEFT_FORCEINLINE_FUNCTION void take_from(const Scratch& scratch) {
    scratch.get_shmem_aligned(0, Scratch::ALIGN);  // programs keep numbers in Views of bytes
    data_ =
        static_cast<pointer_type>(scratch.get_shmem_aligned(mapping_.span() * sizeof(value_type), alignof(value_type)));
    WEFT_IMPL_TELL_CHECKER(scratch_taken(data_, mapping_.span() * sizeof(value_type), impl::shape_in_memory(mapping_),
                                         impl::sim::ElementType::of<value_type>()));
  }

  template <class Options>
  void allocate(const Options& options, const array_layout& layout) {
    using Memory = typename traits::memory_space;
    using Element = typename traits::non_const_value_type;
    static_assert(traits::is_managed, "weft::View: an Unmanaged View cannot allocate; give it a pointer");
    constexpr bool is_anonymous = std::is_same_v<Memory, AnonymousSpace>;
    static_assert(!is_anonymous, "weft::View: a View in AnonymousSpace cannot allocate; give it another View");
    static_assert(is_anonymous || std::is_same_v<Memory, impl::MemorySpace<Memory::impl_kind>>,
                  "weft::View: a View in scratch cannot allocate; give it a team's team_scratch or thread_scratch");
    static_assert(alignof(Element) <= impl::memory_alignment,
                  "weft::View: elements can be aligned to at most 256 bytes");
    static_assert(
        std::is_void_v<typename Options::impl_memory> || std::is_same_v<typename Options::impl_memory, Memory>,
        "weft::View: the memory space given to view_alloc must be the View's");
    impl::check_extents<impl_extents>(options.label, layout.dimension);
    mapping_ = impl_mapping_type(layout);
    impl::check_padding(options.label, mapping_, layout);
    const std::size_t bytes = impl::bytes_to_allocate(options.label, mapping_, sizeof(Element));
    owner_ = impl::ElementLife<Element, typename traits::execution_space, Memory>::allocate(options, bytes);
    data_ = static_cast<pointer_type>(owner_.allocation()->data());
    WEFT_IMPL_TELL_CHECKER(block_shaped(owner_.allocation()->data(), impl::shape_in_memory(mapping_),
                                        impl::sim::ElementType::of<Element>()));
  }

  pointer_type data_ = nullptr;
  impl_mapping_type mapping_;
  std::conditional_t<impl::follows_kokkos_4, impl::UnmovedOwner, impl::ViewOwner> owner_;
};

// Whether the type of `to` can express the extents and strides of `from`.
template <class ToData, class... ToProperties, class FromData, class... FromProperties>
WEFT_FUNCTION bool is_assignable(const View<ToData, ToProperties...>& /*to*/,
                                 const View<FromData, FromProperties...>& from) {
  using To = View<ToData, ToProperties...>;
  if constexpr (impl::is_convertible_view<typename To::traits, ViewTraits<FromData, FromProperties...>>) {
    const impl::Shape shape = from.impl_mapping().shape();
    return impl::nearest_mapping<typename To::array_layout, typename To::impl_extents>(from.impl_mapping(), shape)
        .describes(shape);
  } else {
    return false;
  }
}

// Whether the two have the same type but for const, and the same address, extents and span.
template <class AData, class... AProperties, class BData, class... BProperties>
WEFT_FUNCTION bool operator==(const View<AData, AProperties...>& a, const View<BData, BProperties...>& b) {
  using A = ViewTraits<AData, AProperties...>;
  using B = ViewTraits<BData, BProperties...>;
  if constexpr (A::rank == B::rank && std::is_same_v<typename A::const_value_type, typename B::const_value_type> &&
                std::is_same_v<typename A::array_layout, typename B::array_layout> &&
                std::is_same_v<typename A::memory_space, typename B::memory_space>) {
    bool same = a.data() == b.data() && a.span() == b.span();
    for (int d = 0; d < A::impl_extents::rank; ++d) same = same && a.extent(d) == b.extent(d);
    return same;
  } else {
    return false;
  }
}

}  // namespace weft
