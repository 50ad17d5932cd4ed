#pragma once

#include <Kokkos_Core.hpp>
#include <weft/Containers/OffsetView.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::create_mirror, weft::create_mirror_view, weft::create_mirror_view_and_copy, weft::deep_copy;
using weft::subview;

namespace Experimental {
using weft::is_offset_view, weft::is_offset_view_v, weft::OffsetView, weft::subview;
using index_list_type = std::initializer_list<std::int64_t>;
}  // namespace Experimental
// NOLINTEND(misc-unused-using-decls)

}  // namespace Kokkos
