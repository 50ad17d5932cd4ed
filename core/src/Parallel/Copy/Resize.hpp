// `resize` and `realloc`: give a View new extents. Other Views of the old elements keep them. If the extents are the
// same, the View keeps its memory, and goes on sharing it.
//
// Both take extents or a layout, and may be led by `WithoutInitializing`, an instance or a `view_alloc(...)`.
#pragma once

#include <type_traits>
#include <weft/Parallel/Copy/DeepCopy.hpp>

namespace weft {
namespace impl {

template <class AnyView>
bool has_layout(const AnyView& view, const typename AnyView::array_layout& layout) {
  const typename AnyView::impl_mapping_type wanted(layout);
  const Shape shape = view.impl_mapping().shape();
  bool same = view.is_allocated() || wanted.size() == 0;
  // The padding of a block cut from a larger View is no reason to move it.
  if constexpr (!BuiltInLayout<typename AnyView::array_layout>) same = same && wanted.is_same_as(view.impl_mapping());
  else if constexpr (!AnyView::array_layout::is_extent_constructible) same = same && wanted.describes(shape);
  for (int d = 0; d < shape.rank; ++d) same = same && wanted.extent(d) == shape.extent[d];
  return same;
}

// The options with the View's label, once the extents are known to suit it.
template <class Argument, class AnyView>
auto options_to_replace(const Argument& argument, const AnyView& view, const typename AnyView::array_layout& layout) {
  auto options = as_options(argument);
  if (options.label.empty()) options.label = view.label();
  check_extents<typename AnyView::impl_extents>(options.label, layout.dimension);
  check_padding(options.label, typename AnyView::impl_mapping_type(layout), layout);
  return options;
}

template <class Options, class AnyView>
auto space_for([[maybe_unused]] const Options& options, const AnyView& /*view*/) {
  if constexpr (Options::has_instance) return options.instance;
  else return typename AnyView::execution_space();
}

template <class Argument, class AnyView>
void resize(const Argument& argument, AnyView& view, const typename AnyView::array_layout& layout) {
  const auto options = options_to_replace(argument, view, layout);
  using Options = decltype(options);
  if (has_layout(view, layout)) return;
  const AnyView resized = typename AnyView::non_const_type(options, layout);

  RawArray to = unplaced_array_of(resized);
  RawArray from = unplaced_array_of(view);
  cut_to_common_extents(to, from);
  if (view.is_allocated() && to.shape.size() > 0) {
    using T = typename AnyView::non_const_value_type;
    constexpr MemoryKind kind = AnyView::memory_space::impl_kind;
    const auto space = space_for(options, view);
    if constexpr (!Options::has_instance) weft::fence("weft::resize");
    const CopyScope scope(space, to, from);
    // Assignment would read an element that was never constructed.
    constexpr bool assigns = Options::initializes || std::is_trivially_copyable_v<T>;
    using Action = std::conditional_t<assigns, AssignElement<T, T>, CopyConstructElement<T>>;
    if constexpr (assigns && has_strides<AnyView>) copy_elements<T, kind, T, kind>(space, to, from);
    else
      for_each_element<copies_on_gpu<decltype(space), T, kind>>(
          space, to, from,
          placed(Action{static_cast<T*>(to.data), static_cast<const T*>(from.data)}, placement_of(resized),
                 placement_of(view)));
    if constexpr (!Options::has_instance) space.fence("weft::resize");
  }
  view = resized;
}

// Gives the elements, where they are, the values of new ones. Returns false if they cannot be assigned to.
template <class Options, class AnyView>
bool try_reset([[maybe_unused]] const Options& options, [[maybe_unused]] const AnyView& view) {
  using T = typename AnyView::value_type;
  if constexpr (!Options::initializes) {
    return true;
  } else if constexpr (!std::is_copy_assignable_v<T>) {
    return false;
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    deep_copy_as_ordered(options, view, T());
    return true;
  } else {
    if (!std::is_trivially_destructible_v<T> && !is_constructed(view.data())) return false;
    // Each from a new element of its own, since a constructor may allocate.
    deep_copy_as_ordered(options, view, typename AnyView::non_const_type(options, view.layout()));
    return true;
  }
}

template <class Argument, class AnyView>
void realloc(const Argument& argument, AnyView& view, const typename AnyView::array_layout& layout) {
  const auto options = options_to_replace(argument, view, layout);
  using T = typename AnyView::value_type;
  if (has_layout(view, layout) && try_reset(options, view)) return;
  // A size that can never be had is refused while the View is whole. Then the old memory goes first, to make room.
  bytes_to_allocate(options.label, typename AnyView::impl_mapping_type(layout), sizeof(T));
  require_running("the allocation of", options.label);
  view = AnyView();
  view = typename AnyView::non_const_type(options, layout);
}

}  // namespace impl

#define WEFT_IMPL_RESIZING_FUNCTION(name)                                                                            \
  template <impl::AllocationArgument Options, class Data, class... Properties>                                       \
  void name(const Options& options, View<Data, Properties...>& view,                                                 \
            const typename ViewTraits<Data, Properties...>::array_layout& layout) {                                  \
    impl::name(options, view, impl::normalized<typename ViewTraits<Data, Properties...>::impl_extents>(layout));     \
  }                                                                                                                  \
  template <impl::AllocationArgument Options, class Data, class... Properties>                                       \
  void name(const Options& options, View<Data, Properties...>& view, WEFT_IMPL_EXTENT_PARAMETERS) {                  \
    using Any = View<Data, Properties...>;                                                                           \
    impl::name(options, view,                                                                                        \
               impl::completed<typename Any::impl_extents>(Any::impl_layout(WEFT_IMPL_EXTENT_ARGUMENTS)));           \
  }                                                                                                                  \
  template <class Data, class... Properties>                                                                         \
  void name(View<Data, Properties...>& view, const typename ViewTraits<Data, Properties...>::array_layout& layout) { \
    weft::name(view_alloc(), view, layout);                                                                          \
  }                                                                                                                  \
  template <class Data, class... Properties>                                                                         \
  void name(View<Data, Properties...>& view, WEFT_IMPL_EXTENT_PARAMETERS) {                                          \
    weft::name(view_alloc(), view, WEFT_IMPL_EXTENT_ARGUMENTS);                                                      \
  }

// Moves `view` to a new allocation with these extents or this layout, keeping the elements that both shapes cover.
//
// Other Views keep the old elements. It does nothing if the shape is the same, and changes nothing if it throws.
// `options` is `WithoutInitializing`, an instance to order it on, or a `view_alloc(...)`; the label stays unless that
// has one. Without an instance, the elements are copied after all earlier work, and are there on return.
WEFT_IMPL_RESIZING_FUNCTION(resize)
// Gives `view` these extents or this layout, and keeps none of its elements.
//
// If the shape is the same they are reset where they are, so other Views go on sharing them. Otherwise it lets go of
// the old memory first, and leaves `view` empty if memory runs out. `options` is as for `resize`.
WEFT_IMPL_RESIZING_FUNCTION(realloc)

#undef WEFT_IMPL_RESIZING_FUNCTION

}  // namespace weft
