#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>
#include <weft/Containers/OffsetView.hpp>

#define KOKKOS_INVALID_OFFSET ::std::int64_t(::weft::impl::no_offset)
#define KOKKOS_INVALID_INDEX_RANGE {KOKKOS_INVALID_OFFSET, KOKKOS_INVALID_OFFSET}

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::create_mirror, weft::create_mirror_view, weft::create_mirror_view_and_copy, weft::deep_copy;
using weft::subview;

namespace Experimental {
using weft::is_offset_view, weft::is_offset_view_v, weft::OffsetView, weft::rank, weft::subview;
template <class Integer>
using IndexRange = Array<Integer, 2>;
using index_list_type = std::initializer_list<std::int64_t>;
}  // namespace Experimental
// NOLINTEND(misc-unused-using-decls)

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
