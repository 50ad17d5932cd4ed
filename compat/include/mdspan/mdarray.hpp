// mdarray: an mdspan's mapping with a container that owns the elements. Copying one copies them.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <cstddef>
#include <mdspan/mdspan.hpp>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace Kokkos::Experimental {

// A container of fixed size, such as std::array, must hold the mapping's span. Only with one can a kernel use it.
template <class T, class Extents, class Layout = layout_right, class Container = std::vector<T>>
class mdarray {
 public:
  using extents_type = Extents;
  using layout_type = Layout;
  using container_type = Container;
  using mapping_type = typename Layout::template mapping<Extents>;
  using element_type = T;
  using value_type = std::remove_cv_t<T>;
  using index_type = typename Extents::index_type;
  using size_type = typename Extents::size_type;
  using rank_type = typename Extents::rank_type;
  using mdspan_type = mdspan<T, Extents, Layout>;
  using const_mdspan_type = mdspan<const T, Extents, Layout>;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FUNCTION constexpr mdarray() : mdarray(mapping_type()) {}

  WEFT_IMPL_FOR_EITHER_SIDE
  template <weft::impl::IndexFor<index_type>... Given>
    requires(sizeof...(Given) > 0 && std::is_constructible_v<Extents, Given...>)
  WEFT_FUNCTION explicit constexpr mdarray(Given... given) : mdarray(Extents(given...)) {}

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FUNCTION constexpr mdarray(const Extents& sizes) : mdarray(mapping_type(sizes)) {}

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FUNCTION constexpr mdarray(const mapping_type& map) : mapping_(map), container_(made_for(map)) { check_size(); }

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FUNCTION constexpr mdarray(const Extents& sizes, Container elements)
      : mdarray(mapping_type(sizes), std::move(elements)) {}

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FUNCTION constexpr mdarray(const mapping_type& map, Container elements)
      : mapping_(map), container_(std::move(elements)) {
    check_size();
  }

  template <class Allocator>
    requires std::uses_allocator_v<Container, Allocator>
  constexpr mdarray(const Extents& sizes, const Allocator& allocator) : mdarray(mapping_type(sizes), allocator) {}

  template <class Allocator>
    requires std::uses_allocator_v<Container, Allocator>
  constexpr mdarray(const mapping_type& map, const Allocator& allocator)
      : mapping_(map), container_(map.required_span_size(), allocator) {}

  template <weft::impl::EitherOf<Extents, mapping_type> Shape, class Allocator>
    requires std::uses_allocator_v<Container, Allocator>
  constexpr mdarray(const Shape& shape, Container elements, const Allocator& allocator)
      : mdarray(mapping_type(shape), Container(std::move(elements), allocator)) {}

  WEFT_IMPL_FOR_EITHER_SIDE
  template <class U, class E, class L, class C>
    requires(std::is_constructible_v<mapping_type, typename L::template mapping<E>> &&
             std::is_constructible_v<Container, C>)
  WEFT_FUNCTION constexpr mdarray(const mdarray<U, E, L, C>& other)
      : mapping_(other.mapping()), container_(other.container()) {}

  template <class... Indices>
  WEFT_FORCEINLINE_FUNCTION constexpr reference operator()(const Indices&... indices) {
    return to_mdspan()(indices...);
  }
  template <class... Indices>
  WEFT_FORCEINLINE_FUNCTION constexpr const_reference operator()(const Indices&... indices) const {
    return to_mdspan()(indices...);
  }
#ifdef __cpp_multidimensional_subscript
  template <class... Indices>
  WEFT_FORCEINLINE_FUNCTION constexpr reference operator[](const Indices&... indices) {
    return (*this)(indices...);
  }
  template <class... Indices>
  WEFT_FORCEINLINE_FUNCTION constexpr const_reference operator[](const Indices&... indices) const {
    return (*this)(indices...);
  }
#endif

  template <class Accessor = default_accessor<T>>
  WEFT_FORCEINLINE_FUNCTION constexpr auto to_mdspan(const Accessor& accessor = Accessor()) {
    return mdspan<typename Accessor::element_type, Extents, Layout, Accessor>(data(), mapping_, accessor);
  }
  template <class Accessor = default_accessor<const T>>
  WEFT_FORCEINLINE_FUNCTION constexpr auto to_mdspan(const Accessor& accessor = Accessor()) const {
    return mdspan<typename Accessor::element_type, Extents, Layout, Accessor>(data(), mapping_, accessor);
  }
  template <class U, class E, class L, class A>
    requires std::is_convertible_v<mdspan_type, mdspan<U, E, L, A>>
  WEFT_FUNCTION constexpr operator mdspan<U, E, L, A>() {
    return to_mdspan();
  }
  template <class U, class E, class L, class A>
    requires std::is_convertible_v<const_mdspan_type, mdspan<U, E, L, A>>
  WEFT_FUNCTION constexpr operator mdspan<U, E, L, A>() const {
    return to_mdspan();
  }

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FUNCTION constexpr pointer data() noexcept { return container_.data(); }
  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FUNCTION constexpr const_pointer data() const noexcept { return container_.data(); }
  WEFT_FUNCTION constexpr Container& container() noexcept { return container_; }
  WEFT_FUNCTION constexpr const Container& container() const noexcept { return container_; }
  WEFT_FUNCTION constexpr const mapping_type& mapping() const noexcept { return mapping_; }
  WEFT_FUNCTION constexpr const Extents& extents() const noexcept { return mapping_.extents(); }

  WEFT_FUNCTION static constexpr rank_type rank() noexcept { return Extents::rank(); }
  WEFT_FUNCTION static constexpr rank_type rank_dynamic() noexcept { return Extents::rank_dynamic(); }
  WEFT_FUNCTION static constexpr std::size_t static_extent(rank_type d) noexcept { return Extents::static_extent(d); }
  WEFT_FUNCTION constexpr index_type extent(rank_type d) const noexcept { return extents().extent(d); }
  WEFT_FUNCTION constexpr index_type stride(rank_type d) const { return mapping_.stride(d); }
  WEFT_FUNCTION constexpr index_type size() const noexcept { return static_cast<index_type>(extents().impl_product()); }

  WEFT_FUNCTION static constexpr bool is_always_unique() noexcept { return mapping_type::is_always_unique(); }
  WEFT_FUNCTION static constexpr bool is_always_exhaustive() noexcept { return mapping_type::is_always_exhaustive(); }
  WEFT_FUNCTION static constexpr bool is_always_strided() noexcept { return mapping_type::is_always_strided(); }
  WEFT_FUNCTION constexpr bool is_unique() const noexcept { return mapping_.is_unique(); }
  WEFT_FUNCTION constexpr bool is_exhaustive() const noexcept { return mapping_.is_exhaustive(); }
  WEFT_FUNCTION constexpr bool is_strided() const noexcept { return mapping_.is_strided(); }

 private:
  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FUNCTION static constexpr Container made_for([[maybe_unused]] const mapping_type& map) {
    if constexpr (weft::impl::list_length<Container> != dynamic_extent) return Container();
    else return Container(static_cast<std::size_t>(map.required_span_size()));
  }

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FUNCTION constexpr void check_size() const {
    const auto needed = static_cast<std::size_t>(mapping_.required_span_size());
    if (container_.size() < needed)
      WEFT_IMPL_FAIL(weft::impl::throw_small_container(container_.size(), needed),
                     "weft: an mdarray's container is too small for its extents\n");
  }

  mapping_type mapping_;
  Container container_;
};

}  // namespace Kokkos::Experimental

#include <weft/Base/RestoreMacros.hpp>
