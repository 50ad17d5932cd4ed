// What CUDA's and HIP's executable graphs share. See VendorCalls.hpp for how to include it.
#pragma once

#include <memory>
#include <type_traits>
#include <weft/Device/VendorGraph.hpp>
#include <weft/Gpu/Driver/VendorCalls.hpp>

namespace weft::impl::vendor {

using NativeGraph = WEFT_RUNTIME(Graph_t);

struct DestroyGraph {
  void operator()(NativeGraph graph) const { discard(WEFT_RUNTIME(GraphDestroy)(graph)); }
};
using OwnedGraph = std::unique_ptr<std::remove_pointer_t<NativeGraph>, DestroyGraph>;

class RuntimeGraph : public VendorGraph {
 public:
  RuntimeGraph(int device, NativeGraph source) : device_(device) {
    WEFT_RUNTIME_CALL(GraphInstantiateWithFlags, &executable_, source, 0);
  }
  RuntimeGraph(const RuntimeGraph&) = delete;
  RuntimeGraph& operator=(const RuntimeGraph&) = delete;
  ~RuntimeGraph() override {
    select_on_new_thread(device_);
    discard(WEFT_RUNTIME(GraphExecDestroy)(executable_));
  }

  void launch(DriverStream stream) override { WEFT_RUNTIME_CALL(GraphLaunch, executable_, select(stream)); }
  // Earlier launches are not affected. If it returns false, the graph is fit only to be destroyed.
  virtual bool try_update(NativeGraph source) = 0;

  // Takes the graph that it was made or updated from.
  void keep(OwnedGraph graph) noexcept { source_ = std::move(graph); }

  void* source() const override { return source_.get(); }
  void* executable() const override { return executable_; }
  void instantiate_again() override {
    select(device_);
    WEFT_RUNTIME(GraphExec_t) fresh = nullptr;
    WEFT_RUNTIME_CALL(GraphInstantiateWithFlags, &fresh, source_.get(), 0);
    discard(WEFT_RUNTIME(GraphExecDestroy)(std::exchange(executable_, fresh)));
  }

 protected:
  WEFT_RUNTIME(GraphExec_t) executable_ = nullptr;

 private:
  int device_;
  OwnedGraph source_;
};

// From a capture that queued nothing, as a loop over an empty range does. ROCm 5.2 cannot launch such a graph.
class EmptyGraph final : public CapturedGraph {
  void launch(DriverStream /*stream*/) override {}
};

}  // namespace weft::impl::vendor
