// Lets copies and fills, which walk by strides, reach the elements of a View that has none.
#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/View/Indexing/CustomLayout.hpp>

namespace weft::impl {

// A Placement turns an offset by the strides of a mapping's `shape()` into one in memory.
struct InPlace {
  WEFT_FORCEINLINE_FUNCTION std::size_t operator()(std::size_t offset) const { return offset; }
};

template <class AnyMapping>
struct Placement {
  AnyMapping mapping;

  WEFT_FORCEINLINE_FUNCTION std::size_t operator()(std::size_t offset) const { return mapping.offset_of_nth(offset); }
};

template <class AnyView>
auto placement_of([[maybe_unused]] const AnyView& view) {
  if constexpr (has_strides<AnyView>) return InPlace();
  else return Placement<typename AnyView::impl_mapping_type>{view.impl_mapping()};
}

template <class Action, class To, class From>
struct PlacedAction {
  Action action;
  To to_place;
  From from_place;

  void on_host(std::size_t to_offset, std::size_t from_offset) const {
    action.on_host(to_place(to_offset), from_place(from_offset));
  }
  WEFT_IMPL_DEVICE void on_device(std::size_t to_offset, std::size_t from_offset) const {
    action.on_device(to_place(to_offset), from_place(from_offset));
  }
};

// `action` is one of those in ElementActions.hpp.
template <class Action, class To, class From = InPlace>
auto placed(const Action& action, [[maybe_unused]] const To& to, [[maybe_unused]] const From& from = {}) {
  if constexpr (std::is_same_v<To, InPlace> && std::is_same_v<From, InPlace>) return action;
  else return PlacedAction<Action, To, From>{action, to, from};
}

}  // namespace weft::impl
