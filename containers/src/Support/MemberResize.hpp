// The free resize and realloc of the containers that have them as members.
#pragma once

#include <weft/View/ViewAlloc.hpp>

namespace weft {
namespace impl {

template <class Container>
concept SelfResizing = Container::impl_resizes_itself;

}  // namespace impl

// Calls the member `resize` of a DualView, a DynRankView or a ScatterView.
template <impl::SelfResizing Container, class... Extents>
void resize(Container& container, const Extents&... extents) {
  container.resize(extents...);
}

// Calls the member `resize` of a DualView, a DynRankView or a ScatterView, with `view_alloc` options.
template <impl::AllocationArgument Options, impl::SelfResizing Container, class... Extents>
void resize(const Options& options, Container& container, const Extents&... extents) {
  container.resize(options, extents...);
}

// Calls the member `realloc` of a DualView, a DynRankView or a ScatterView.
template <impl::SelfResizing Container, class... Extents>
void realloc(Container& container, const Extents&... extents) {
  container.realloc(extents...);
}

// Calls the member `realloc` of a DualView, a DynRankView or a ScatterView, with `view_alloc` options.
template <impl::AllocationArgument Options, impl::SelfResizing Container, class... Extents>
void realloc(const Options& options, Container& container, const Extents&... extents) {
  container.realloc(options, extents...);
}

}  // namespace weft
