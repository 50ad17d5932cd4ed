#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>
#include <weft/Containers/DynRankView.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::create_mirror, weft::create_mirror_view, weft::create_mirror_view_and_copy, weft::deep_copy;
using weft::DynRankView, weft::is_dyn_rank_view, weft::is_dyn_rank_view_v;
using weft::rank, weft::realloc, weft::resize, weft::subdynrankview, weft::Subdynrankview, weft::subview;
// NOLINTEND(misc-unused-using-decls)

}  // namespace Kokkos

// It uses the names above.
#include <KokkosExp_InterOp.hpp>

#include <weft/Base/RestoreMacros.hpp>
