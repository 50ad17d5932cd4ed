#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>
#include <set>
#include <weft/Parallel/Graph.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
namespace Kokkos {

using weft::create_graph, weft::Graph, weft::when_all;

namespace Experimental {
using weft::create_graph, weft::Graph, weft::GraphNodeRef, weft::when_all;
using weft::get_device_handle, weft::node_props, weft::ThenPolicy;
using TypeErasedTag = weft::impl::AnyNode;

// Kokkos 4's spellings of the constructors.
template <class Space = DefaultExecutionSpace>
  requires is_execution_space_v<Space>
Graph<Space> create_graph(const Space& space = Space()) {
  return Graph<Space>(space);
}
template <class Space, class Handle>
Graph<Space> create_graph_from_native(const Space& space, Handle* native) {
  return Graph<Space>(space, native);
}
}  // namespace Experimental

namespace Impl {
using weft::DeviceHandle;
}

}  // namespace Kokkos
// NOLINTEND(misc-unused-using-decls)

#include <weft/Base/RestoreMacros.hpp>
