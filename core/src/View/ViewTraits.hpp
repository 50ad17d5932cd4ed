// The types and constants that a View's template arguments give.
#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/Base/Concepts.hpp>
#include <weft/Memory/Layout.hpp>
#include <weft/Memory/MemorySpace.hpp>
#include <weft/Memory/MemoryTraits.hpp>
#include <weft/View/Indexing/Extents.hpp>
#include <weft/View/KokkosForward.hpp>
#include <weft/View/MdspanForward.hpp>

namespace weft {

template <class DataType, class... Properties>
class View;

// Whether `T` is a View, const or not. It does not hold for a class derived from one.
template <class T>
inline constexpr bool is_view_v = false;
template <class DataType, class... Properties>
inline constexpr bool is_view_v<View<DataType, Properties...>> = true;
template <class T>
inline constexpr bool is_view_v<const T> = is_view_v<T>;
template <class T>
struct is_view : std::bool_constant<is_view_v<T>> {};

namespace impl {

template <class T>
struct IsNoProperty : std::bool_constant<std::is_void_v<T> || std::is_same_v<T, Kokkos::Experimental::EmptyViewHooks>> {
};

}  // namespace impl

// What a View's template arguments mean. The properties are a layout, a space and memory traits, each optional.
template <class DataType, class... Properties>
struct ViewTraits {
 private:
  using Space = impl::first_match_t<is_space, impl::DefaultMemorySpace, Properties...>;
  static constexpr int layouts = impl::count_matches<is_array_layout, Properties...>;
  static constexpr int spaces = impl::count_matches<is_space, Properties...>;
  static constexpr int trait_sets = impl::count_matches<is_memory_traits, Properties...>;

 public:
  using impl_extents = typename impl::ParseDataType<DataType>::extents;
  // The number of dimensions, 0 to 8.
  static constexpr unsigned rank = impl_extents::rank;
  // How many of the extents are given at run time. They come first.
  static constexpr unsigned rank_dynamic = impl_extents::rank_dynamic;

  // The type of an element, which may be const.
  using value_type = typename impl::ParseDataType<DataType>::value_type;
  // The type of an element, with const added or removed.
  using const_value_type = const value_type;
  using non_const_value_type = std::remove_const_t<value_type>;
  // The first template argument, such as `double*[3]`.
  using data_type = DataType;
  // The data type, with const added to its elements or removed.
  using const_data_type = impl::data_type_t<const_value_type, impl_extents>;
  using non_const_data_type = impl::data_type_t<non_const_value_type, impl_extents>;
  // Other names for `data_type`, `const_data_type` and `non_const_data_type`.
  using scalar_array_type = data_type;
  using const_scalar_array_type = const_data_type;
  using non_const_scalar_array_type = non_const_data_type;

  // The space that constructs and destroys the elements.
  using execution_space = typename Space::execution_space;
  // Where the elements are.
  using memory_space = typename Space::memory_space;
  // Those two spaces as a pair.
  using device_type = Device<execution_space, memory_space>;
  // As in the memory space. It does not limit the number of elements.
  using size_type = typename memory_space::size_type;
  // The layout that was given, or else the execution space's.
  using array_layout = impl::first_match_t<is_array_layout, typename execution_space::array_layout, Properties...>;
  // The `MemoryTraits` that were given, or else none.
  using memory_traits = impl::first_match_t<is_memory_traits, MemoryTraits<>, Properties...>;
  // For code that is written for Kokkos, and complete only with its headers. It changes nothing in a View.
  using specialize = void;
  using dimension = typename impl::KokkosDimension<impl_extents>::type;
  using hooks_policy = Kokkos::Experimental::EmptyViewHooks;

  using impl_index_type = std::size_t;
  using impl_mdspan_extents = typename impl::NaturalExtents<impl_extents>::type;
  using impl_mdspan_layout = typename impl::NaturalLayout<array_layout>::type;

  // Whether the memory space is `HostSpace`.
  static constexpr bool is_hostspace = std::is_same_v<memory_space, HostSpace>;
  // Whether the View can own its elements: it lacks the `Unmanaged` trait.
  static constexpr bool is_managed = !memory_traits::is_unmanaged;
  // Whether it has the `RandomAccess` trait.
  static constexpr bool is_random_access = memory_traits::is_random_access;

  // The space of a mirror: one in the same memory if the host reaches that, and otherwise `HostSpace`.
  using host_mirror_space = std::conditional_t<
      !impl::host_reaches(memory_space::impl_kind), HostSpace,
      std::conditional_t<memory_space::execution_space::impl_is_gpu, Device<DefaultHostExecutionSpace, memory_space>,
                         std::conditional_t<spaces == 0, execution_space, memory_space>>>;

  // Last, since clang drops the members after a failed assertion, and then reports each use of them.
  static_assert(impl_extents::rank <= impl::max_rank, "weft::View: the rank is at most 8");
  static_assert(layouts <= 1 && spaces <= 1 && trait_sets <= 1 &&
                    layouts + spaces + trait_sets + impl::count_matches<impl::IsNoProperty, Properties...> ==
                        sizeof...(Properties),
                "weft::View: after the data type come at most one layout, one space and one MemoryTraits");
};

}  // namespace weft
