// A KernelChain as a CUDA graph. See Gpu/Driver/VendorCalls.hpp for how to include it.
#pragma once

#include <span>
#include <vector>
#include <weft/Gpu/Driver/VendorGraphCalls.hpp>

namespace weft::impl::vendor {

class CudaChain final : public KernelChain {
 public:
  CudaChain(int device, std::span<const KernelCall> calls) : device_(device) {
    select(device);
    const RelaxedCapture relaxed;
    NativeGraph graph = nullptr;
    WEFT_RUNTIME_CALL(GraphCreate, &graph, 0);
    source_.reset(graph);
    for (const KernelCall& call : calls) {
      const Parameters parameters(call);
      WEFT_RUNTIME_CALL(GraphAddKernelNode, &nodes_.emplace_back(), graph, nullptr, 0, &parameters.native);
      if (nodes_.size() > 1) join_last_two(call.shape.overlaps());
    }
    WEFT_RUNTIME_CALL(GraphInstantiateWithFlags, &executable_, graph, 0);
  }
  CudaChain(const CudaChain&) = delete;
  CudaChain& operator=(const CudaChain&) = delete;
  ~CudaChain() override {
    select_on_new_thread(device_);
    discard(cudaGraphExecDestroy(executable_));
  }

  void launch(DriverStream stream) override { WEFT_RUNTIME_CALL(GraphLaunch, executable_, select(stream)); }

  void change(std::size_t place, const KernelCall& call) override {
    select(device_);
    const Parameters parameters(call);
    WEFT_RUNTIME_CALL(GraphExecKernelNodeSetParams, executable_, nodes_[place], &parameters.native);
  }

 private:
  struct Parameters {
    explicit Parameters(const KernelCall& call) : arguments(pointers_to(call.arguments, call.shape)) {
      native.func = const_cast<void*>(call.entry);
      native.gridDim = dim3(call.shape.blocks);
      native.blockDim = dim3(static_cast<unsigned>(call.shape.threads));
      native.sharedMemBytes = static_cast<unsigned>(call.shape.shared_bytes);
      native.kernelParams = arguments.data();
    }

    ArgumentPointers arguments;
    cudaKernelNodeParams native{};
  };

  void join_last_two(bool overlaps) {
    const cudaGraphNode_t* const later = &nodes_.back();
    cudaGraphEdgeData edge{};
    if (overlaps) {
      edge.from_port = cudaGraphKernelNodePortProgrammatic;
      edge.type = cudaGraphDependencyTypeProgrammatic;
    }
#if CUDART_VERSION >= 13000
    WEFT_RUNTIME_CALL(GraphAddDependencies, source_.get(), later - 1, later, &edge, 1);
#else
    WEFT_RUNTIME_CALL(GraphAddDependencies_v2, source_.get(), later - 1, later, &edge, 1);
#endif
  }

  int device_;
  OwnedGraph source_;  // a change names a node of it
  std::vector<cudaGraphNode_t> nodes_;
  cudaGraphExec_t executable_ = nullptr;
};

}  // namespace weft::impl::vendor
