// A KernelChain as a CUDA or HIP graph. See VendorCalls.hpp for how to include it.
#pragma once

#include <span>
#include <vector>
#include <weft/Gpu/Driver/VendorGraphCalls.hpp>

namespace weft::impl::vendor {

using NativeNode = WEFT_RUNTIME(GraphNode_t);

class RuntimeChain : public KernelChain {
 public:
  // Makes `later` follow `earlier`.
  using Join = void (*)(NativeGraph graph, NativeNode earlier, NativeNode later, bool overlaps);

  RuntimeChain(int device, std::span<const KernelCall> calls, Join join) : device_(device), nodes_(calls.size()) {
    select(device);
    const RelaxedCapture relaxed;
    NativeGraph graph = nullptr;
    WEFT_RUNTIME_CALL(GraphCreate, &graph, 0);
    source_.reset(graph);
    for (std::size_t place = 0; place < calls.size(); ++place) {
      Node& node = nodes_[place];
      WEFT_RUNTIME_CALL(GraphAddKernelNode, &node.handle, graph, nullptr, 0, node.set(calls[place]));
      if (place > 0) join(graph, nodes_[place - 1].handle, node.handle, node.shape.overlaps());
    }
    WEFT_RUNTIME_CALL(GraphInstantiateWithFlags, &executable_, graph, 0);
  }
  RuntimeChain(const RuntimeChain&) = delete;
  RuntimeChain& operator=(const RuntimeChain&) = delete;
  ~RuntimeChain() override {
    select_on_new_thread(device_);
    discard(WEFT_RUNTIME(GraphExecDestroy)(executable_));
  }

  void launch(DriverStream stream) override { WEFT_RUNTIME_CALL(GraphLaunch, executable_, select(stream)); }

  void change(std::size_t place, const KernelCall& call) override {
    select(device_);
    WEFT_RUNTIME_CALL(GraphExecKernelNodeSetParams, executable_, nodes_[place].handle, nodes_[place].set(call));
  }

 private:
  // ROCm 5.2 keeps the addresses of the arguments, and reads them at each launch.
  struct Node {
    const WEFT_RUNTIME(KernelNodeParams) * set(const KernelCall& call) {
      shape = call.shape;
      arguments = pointers_to(call.arguments, shape);
      parameters.func = const_cast<void*>(call.entry);
      parameters.gridDim = dim3(shape.blocks);
      parameters.blockDim = dim3(static_cast<unsigned>(shape.threads));
      parameters.sharedMemBytes = static_cast<unsigned>(shape.shared_bytes);
      parameters.kernelParams = arguments.data();
      return &parameters;
    }

    NativeNode handle = nullptr;
    LaunchShape shape;
    ArgumentPointers arguments{};
    WEFT_RUNTIME(KernelNodeParams) parameters {};
  };

  int device_;
  std::vector<Node> nodes_;
  OwnedGraph source_;  // a change names a node of it
  WEFT_RUNTIME(GraphExec_t) executable_ = nullptr;
};

}  // namespace weft::impl::vendor
