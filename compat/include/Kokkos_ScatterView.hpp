#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>
#include <weft/Containers/ScatterView.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::realloc, weft::resize;

namespace Experimental {
using weft::contribute, weft::create_scatter_view, weft::is_scatter_view, weft::is_scatter_view_v, weft::ScatterView;
using weft::ScatterAtomic, weft::ScatterDuplicated, weft::ScatterNonAtomic, weft::ScatterNonDuplicated;
using weft::ScatterMax, weft::ScatterMin, weft::ScatterProd, weft::ScatterSum;

template <class DataType, class Operation, class Space, class Layout, class Duplication, class Contribution,
          class ChosenContribution>
using ScatterAccess = decltype(ScatterView<DataType, Layout, Space, Operation, Duplication, Contribution>()
                                   .template access<ChosenContribution>());
}  // namespace Experimental
// NOLINTEND(misc-unused-using-decls)

namespace Impl::Experimental {
template <class Space>
struct DefaultDuplication : std::type_identity<weft::impl::default_duplication_t<Space>> {};
template <class Space, class Duplication>
struct DefaultContribution : std::type_identity<weft::impl::default_contribution_t<Space, Duplication>> {};
}  // namespace Impl::Experimental

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
