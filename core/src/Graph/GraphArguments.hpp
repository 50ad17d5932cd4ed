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
using NativeGraph = CUgraph_st*;
using NativeGraphExecutable = CUgraphExec_st*;
#elif defined(WEFT_ENABLE_HIP)
using NativeGraph = ihipGraph*;
using NativeGraphExecutable = hipGraphExec*;
#else
using NativeGraph = void*;
using NativeGraphExecutable = void*;
#endif

// Names the device of an instance. The member has Kokkos' name.
template <class Space>
struct DeviceHandle {
  Space m_exec;

  bool operator==(const DeviceHandle& other) const {
    return m_exec.impl_internal().device_number() == other.m_exec.impl_internal().device_number();
  }
};

template <class Space>
  requires is_execution_space_v<Space>
DeviceHandle<Space> get_device_handle(const Space& space) {
  return DeviceHandle<Space>{space};
}

// Gives the body of a `then` node a tag.
template <class Tag = void>
struct ThenPolicy {
  using work_tag = Tag;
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

// A label, a device handle or both, in any order. It takes the place of a node's label.
template <class... Properties>
impl::NodeProperties node_props(const Properties&... properties) {
  impl::NodeProperties result;
  (result.add(properties), ...);
  return result;
}

}  // namespace weft
