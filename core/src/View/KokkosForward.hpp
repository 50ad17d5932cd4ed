// The types that Kokkos' spellings of a View's internals lead to. compat/ defines them.
#pragma once

#include <cstddef>
#include <weft/View/Indexing/Extents.hpp>

namespace Kokkos::Experimental {
struct EmptyViewHooks;
}

namespace Kokkos::Impl {

class SharedAllocationTracker;

template <std::size_t... Fixed>
struct ViewDimension;

template <class Traits, class... Arguments>
class ViewMapping;

}  // namespace Kokkos::Impl

namespace weft::impl {

template <class ExtentList>
struct KokkosDimension;
template <std::size_t... Fixed>
struct KokkosDimension<Extents<Fixed...>> {
  using type = Kokkos::Impl::ViewDimension<Fixed...>;
};

}  // namespace weft::impl
