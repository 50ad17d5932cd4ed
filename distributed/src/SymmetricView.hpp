// Views that lie at the same place in every PE's symmetric heap.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <weft/Core.hpp>

namespace weft::impl::dist {

struct SymmetricRequest {
  std::string_view label;
  MemoryKind kind;
  std::size_t element_bytes;
  // Checks the extents, and gives the shape. It is called where an error can be passed on to the other PEs.
  Shape (*shape_of)(std::string_view label, const void* layout);
  const void* layout;
};

// For the caller to own.
Allocation* allocate_symmetric(const SymmetricRequest& request);

}  // namespace weft::impl::dist

namespace weft::distributed {

// Allocates a View at the same place in every PE's symmetric heap, in `HostSpace` or the GPU's own space. Collective
// over the world; every PE must ask for the same, and all get `OutOfMemory` if a heap has no room. It waits for all
// earlier work, and returns once every PE's copy is filled with zero bytes.
//
// Dropping the View is not collective: its room is reused once all PEs have. Its memory ends with `finalize`.
template <class AnyView>
[[nodiscard]] AnyView symmetric_view(std::string_view label, const typename AnyView::array_layout& layout) {
  using Extents = typename AnyView::impl_extents;
  using Layout = typename AnyView::array_layout;
  using Mapping = typename AnyView::impl_mapping_type;
  using T = typename AnyView::value_type;
  constexpr impl::MemoryKind kind = AnyView::memory_space::impl_kind;
  static_assert(kind == impl::MemoryKind::host || kind == impl::MemoryKind::device,
                "weft::distributed::symmetric_view: the memory space must be HostSpace or the GPU's own");
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= impl::memory_alignment && AnyView::traits::is_managed,
                "weft::distributed::symmetric_view: the View must be a managed one, of trivially copyable elements");

  const Layout normal = impl::normalized<Extents>(layout);
  const auto shape_of = [](std::string_view name, const void* given) {
    impl::check_extents<Extents>(name, static_cast<const Layout*>(given)->dimension);
    return Mapping(*static_cast<const Layout*>(given)).shape();
  };
  const impl::ViewOwner owner(impl::dist::allocate_symmetric({label, kind, sizeof(T), shape_of, &normal}));
  return AnyView(owner, static_cast<T*>(owner.allocation()->data()), Mapping(normal));
}

// Allocates a symmetric View with those extents. Collective over the world.
template <class AnyView, impl::Index... Sizes>
[[nodiscard]] AnyView symmetric_view(std::string_view label, Sizes... extents) {
  return symmetric_view<AnyView>(label, AnyView::impl_layout(static_cast<std::size_t>(extents)...));
}

}  // namespace weft::distributed
