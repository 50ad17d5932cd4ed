// What Kokkos has for Views beyond Weft's own names.
#pragma once

#include <impl/Kokkos_ViewMapping.hpp>
#include <weft/Core.hpp>

namespace Kokkos {

// An enumerator, so that a kernel may bind a reference to it.
enum { ARRAY_LAYOUT_MAX_RANK = weft::impl::max_rank };  // NOLINT(performance-enum-size)

using weft::subview;

// The result has these memory traits in place of the source's.
template <class Traits, class Data, class... Properties, class... Slices>
  requires weft::is_memory_traits_v<Traits>
WEFT_FORCEINLINE_FUNCTION auto subview(const weft::View<Data, Properties...>& view, Slices... slices) {
  using Part = weft::Subview<weft::View<Data, Properties...>, Slices...>;
  return weft::View<typename Part::data_type, typename Part::array_layout, typename Part::device_type, Traits>(
      weft::subview(view, slices...));
}

}  // namespace Kokkos
