// What Kokkos has for Views beyond Weft's own names.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <cstddef>
#include <impl/Kokkos_ViewArguments.hpp>
#include <impl/Kokkos_ViewMapping.hpp>
#include <type_traits>
#include <weft/Core.hpp>

namespace Kokkos {

// An enumerator, so that a kernel may bind a reference to it.
enum { ARRAY_LAYOUT_MAX_RANK = weft::impl::max_rank };  // NOLINT(performance-enum-size)

#if KOKKOS_VERSION < 40700
using MemoryRandomAccess = weft::MemoryTraits<weft::Unmanaged | weft::RandomAccess>;
#else
using weft::MemoryRandomAccess;  // NOLINT(misc-unused-using-decls)
#endif

using weft::subview;

// The result has these memory traits in place of the source's.
template <class Traits, class Data, class... Properties, class... Slices>
  requires weft::is_memory_traits_v<Traits>
WEFT_FORCEINLINE_FUNCTION auto subview(const weft::View<Data, Properties...>& view, Slices... slices) {
  using Part = weft::Subview<weft::View<Data, Properties...>, Slices...>;
  return weft::View<typename Part::data_type, typename Part::array_layout, typename Part::device_type, Traits>(
      weft::subview(view, slices...));
}

template <class Data, class... Properties>
WEFT_FUNCTION constexpr unsigned rank(const weft::View<Data, Properties...>& /*view*/) {
  return weft::ViewTraits<Data, Properties...>::rank;
}

namespace Experimental {
struct EmptyViewHooks {
  using hooks_policy = EmptyViewHooks;
};
using DefaultViewHooks = EmptyViewHooks;

template <class... Subscribers>
struct SubscribableViewHooks {
  static_assert(std::is_void_v<SubscribableViewHooks>,
                "Weft leaves out SubscribableViewHooks; hold the View in a class whose copies and moves do that work");
};

template <class... Arguments>
WEFT_FUNCTION void local_deep_copy_contiguous(const Arguments&... arguments) {
  weft::local_deep_copy(arguments...);
}

template <class T>
inline constexpr bool is_hooks_policy_v = std::is_base_of_v<EmptyViewHooks, T>;
template <class T>
struct is_hooks_policy : std::bool_constant<is_hooks_policy_v<T>> {};
}  // namespace Experimental

template <class Layout>
struct is_layouttiled : std::false_type {};

// Whether no extent has to be checked at run time.
template <class To, class From>
struct is_always_assignable {
 private:
  using Target = typename std::remove_cvref_t<To>::traits;
  using Source = typename std::remove_cvref_t<From>::traits;

 public:
  static constexpr bool value =
      weft::impl::is_convertible_view<Target, Source> && Target::rank_dynamic >= Source::rank_dynamic;
};
template <class To, class From>
inline constexpr bool is_always_assignable_v = is_always_assignable<To, From>::value;

namespace Impl {

using weft::ALL_t;  // NOLINT(misc-unused-using-decls)
using WithoutInitializing_t = weft::impl::WithoutInitializingTag;
using AllowPadding_t = weft::impl::AllowPaddingTag;

template <class Specialize, class T>
struct CommonViewAllocProp : weft::impl::IgnoredOption {
  using value_type = T;
  using scalar_array_type = T;
};

template <class To, class From>
using MemorySpaceAccess = weft::SpaceAccessibility<To, From>;

template <class AnySpace>
struct HostMirror {
  using Space =
      std::conditional_t<!AnySpace::execution_space::impl_is_gpu &&
                             weft::SpaceAccessibility<weft::HostSpace, typename AnySpace::memory_space>::accessible,
                         AnySpace, typename weft::ViewTraits<int, AnySpace>::host_mirror_space>;
};

// The result of create_mirror_view in `Space`, and that of create_mirror.
template <class Space, class Data, class... Properties>
struct MirrorViewType {
  using src_view_type = weft::View<Data, Properties...>;
  using memory_space = typename Space::memory_space;
  using array_layout = typename src_view_type::array_layout;
  using data_type = typename src_view_type::non_const_data_type;
  static constexpr bool is_same_memspace = weft::impl::is_own_mirror<Space, src_view_type>;
  using dest_view_type = weft::impl::mirror_t<Space, src_view_type>;
  using view_type = std::conditional_t<is_same_memspace, src_view_type, dest_view_type>;
};
template <class Space, class Data, class... Properties>
struct MirrorType : MirrorViewType<Space, Data, Properties...> {
  using view_type = typename MirrorType::dest_view_type;
};

// Constructing one copies bytes, and waits as deep_copy does.
template <class ToSpace, class FromSpace, class ExecutionSpace = typename ToSpace::execution_space>
struct DeepCopy {
  DeepCopy(void* to, const void* from, std::size_t bytes) { weft::deep_copy(target(to, bytes), source(from, bytes)); }
  DeepCopy(const ExecutionSpace& space, void* to, const void* from, std::size_t bytes) {
    weft::deep_copy(space, target(to, bytes), source(from, bytes));
  }

 private:
  static auto target(void* data, std::size_t bytes) {
    return weft::View<std::byte*, ToSpace>(static_cast<std::byte*>(data), bytes);
  }
  static auto source(const void* data, std::size_t bytes) {
    return weft::View<const std::byte*, FromSpace>(static_cast<const std::byte*>(data), bytes);
  }
};

}  // namespace Impl

// An argument for view_alloc, whose `value_type` is the type that the Views' elements have in common.
template <class... Views>
using DeducedCommonPropsType =
    Impl::CommonViewAllocProp<void, std::common_type_t<typename Views::non_const_value_type...>>;
template <class... Views>
WEFT_FUNCTION DeducedCommonPropsType<Views...> common_view_alloc_prop(const Views&... /*views*/) {
  return {};
}

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
