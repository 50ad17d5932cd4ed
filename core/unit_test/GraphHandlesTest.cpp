#include <weft/Parallel/Graph.hpp>

#include "Support.hpp"

#if defined(WEFT_ENABLE_CUDA)
#include <cuda_runtime.h>
#define WEFT_TEST_VENDOR(name) cuda##name
#elif defined(WEFT_ENABLE_HIP)
#include <weft/HIP/HipRuntime.hpp>
#define WEFT_TEST_VENDOR(name) hip##name
#endif

namespace weft::test {

template <class Space>
struct AppendDigit {
  struct Twice {};
  View<int, Space> number;
  int digit;

  WEFT_FUNCTION void operator()() const { number() = number() * 10 + digit; }
  WEFT_FUNCTION void operator()(int /*i*/) const { (*this)(); }
  WEFT_FUNCTION void operator()(Twice) const { number() = number() * 100 + digit * 11; }
};

struct UndefinedCount {
  static const int value = 1;
};

WEFT_TEST(Graph, TakesDeviceHandlesAndTags) {
  using Append = AppendDigit<Space>;
  const View<int, Space> number("number");
  const auto device = get_device_handle(Space());
  const auto graph = create_graph(device, [&](const typename Graph<Space>::root_t& root) {
    root.then_parallel_for(node_props(device, "first"), UndefinedCount::value, Append{number, 1})
        .then("second", Space(), Append{number, 2})
        .then(ThenPolicy<typename Append::Twice>(), Append{number, 3})
        .then("last", Space(), ThenPolicy<typename Append::Twice>(), Append{number, 4});
  });
  graph.node("first").update(Append{number, 5});
  graph.submit();
  EXPECT_EQ(on_host(number)(), 523'344);
  EXPECT_TRUE(Graph(device).get_device_handle() == get_device_handle(partition_space(Space(), 1)[0]));
}

WEFT_TEST(Graph, SaysWhyItHasNoVendorsHandle) {
  const Graph<Space> graph;
  EXPECT_ERROR(graph.native_graph(), "no handle", Space::impl_is_gpu ? "no nodes" : "on the host");
  graph.root_node().then_host("report", [] {});
  EXPECT_ERROR(graph.native_graph_exec(), "no handle", Space::impl_is_gpu ? "\"report\"" : "on the host");
}

WEFT_GPU_TEST(Graph, GivesItsVendorsHandles) {
  const View<int, Space> number("number");
  const Graph<Space> graph;
  const auto node = graph.root_node().then_parallel_for(1, AppendDigit<Space>{number, 1});
#ifdef WEFT_TEST_VENDOR
  constexpr auto success = WEFT_TEST_VENDOR(Success);
  static_assert(std::is_same_v<decltype(graph.native_graph()), WEFT_TEST_VENDOR(Graph_t)>);
  WEFT_TEST_VENDOR(GraphNode_t) added = nullptr;
  const View<int, Space> filled("filled");
  WEFT_TEST_VENDOR(MemsetParams) fill{};
  fill.dst = filled.data();
  fill.value = 1;
  fill.elementSize = 1;
  fill.width = fill.pitch = sizeof(int);
  fill.height = 1;
  ASSERT_EQ(WEFT_TEST_VENDOR(GraphAddMemsetNode)(&added, graph.native_graph(), nullptr, 0, &fill), success);
  graph.submit();
  EXPECT_EQ(on_host(filled)(), 0x01010101);

  node.update(AppendDigit<Space>{number, 2});
  ASSERT_EQ(WEFT_TEST_VENDOR(GraphLaunch)(graph.native_graph_exec(), Space().stream()), success);
  EXPECT_EQ(on_host(number)(), 12);
  std::size_t nodes = 0;
  ASSERT_EQ(WEFT_TEST_VENDOR(GraphGetNodes)(graph.native_graph(), nullptr, &nodes), success);
  EXPECT_EQ(nodes, 1U);
#else
  EXPECT_ERROR(graph.native_graph(), "no handle", "CUDA or HIP");
  node.update(AppendDigit<Space>{number, 2});
  graph.submit();
  EXPECT_EQ(on_host(number)(), 2);
#endif
}

}  // namespace weft::test

#undef WEFT_TEST_VENDOR
