// What the containers that only index a View differently share: its queries, its copies and its mirrors.
#pragma once

#include <cstddef>
#include <string>
#include <weft/Core.hpp>

namespace weft {
namespace impl {

// A derived class has `impl_around(view)`, which adapts another View as this one is adapted.
template <class Inner>
class ViewAdaptor : public Inner::traits {
 public:
  using traits = typename Inner::traits;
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
  static constexpr bool reference_type_is_lvalue_reference = Inner::reference_type_is_lvalue_reference;

  template <Index Dimension>
  WEFT_FUNCTION constexpr std::size_t extent(Dimension d) const noexcept {
    return view_.extent(d);
  }
  template <Index Dimension>
  WEFT_FUNCTION constexpr int extent_int(Dimension d) const noexcept {
    return view_.extent_int(d);
  }
  template <Index Dimension>
  WEFT_FUNCTION constexpr std::size_t stride(Dimension d) const {
    return view_.stride(d);
  }
  template <class Integer>
  WEFT_FUNCTION void stride(Integer* strides) const {
    view_.stride(strides);
  }
  WEFT_IMPL_NUMBERED_STRIDES

  WEFT_FUNCTION constexpr typename Inner::array_layout layout() const { return view_.layout(); }
  WEFT_FUNCTION constexpr std::size_t size() const noexcept { return view_.size(); }
  WEFT_FUNCTION constexpr bool empty() const noexcept { return view_.empty(); }
  WEFT_FUNCTION constexpr std::size_t span() const { return view_.span(); }
  WEFT_FUNCTION constexpr bool span_is_contiguous() const { return view_.span_is_contiguous(); }
  WEFT_FUNCTION constexpr pointer_type data() const { return view_.data(); }
  WEFT_FUNCTION constexpr bool is_allocated() const { return view_.is_allocated(); }
  WEFT_FUNCTION int use_count() const { return view_.use_count(); }
  std::string label() const { return view_.label(); }

  // These are the View's, so they count from 0 and have its rank.
  WEFT_FUNCTION mapping_type mapping() const { return view_.mapping(); }
  WEFT_FUNCTION accessor_type accessor() const noexcept { return view_.accessor(); }
  WEFT_FUNCTION constexpr data_handle_type data_handle() const noexcept { return data(); }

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

// deep_copy between an adaptor and a View, another adaptor or a value; each with or without an instance.
template <impl::AdaptorOrView To, impl::AdaptorOrView From>
  requires(impl::Adaptor<To> || impl::Adaptor<From>)
void deep_copy(const To& to, const From& from) {
  weft::deep_copy(impl::view_to_copy<From>(to), impl::view_to_copy<To>(from));
}

template <class Space, impl::AdaptorOrView To, impl::AdaptorOrView From>
  requires(is_execution_space_v<Space> && (impl::Adaptor<To> || impl::Adaptor<From>))
void deep_copy(const Space& space, const To& to, const From& from) {
  weft::deep_copy(space, impl::view_to_copy<From>(to), impl::view_to_copy<To>(from));
}

template <impl::Adaptor To>
void deep_copy(const To& to, const typename To::value_type& value) {
  weft::deep_copy(to.impl_view(), value);
}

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

WEFT_IMPL_ADAPTOR_MIRROR(create_mirror)
WEFT_IMPL_ADAPTOR_MIRROR(create_mirror_view)
WEFT_IMPL_ADAPTOR_MIRROR(create_mirror_view_and_copy)

#undef WEFT_IMPL_ADAPTOR_MIRROR

}  // namespace weft
