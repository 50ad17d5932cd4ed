// What describes a graph or a node, besides its work: a label, a device and a work tag.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <weft/Base/Concepts.hpp>
#include <weft/Config.hpp>
#include <weft/Process/Lifecycle.hpp>

#if defined(WEFT_ENABLE_CUDA) || defined(WEFT_IMPL_HIP_ON_NVIDIA)
struct CUgraph_st;
struct CUgraphExec_st;
#elif defined(WEFT_ENABLE_HIP)
struct ihipGraph;
struct hipGraphExec;
#endif

namespace weft {

#if defined(WEFT_ENABLE_CUDA) || defined(WEFT_IMPL_HIP_ON_NVIDIA)
// The vendor's graph, and the executable made from it: `cudaGraph_t` and `cudaGraphExec_t`, or HIP's two.
using NativeGraph = CUgraph_st*;
using NativeGraphExecutable = CUgraphExec_st*;
#elif defined(WEFT_ENABLE_HIP)
// The vendor's graph, and the executable made from it: `hipGraph_t` and `hipGraphExec_t`.
using NativeGraph = ihipGraph*;
using NativeGraphExecutable = hipGraphExec*;
#else
// The vendor's graph, and the executable made from it: CUDA's or HIP's handles in those builds, and else `void*`.
using NativeGraph = void*;
using NativeGraphExecutable = void*;
#endif

// Names the device of an instance, for a graph or a node.
template <class Space>
struct DeviceHandle {
  Space m_exec;  // An instance on that device. The name is Kokkos'.

  // Whether both name one device, even through different instances.
  bool operator==(const DeviceHandle& other) const {
    return m_exec.impl_internal().device_number() == other.m_exec.impl_internal().device_number();
  }
};

// Names the device that `space` runs on.
template <class Space>
  requires is_execution_space_v<Space>
DeviceHandle<Space> get_device_handle(const Space& space) {
  return DeviceHandle<Space>{space};
}

// Gives the body of a `then` node a tag: it is called as `body(Tag())`.
template <class Tag = void>
struct ThenPolicy {
  using work_tag = Tag;  // `void` for none.
};

namespace impl {

// A node's label, and the device that the program expects it to run on.
struct NodeProperties {
  std::string label;
  std::optional<int> device;

  NodeProperties() = default;
  template <class Label>
    requires std::is_convertible_v<const Label&, std::string_view>
  NodeProperties(const Label& text) : label(std::string_view(text)) {}

  void add(std::string_view text) { label = text; }
  template <class Space>
  void add(const DeviceHandle<Space>& handle) {
    require_running("naming the device of a graph node");
    device = handle.m_exec.impl_internal().device_number();
  }
};

}  // namespace impl

// Takes the place of a node's label. It is given a label, a `DeviceHandle` or both, in any order. Adding the node
// throws if the graph is on another device.
template <class... Properties>
impl::NodeProperties node_props(const Properties&... properties) {
  impl::NodeProperties result;
  (result.add(properties), ...);
  return result;
}

}  // namespace weft
