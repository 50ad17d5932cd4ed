// Sorting an array that lies in chunks, such as a DynamicView: a View stands in for it.
#pragma once

#include <weft/Algorithms/Sorting/SortArrays.hpp>
#include <weft/Core.hpp>

namespace weft::impl {

template <class T>
concept Chunked = requires(const T& array) { array.impl_outline(); };

template <class AnyArray>
RawArray outline_of(const AnyArray& array) {
  if constexpr (Chunked<AnyArray>) return array.impl_outline();
  else return impl::array_of(array);
}

// Calls `reorder` with a copy of `array`, and copies that back. It is complete on return.
template <class Space, Chunked AnyArray, class Reorder>
void reorder_in_a_view(const Space& space, const AnyArray& array, const Reorder& reorder) {
  require_running("the sort of", array.label());
  refuse_if_recording(space.impl_internal(), "the sort of a DynamicView");
  const View<typename AnyArray::data_type, typename AnyArray::device_type> whole(array.label(), array.size());
  deep_copy(space, whole, array);
  reorder(whole);
  deep_copy(space, array, whole);
  space.fence(sort_label);
}

}  // namespace weft::impl
