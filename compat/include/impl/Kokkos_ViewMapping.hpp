// What a View's impl_map() and impl_track() give. Both are copies, from which a program may make another View.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <impl/Kokkos_ViewOffset.hpp>
#include <string>
#include <type_traits>
#include <weft/View/Subview.hpp>

namespace Kokkos::Impl {

class SharedAllocationTracker : public weft::impl::ViewOwner {
 public:
  constexpr SharedAllocationTracker() = default;
  WEFT_FUNCTION explicit SharedAllocationTracker(const ViewOwner& owner) : ViewOwner(owner) {}

  bool has_record() const { return allocation() != nullptr; }

  template <class MemorySpace>
  std::string get_label() const {
    return std::string(label());
  }
};

// A View without its owner.
template <class Traits>
class ViewMapping<Traits, void> {
  using Layout = typename Traits::array_layout;
  using Whole =
      weft::View<typename Traits::data_type, Layout, typename Traits::device_type, typename Traits::memory_traits>;
  using Mapping = typename Whole::impl_mapping_type;

 public:
  using offset_type = ViewOffset<typename Traits::dimension, Layout, void>;
  using handle_type = typename Traits::value_type*;
  using pointer_type = handle_type;
  using reference_type = typename Whole::reference_type;
  using is_regular = typename offset_type::is_regular;
  static constexpr unsigned Rank = Traits::rank;

  handle_type m_impl_handle = nullptr;
  offset_type m_impl_offset{};

  constexpr ViewMapping() = default;
  WEFT_FUNCTION constexpr ViewMapping(handle_type data, const offset_type& offset)
      : m_impl_handle(data), m_impl_offset(offset) {}
  WEFT_FORCEINLINE_FUNCTION constexpr ViewMapping(handle_type data, const Mapping& mapping)
      : m_impl_handle(data), m_impl_offset(offset_from(mapping)) {}

  template <class... Indices>
  WEFT_FORCEINLINE_FUNCTION reference_type reference(const Indices&... indices) const {
    if constexpr (sizeof...(Indices) == 0) return static_cast<reference_type>(*m_impl_handle);
    else return static_cast<reference_type>(m_impl_handle[m_impl_offset(indices...)]);
  }

  WEFT_FUNCTION constexpr pointer_type data() const { return m_impl_handle; }
  WEFT_FUNCTION constexpr Layout layout() const { return m_impl_offset.layout(); }
  WEFT_FUNCTION constexpr std::size_t span() const { return m_impl_offset.span(); }
  WEFT_FUNCTION constexpr bool span_is_contiguous() const { return m_impl_offset.span_is_contiguous(); }
  WEFT_FUNCTION constexpr std::size_t extent(int d) const { return m_impl_offset.m_dim.extent(d); }
  WEFT_FUNCTION static constexpr std::size_t static_extent(unsigned d) { return Whole::static_extent(d); }
  WEFT_FUNCTION constexpr std::size_t stride(int d) const { return mapping().stride(d); }
  template <class Integer>
  WEFT_FUNCTION void stride(Integer* strides) const {
    impl_view({}).stride(strides);
  }
  WEFT_IMPL_NUMBERED_DIMENSIONS
  WEFT_IMPL_NUMBERED_STRIDES

  WEFT_FORCEINLINE_FUNCTION Whole impl_view(const weft::impl::ViewOwner& owner) const {
    return Whole(owner, m_impl_handle, mapping());
  }

 private:
  WEFT_FORCEINLINE_FUNCTION static constexpr offset_type offset_from(const Mapping& mapping) {
    if constexpr (weft::impl::BuiltInLayout<Layout>) return offset_type(mapping);
    else return offset_type(std::integral_constant<unsigned, 0>(), mapping.layout());
  }

  WEFT_FORCEINLINE_FUNCTION constexpr Mapping mapping() const {
    if constexpr (weft::impl::BuiltInLayout<Layout>) return m_impl_offset.impl_mapping();
    else return Mapping(layout());
  }
};

// Whether a View with the traits `To` can be assigned one with the traits `From`.
template <class To, class From>
  requires(!std::is_void_v<To>)
class ViewMapping<To, From, void> {
 public:
  static constexpr bool is_assignable = weft::impl::is_convertible_view<To, From>;
  static constexpr bool is_assignable_data_type = weft::impl::is_convertible_data<To, From>;
};

// The type of a subview.
template <class Traits, class... Slices>
class ViewMapping<void, Traits, Slices...> {
 public:
  using type = weft::Subview<weft::View<typename Traits::data_type, typename Traits::array_layout,
                                        typename Traits::device_type, typename Traits::memory_traits>,
                             Slices...>;
  using traits_type = typename type::traits;
};

}  // namespace Kokkos::Impl

#include <weft/Base/RestoreMacros.hpp>
