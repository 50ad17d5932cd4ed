// The C++ standard's `mdspan` and `submdspan`, for C++20 and for kernels.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Base/Concepts.hpp>
#include <weft/Core.hpp>
#include <weft/Mdspan/MdspanOfView.hpp>
#include <weft/Mdspan/MdspanSlices.hpp>

namespace weft {

// The accessor of elements that a plain pointer reaches.
template <class T>
struct default_accessor {
  using offset_policy = default_accessor;  // The accessor of a slice.
  using element_type = T;                  // The type of an element, which may be const.
  using reference = T&;                    // What `access` returns.
  using data_handle_type = T*;             // What stands for the elements.

  // An accessor holds nothing.
  constexpr default_accessor() = default;
  // Converts from the accessor of less qualified elements.
  template <class Other>
    requires std::is_convertible_v<Other (*)[], T (*)[]>
  WEFT_FUNCTION constexpr default_accessor(default_accessor<Other>) noexcept {}

  // The element at offset `i`.
  WEFT_FORCEINLINE_FUNCTION constexpr T& access(T* data, std::size_t i) const noexcept { return data[i]; }
  // The handle of the elements from offset `i` on.
  WEFT_FORCEINLINE_FUNCTION constexpr T* offset(T* data, std::size_t i) const noexcept { return data + i; }
};

// For the mdspan of a View with the Atomic trait.
template <class T>
struct impl::AtomicAccessor : default_accessor<T> {
  using offset_policy = AtomicAccessor;
  using reference = AtomicReference<T>;

  WEFT_FORCEINLINE_FUNCTION reference access(T* data, std::size_t i) const noexcept { return reference(data[i]); }
};

namespace impl {

// As a base class, it takes no space if a T is empty.
template <class T, bool = std::is_empty_v<T> && !std::is_final_v<T>>
struct MaybeEmpty {
  T value{};
  WEFT_FORCEINLINE_FUNCTION constexpr const T& impl_get() const { return value; }
};
template <class T>
struct MaybeEmpty<T, true> : T {
  WEFT_FORCEINLINE_FUNCTION constexpr const T& impl_get() const { return *this; }
};

}  // namespace impl

// A multi-dimensional array over elements that someone else owns, as `std::mdspan`. It does not know its memory space.
template <class T, class Extents, class Layout = layout_right, class Accessor = default_accessor<T>>
class mdspan : public Kokkos::WeftLookupTag<mdspan<T, Extents, Layout, Accessor>> {
  static_assert(std::is_same_v<T, typename Accessor::element_type>,
                "weft::mdspan: the accessor's element_type must be the mdspan's");

 public:
  // The template argument of this name.
  using extents_type = Extents;
  using layout_type = Layout;
  using accessor_type = Accessor;
  // What turns indices into offsets.
  using mapping_type = typename Layout::template mapping<Extents>;
  // The type of an element, which may be const.
  using element_type = T;
  // The type of an element, without const or volatile.
  using value_type = std::remove_cv_t<T>;
  // As in the extents.
  using index_type = typename Extents::index_type;
  using size_type = typename Extents::size_type;
  using rank_type = typename Extents::rank_type;
  // As in the accessor.
  using data_handle_type = typename Accessor::data_handle_type;
  using reference = typename Accessor::reference;

  // Refers to nothing. Its run-time extents are 0.
  constexpr mdspan() = default;

  // Wraps `data`, given every extent or only those that are not fixed.
  template <impl::IndexFor<index_type>... Given>
    requires(std::is_constructible_v<Extents, Given...> && std::is_constructible_v<mapping_type, Extents> &&
             (sizeof...(Given) > 0 || Extents::rank_dynamic() == 0))
  WEFT_FUNCTION explicit constexpr mdspan(data_handle_type data, Given... given) : mdspan(data, Extents(given...)) {}

  // The same, from an array or a span of them. It is explicit unless they are only those that are not fixed.
  template <impl::IndexList<index_type> List>
    requires(std::is_constructible_v<Extents, List> && std::is_constructible_v<mapping_type, Extents>)
  WEFT_FUNCTION explicit(!std::is_convertible_v<List, Extents>) constexpr mdspan(data_handle_type data,
                                                                                 const List& list)
      : mdspan(data, Extents(list)) {}

  // Wraps `data`, with the layout's default strides for these extents.
  WEFT_FUNCTION constexpr mdspan(data_handle_type data, const Extents& sizes)
    requires std::is_constructible_v<mapping_type, Extents>
      : mdspan(data, mapping_type(sizes)) {}

  // Wraps `data`, with that mapping.
  WEFT_FUNCTION constexpr mdspan(data_handle_type data, const mapping_type& map) : handle_{{}, data}, mapping_(map) {}

  // Wraps `data`, with that mapping and that accessor.
  WEFT_FUNCTION constexpr mdspan(data_handle_type data, const mapping_type& map, const Accessor& access)
      : handle_{{access}, data}, mapping_(map) {}

  // Refers to the elements of `other`. It is explicit if the conversion of the mapping or the accessor is, and throws
  // if this type cannot express the extents or strides.
  template <class U, class E, class L, class A>
    requires(std::is_constructible_v<mapping_type, const typename L::template mapping<E>&> &&
             std::is_constructible_v<Accessor, const A&>)
  WEFT_FUNCTION explicit(!std::is_convertible_v<const typename L::template mapping<E>&, mapping_type> ||
                         !std::is_convertible_v<const A&, Accessor>) constexpr mdspan(const mdspan<U, E, L, A>& other)
      : handle_{{Accessor(other.accessor())}, data_handle_type(other.data_handle())}, mapping_(other.mapping()) {}

  // The element at these indices, one for each dimension. They are checked only with `WEFT_ENABLE_BOUNDS_CHECK`.
  template <impl::IndexFor<index_type>... Indices>
    requires(sizeof...(Indices) == Extents::rank())
  WEFT_FORCEINLINE_FUNCTION constexpr reference operator()(Indices... indices) const {
    impl::check_indices<Indices...>();
#ifdef WEFT_ENABLE_BOUNDS_CHECK
    check_bounds<false>(std::index_sequence_for<Indices...>(), impl::wide_index<index_type>(indices)...);
#endif
    return handle_.impl_get().access(handle_.data,
                                     static_cast<std::size_t>(mapping_(static_cast<index_type>(indices)...)));
  }

  // The same, from an array or a span of indices.
  template <impl::IndexList<index_type> List>
    requires(impl::list_length<List> == Extents::rank())
  WEFT_FORCEINLINE_FUNCTION constexpr reference operator()(const List& indices) const {
    return element_at(indices, std::make_index_sequence<Extents::rank()>());
  }

  // As `operator()`, but it always checks. A bad index throws `std::out_of_range` on the host, and stops a GPU's
  // kernel.
  template <impl::IndexFor<index_type>... Indices>
    requires(sizeof...(Indices) == Extents::rank())
  WEFT_FUNCTION constexpr reference at(Indices... indices) const {
    check_bounds<true>(std::index_sequence_for<Indices...>(), impl::wide_index<index_type>(indices)...);
    return (*this)(indices...);
  }

  // The same, from an array or a span of indices.
  template <impl::IndexList<index_type> List>
    requires(impl::list_length<List> == Extents::rank())
  WEFT_FUNCTION constexpr reference at(const List& indices) const {
    return checked_element_at(indices, std::make_index_sequence<Extents::rank()>());
  }

// As `operator()`. Before C++23 it takes one argument: the index at rank 1, or an array or a span of indices.
#ifdef __cpp_multidimensional_subscript
  template <class... Indices>
    requires std::is_invocable_v<const mdspan&, const Indices&...>
  WEFT_FORCEINLINE_FUNCTION constexpr reference operator[](const Indices&... indices) const {
    return (*this)(indices...);
  }
#else
  template <class IndexOrList>
    requires std::is_invocable_v<const mdspan&, const IndexOrList&>
  WEFT_FORCEINLINE_FUNCTION constexpr reference operator[](const IndexOrList& index) const {
    return (*this)(index);
  }
#endif

  // As in the extents.
  WEFT_FUNCTION static constexpr rank_type rank() noexcept { return Extents::rank(); }
  WEFT_FUNCTION static constexpr rank_type rank_dynamic() noexcept { return Extents::rank_dynamic(); }
  WEFT_FUNCTION static constexpr std::size_t static_extent(rank_type d) noexcept { return Extents::static_extent(d); }
  WEFT_FUNCTION constexpr index_type extent(rank_type d) const noexcept { return extents().extent(d); }
  // How many elements apart neighbours in dimension `d` are.
  WEFT_FUNCTION constexpr index_type stride(rank_type d) const { return mapping_.stride(d); }
  // The product of the extents.
  WEFT_FUNCTION constexpr size_type size() const noexcept { return extents().impl_product(); }
  // Whether an extent is 0.
  WEFT_FUNCTION constexpr bool empty() const noexcept { return size() == 0; }

  // That part of the `mdspan`, which is valid for as long as it is.
  WEFT_FUNCTION constexpr const Extents& extents() const noexcept { return mapping_.extents(); }
  WEFT_FUNCTION constexpr const data_handle_type& data_handle() const noexcept { return handle_.data; }
  WEFT_FUNCTION constexpr const mapping_type& mapping() const noexcept { return mapping_; }
  WEFT_FUNCTION constexpr const Accessor& accessor() const noexcept { return handle_.impl_get(); }

  // As in the mapping.
  WEFT_FUNCTION static constexpr bool is_always_unique() { return mapping_type::is_always_unique(); }
  WEFT_FUNCTION static constexpr bool is_always_exhaustive() { return mapping_type::is_always_exhaustive(); }
  WEFT_FUNCTION static constexpr bool is_always_strided() { return mapping_type::is_always_strided(); }
  WEFT_FUNCTION constexpr bool is_unique() const { return mapping_.is_unique(); }
  WEFT_FUNCTION constexpr bool is_exhaustive() const { return mapping_.is_exhaustive(); }
  WEFT_FUNCTION constexpr bool is_strided() const { return mapping_.is_strided(); }

  // Exchanges what the two refer to, and not their elements.
  WEFT_FUNCTION friend constexpr void swap(mdspan& a, mdspan& b) noexcept {
    const mdspan old = a;
    a = b;
    b = old;
  }

 private:
  template <class List, std::size_t... D>
  WEFT_FORCEINLINE_FUNCTION constexpr reference element_at([[maybe_unused]] const List& indices,
                                                           std::index_sequence<D...>) const {
    return (*this)(indices[D]...);
  }

  template <class List, std::size_t... D>
  WEFT_FUNCTION constexpr reference checked_element_at([[maybe_unused]] const List& indices,
                                                       std::index_sequence<D...>) const {
    return at(indices[D]...);
  }

  template <bool IsAt, std::size_t... D, class... Sizes>
  WEFT_FORCEINLINE_FUNCTION constexpr void check_bounds(std::index_sequence<D...>, Sizes... indices) const {
    if (((indices >= static_cast<std::size_t>(extent(D))) || ...))
      WEFT_IMPL_FAIL((IsAt ? impl::throw_mdspan_out_of_range : impl::throw_bad_mdspan_index)(
                         {indices...}, {static_cast<std::size_t>(extent(D))...}),
                     "weft: an mdspan was accessed outside its extents\n");
  }

  struct Handle : impl::MaybeEmpty<Accessor> {
    data_handle_type data;
  };
  Handle handle_{};
  mapping_type mapping_{};
};

template <class Pointer>
  requires std::is_pointer_v<std::remove_reference_t<Pointer>>
WEFT_IMPL_DEDUCTION_GUIDE mdspan(Pointer&&)
    -> mdspan<std::remove_pointer_t<std::remove_reference_t<Pointer>>, extents<std::size_t>>;
template <class T, std::size_t N>
WEFT_IMPL_DEDUCTION_GUIDE mdspan(T (&)[N]) -> mdspan<T, extents<std::size_t, N>>;
template <class T, impl::IndexFor<std::size_t>... Given>
  requires(sizeof...(Given) > 0)
WEFT_IMPL_DEDUCTION_GUIDE mdspan(T*, Given...) -> mdspan<T, extents<std::size_t, impl::constant_or_dynamic<Given>...>>;
// clang forms the result before it checks a constraint, and a rank of dynamic_extent would exhaust its memory.
template <class T, class List, class = std::enable_if_t<impl::IndexList<List, std::size_t>>>
WEFT_IMPL_DEDUCTION_GUIDE mdspan(T*, const List&) -> mdspan<T, dims<impl::list_length<List>>>;
template <class T, class Integer, std::size_t... Fixed>
WEFT_IMPL_DEDUCTION_GUIDE mdspan(T*, const extents<Integer, Fixed...>&) -> mdspan<T, extents<Integer, Fixed...>>;
template <class T, class M>
WEFT_IMPL_DEDUCTION_GUIDE mdspan(T*, const M&) -> mdspan<T, typename M::extents_type, typename M::layout_type>;
template <class M, class A>
WEFT_IMPL_DEDUCTION_GUIDE mdspan(const typename A::data_handle_type&, const M&, const A&)
    -> mdspan<typename A::element_type, typename M::extents_type, typename M::layout_type, A>;

// An `mdspan` of part of `from`. There is a slice for each dimension: an index, which drops the dimension;
// `full_extent`; a pair, tuple or array of the first index and one past the last; or a `strided_slice`. Slices are
// checked only with `WEFT_ENABLE_BOUNDS_CHECK`.
template <class T, class Extents, class Layout, class Accessor, class... Slices>
WEFT_FORCEINLINE_FUNCTION constexpr auto submdspan(const mdspan<T, Extents, Layout, Accessor>& from, Slices... slices) {
  if constexpr (sizeof...(Slices) != Extents::rank()) {
    static_assert(sizeof...(Slices) == Extents::rank(), "weft::submdspan: the number of slices must equal the rank");
  } else {
    const auto part = submdspan_mapping(from.mapping(), slices...);
    using M = std::remove_cvref_t<decltype(part.mapping)>;
    using A = typename Accessor::offset_policy;
    return mdspan<typename A::element_type, typename M::extents_type, typename M::layout_type, A>(
        from.accessor().offset(from.data_handle(), part.offset), part.mapping, A(from.accessor()));
  }
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
