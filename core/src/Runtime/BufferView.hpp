// A View and a Buffer of the same memory.
#pragma once

#include <weft/Runtime/Buffer.hpp>
#include <weft/View/View.hpp>

namespace weft {
namespace impl {

// Throws unless a View in that kind of memory can have that shape there. The result is null if it owns nothing.
SharedHandle check_view_of(const runtime::Buffer& buffer, MemoryKind kind, const Shape& shape,
                           std::size_t element_bytes, std::size_t alignment, bool is_const);
runtime::Buffer buffer_of_elements(Allocation* owner, MemoryKind kind, const void* data, std::size_t bytes,
                                   bool is_const);

}  // namespace impl

namespace runtime {

// A View of the Buffer's memory. It takes a layout or extents, as the View's constructor does, and throws unless the
// Buffer's size, alignment and kind suit them. The View shares the ownership of a Buffer that Weft allocated; any other
// must outlive it.
template <class AnyView, class... Extents>
AnyView view_of(const Buffer& buffer, const Extents&... extents) {
  using Element = typename AnyView::value_type;
  static_assert(std::is_trivially_copyable_v<Element>,
                "weft::runtime::view_of: the elements must be trivially copyable");
  AnyView plain(static_cast<Element*>(buffer.data()), extents...);
  impl::SharedHandle owner = impl::check_view_of(buffer, AnyView::memory_space::impl_kind, plain.impl_mapping().shape(),
                                                 sizeof(Element), alignof(Element), std::is_const_v<Element>);
  if (owner.get() == nullptr) return plain;
  return AnyView(impl::ViewOwner(std::move(owner)), plain.data(), plain.impl_mapping());
}

// A Buffer from the View's first element to its last, gaps included. It shares the View's ownership; a View that owns
// nothing is taken to be on the default device.
template <class Data, class... Properties>
Buffer buffer_of(const View<Data, Properties...>& view) {
  using AnyView = View<Data, Properties...>;
  using Element = typename AnyView::value_type;
  static_assert(!std::is_same_v<typename AnyView::memory_space, AnonymousSpace>,
                "weft::runtime::buffer_of: a View in AnonymousSpace does not tell where its memory is");
  return impl::buffer_of_elements(view.impl_owner().allocation(), AnyView::memory_space::impl_kind, view.data(),
                                  view.is_allocated() ? view.span() * sizeof(Element) : 0, std::is_const_v<Element>);
}

}  // namespace runtime
}  // namespace weft
