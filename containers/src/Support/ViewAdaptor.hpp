// What DynRankView and OffsetView have in common with a View: its queries, its copies and its mirrors.
#pragma once

#include <cstddef>
#include <string>
#include <weft/Core.hpp>

namespace weft {
namespace impl {

// The members that DynRankView and OffsetView take from the View behind them.
template <class Inner>
class ViewAdaptor : public Inner::traits {
 public:
  // The `ViewTraits` of the View that holds the elements.
  using traits = typename Inner::traits;
  // The type of that name in the View that holds the elements.
  using pointer_type = typename Inner::pointer_type;
  using reference_type = typename Inner::reference_type;
  using element_type = typename Inner::element_type;
  using index_type = typename Inner::index_type;
  using rank_type = typename Inner::rank_type;
  using reference = reference_type;
  using data_handle_type = pointer_type;
  using mapping_type = typename Inner::mapping_type;
  using accessor_type = typename Inner::accessor_type;
  using impl_view_type = Inner;
  // Whether indexing gives a plain reference; false with the `Atomic` trait.
  static constexpr bool reference_type_is_lvalue_reference = Inner::reference_type_is_lvalue_reference;

  // The number of indices in dimension `d`, as a `size_t` or an `int`; 1 past the rank.
  template <Index Dimension>
  WEFT_FUNCTION constexpr std::size_t extent(Dimension d) const noexcept {
    return view_.extent(d);
  }
  template <Index Dimension>
  WEFT_FUNCTION constexpr int extent_int(Dimension d) const noexcept {
    return view_.extent_int(d);
  }

  // The number of elements from one index of dimension `d` to the next.
  template <Index Dimension>
  WEFT_FUNCTION constexpr std::size_t stride(Dimension d) const {
    return view_.stride(d);
  }

  // Writes the strides, then the one that a further dimension would have: 8 numbers for any DynRankView.
  template <class Integer>
  WEFT_FUNCTION void stride(Integer* strides) const {
    view_.stride(strides);
  }

  // `stride_N()` is `stride(N)`.
  WEFT_IMPL_NUMBERED_STRIDES

  // The extents and strides, as a layout object.
  WEFT_FUNCTION constexpr typename Inner::array_layout layout() const { return view_.layout(); }

  // The number of elements.
  WEFT_FUNCTION constexpr std::size_t size() const noexcept { return view_.size(); }

  // Whether it has no elements.
  WEFT_FUNCTION constexpr bool empty() const noexcept { return view_.empty(); }

  // The number of elements that the memory has room for, gaps included.
  WEFT_FUNCTION constexpr std::size_t span() const { return view_.span(); }

  // Whether the elements have no gaps between them.
  WEFT_FUNCTION constexpr bool span_is_contiguous() const { return view_.span_is_contiguous(); }

  // The address of the first element.
  WEFT_FUNCTION constexpr pointer_type data() const { return view_.data(); }

  // Whether `data()` is not null.
  WEFT_FUNCTION constexpr bool is_allocated() const { return view_.is_allocated(); }

  // How many Views and containers share the allocation; 0 if this does not own one.
  WEFT_FUNCTION int use_count() const { return view_.use_count(); }

  // The allocation's label; empty if this does not own one. For the host.
  std::string label() const { return view_.label(); }

  // The parts of an `mdspan` of the elements. Its indices count from 0, and for a DynRankView it has rank 7.
  WEFT_FUNCTION mapping_type mapping() const { return view_.mapping(); }
  WEFT_FUNCTION accessor_type accessor() const noexcept { return view_.accessor(); }
  WEFT_FUNCTION constexpr data_handle_type data_handle() const noexcept { return data(); }

  // A derived class also has `impl_around(view)`, which adapts another View as this one is adapted.
  WEFT_FUNCTION const Inner& impl_view() const { return view_; }

 protected:
  constexpr ViewAdaptor() = default;
  WEFT_FUNCTION explicit ViewAdaptor(const Inner& view) : view_(view) {}

  Inner view_;
};

template <class T>
concept Adaptor = requires { typename T::impl_view_type; };

template <class T>
concept AdaptorOrView = Adaptor<T> || is_view_v<T>;

// The View behind `x`, as a copy to or from `Other` needs it.
template <class Other, class T>
auto view_to_copy(const T& x) {
  if constexpr (Adaptor<T>) return view_to_copy<Other>(x.impl_view());
  else if constexpr (requires { Other::impl_widened(x); }) return Other::impl_widened(x);
  else return x;
}

// The mirror of `source` that has the elements of `view`. Unless a space was asked for, it is a host_mirror_type.
template <class Asked, class Source, class Mirrored>
auto adapt_mirror(const Source& source, const Mirrored& view) {
  using Host = typename Source::host_mirror_type;
  if constexpr (std::is_void_v<Asked> && std::is_convertible_v<Mirrored, typename Host::impl_view_type>)
    return source.impl_around(typename Host::impl_view_type(view));
  else return source.impl_around(view);
}

}  // namespace impl

// Copies the elements to or from a DynRankView or an OffsetView; the other array is one of those or a View. The extents
// must be equal, but not the first indices. It waits for earlier work, and is complete on return.
template <impl::AdaptorOrView To, impl::AdaptorOrView From>
  requires(impl::Adaptor<To> || impl::Adaptor<From>)
void deep_copy(const To& to, const From& from) {
  weft::deep_copy(impl::view_to_copy<From>(to), impl::view_to_copy<To>(from));
}

// Copies the elements to or from a DynRankView or an OffsetView, in order on `space`.
template <class Space, impl::AdaptorOrView To, impl::AdaptorOrView From>
  requires(is_execution_space_v<Space> && (impl::Adaptor<To> || impl::Adaptor<From>))
void deep_copy(const Space& space, const To& to, const From& from) {
  weft::deep_copy(space, impl::view_to_copy<From>(to), impl::view_to_copy<To>(from));
}

// Sets every element of a DynRankView or an OffsetView, after all earlier work. It is complete on return.
template <impl::Adaptor To>
void deep_copy(const To& to, const typename To::value_type& value) {
  weft::deep_copy(to.impl_view(), value);
}

// Sets every element of a DynRankView or an OffsetView, in order on `space`.
template <class Space, impl::Adaptor To>
  requires is_execution_space_v<Space>
void deep_copy(const Space& space, const To& to, const typename To::value_type& value) {
  weft::deep_copy(space, to.impl_view(), value);
}

#define WEFT_IMPL_ADAPTOR_MIRROR(name)                                                     \
  template <impl::Adaptor Source>                                                          \
  auto name(const Source& source) {                                                        \
    return impl::adapt_mirror<void>(source, weft::name(source.impl_view()));               \
  }                                                                                        \
  template <impl::MirrorArgument Where, impl::Adaptor Source, class... Label>              \
  auto name(const Where& where, const Source& source, const Label&... label) {             \
    return impl::adapt_mirror<typename decltype(impl::mirror_request(where))::space>(      \
        source, weft::name(where, source.impl_view(), label...));                          \
  }                                                                                        \
  template <class Space, impl::Adaptor Source>                                             \
  auto name(impl::WithoutInitializingTag flag, const Space& space, const Source& source) { \
    return source.impl_around(weft::name(flag, space, source.impl_view()));                \
  }

// A new DynRankView or OffsetView with the rank and the indices of `source`, but not its contents: on the host, or in
// the space that is given.
WEFT_IMPL_ADAPTOR_MIRROR(create_mirror)

// As `create_mirror` of a DynRankView or an OffsetView, but it shares the elements of `source` wherever a View's would.
WEFT_IMPL_ADAPTOR_MIRROR(create_mirror_view)

// As `create_mirror_view` of a DynRankView or an OffsetView, and the result has the contents of `source`.
WEFT_IMPL_ADAPTOR_MIRROR(create_mirror_view_and_copy)

#undef WEFT_IMPL_ADAPTOR_MIRROR

}  // namespace weft
