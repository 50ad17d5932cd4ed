// The chain of small kernels replayed from a graph, beside dispatching it, and on CUDA beside a graph built by hand.
#include <array>
#include <weft/Parallel/Graph.hpp>

#include "../portable/Chains.hpp"
#include "../twins/Launch.hpp"

namespace bench::graphs {

#ifdef WEFT_ENABLE_CUDA
constexpr unsigned versions = weft_names | plain | by_hand;

__global__ void advance_kernel(int n, unsigned* values, int link) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) values[i] = problem::advanced(values[i], link);
}

cudaGraphExec_t build_chain(int n, unsigned* values) {
  constexpr int threads = 128;
  cudaGraph_t graph = nullptr;
  twin::check(cudaGraphCreate(&graph, 0));
  cudaGraphNode_t last = nullptr;
  for (int link = 0; link < problem::chain_length; ++link) {
    std::array<void*, 3> arguments = {&n, &values, &link};
    cudaKernelNodeParams node{};
    node.func = reinterpret_cast<void*>(advance_kernel);
    node.gridDim = dim3((n + threads - 1) / threads);
    node.blockDim = dim3(threads);
    node.kernelParams = arguments.data();
    const cudaGraphNode_t before = last;
    twin::check(cudaGraphAddKernelNode(&last, graph, &before, link == 0 ? 0 : 1, &node));
  }
  cudaGraphExec_t executable = nullptr;
  twin::check(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  twin::check(cudaGraphDestroy(graph));
  return executable;
}

void time_by_hand(Run& run, unsigned* values) {
  const cudaGraphExec_t graph = build_chain(run.size(), values);
  cudaStream_t stream = nullptr;
  twin::check(cudaStreamCreate(&stream));
  run.time([&] {
    twin::check(cudaGraphLaunch(graph, stream));
    twin::check(cudaStreamSynchronize(stream));
  });
  twin::check(cudaStreamDestroy(stream));
  twin::check(cudaGraphExecDestroy(graph));
}
#else
constexpr unsigned versions = weft_names | plain;
#endif

void replay(Run& run) {
  const Space space;
  const auto values = run.array<unsigned>("values", run.size());
  if (run.is(weft_names)) {
    const auto graph = weft::record_graph(space, [&] { dispatch_chain(values); });
    run.time([&] {
      graph.submit();
      space.fence();
    });
  } else if (run.is(plain)) {
    run.time([&] {
      dispatch_chain(values);
      space.fence();
    });
  }
#ifdef WEFT_ENABLE_CUDA
  if (run.is(by_hand)) time_by_hand(run, values.data());
#endif
  expect_chained(run, values);
}

const Cases cases([] { add("features/graph", replay, {1024}, versions, "100 kernels from a graph, or dispatched"); });

}  // namespace bench::graphs
