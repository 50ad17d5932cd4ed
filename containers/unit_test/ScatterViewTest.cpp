#include <thread>
#include <weft/Containers/ScatterView.hpp>
#include <weft/Parallel/Graph.hpp>

#include "Support.hpp"

namespace weft::test {

WEFT_INLINE_FUNCTION int amount_of(int i) { return i % 1000 == 0 ? 2 : i % 7 == 0 ? -1 : 1; }

template <class Scatter>
struct Update {
  Scatter scatter;
  int bins;
  WEFT_FUNCTION void operator()(int i) const { scatter.access()(scramble(i) % bins).update(amount_of(i)); }
};

template <class Space, class Operation, class Duplication = void, class Contribution = void>
void check_scatter(int (*join)(int, int)) {
  for (const int bins : {1, 33, 1500}) {
    auto twin = tabulate(bins, [](int i) { return i % 5 - 2; });
    const auto result = to_view<Space>(twin);
    const auto scatter = create_scatter_view<Operation, Duplication, Contribution>(result);
    for (const int n : {0, 3000, 257}) {
      parallel_for(RangePolicy<Space>(0, n), Update<decltype(scatter)>{scatter, bins});
      contribute(result, scatter);
      scatter.reset_except(result);
      for (int i = 0; i < n; ++i) twin[scramble(i) % bins] = join(twin[scramble(i) % bins], amount_of(i));
      ASSERT_EQ(to_vector(result), twin) << bins << " bins";
    }
  }
}

int sum(int a, int b) { return a + b; }

WEFT_TEST(ScatterView, EachOperationMatchesASerialLoop) {
  check_scatter<Space, ScatterSum>(sum);
  check_scatter<Space, ScatterProd>([](int a, int b) { return a * b; });
  check_scatter<Space, ScatterMin, ScatterDuplicated>([](int a, int b) { return std::min(a, b); });
  check_scatter<Space, ScatterMax, ScatterNonDuplicated>([](int a, int b) { return std::max(a, b); });
}

// On a GPU the duplicate is shared, so it is updated atomically whatever was asked.
WEFT_DEFAULT_TEST(ScatterView, DuplicatedNeedsNoAtomicsFromTheProgram) {
  check_scatter<Space, ScatterSum, ScatterDuplicated, ScatterNonAtomic>(sum);
}

WEFT_TEST(ScatterView, ResizesAndContributesToAnyLayout) {
  ScatterView<int* [2], LayoutLeft, Space> scatter("scatter", 3);
  parallel_for(
      RangePolicy<Space>(0, 300), WEFT_LAMBDA(int i) {
        auto access = scatter.access();
        access(i % 3, 0) += 3;
        access(i % 3, 0)--;
        ++access(i % 2, 1);
      });
  resize(scatter, 5);
  const View<int**, LayoutRight, Space> wide("wide", 5, 4);
  contribute(Space(), subview(wide, ALL, make_pair(1, 3)), scatter);
  const auto host = on_host(wide);
  EXPECT_EQ(std::vector(host.data(), host.data() + 16),
            (std::vector{0, 200, 150, 0, 0, 200, 150, 0, 0, 200, 0, 0, 0, 0, 0, 0}));

  const auto own = scatter.subview();
  contribute(own, scatter);
  scatter.reset_except(Space(), own);
  EXPECT_EQ(on_host(own)(1, 1), 150);
  EXPECT_ERROR(contribute(wide, scatter), "\"wide\"", "(5, 4)", "(5, 2)");
  EXPECT_ERROR(scatter.realloc(std::size_t(-4)), "\"scatter\"", "-4");
  scatter.reset();
  EXPECT_EQ(on_host(own)(1, 1), 0);
  realloc(scatter, 0);
  EXPECT_EQ(scatter.subview().size(), 0U);
}

WEFT_DEFAULT_TEST(ScatterView, NewElementsStartAsTheIdentity) {
  ScatterView<double*, LayoutRight, Space, ScatterProd> scatter(view_alloc("scatter", Space()), 1);
  parallel_for(
      40, WEFT_LAMBDA(int i) {
        if (i < 22) scatter.access()[0] *= 2;
        else scatter.access()[0] /= 2;
      });
  scatter.resize(2);
  EXPECT_EQ(to_vector(scatter.subview()), (std::vector{16.0, 1.0}));
}

WEFT_HOST_TEST(ScatterView, ThreadsWithoutASlotLoseNothing) {
  const View<int*, Space> result("result", 1);
  const auto scatter = create_scatter_view<ScatterSum, ScatterDuplicated>(result);
  const auto add = [&](int) { scatter.template access<ScatterNonAtomic>()(0) += 1; };
  const int threads = impl::has_host_threads<Space> ? 4 : 0;
  for (int round = 1; round <= 2; ++round) {
    std::vector<std::thread> outsiders(threads);
    for (auto& outsider : outsiders)
      outsider = std::thread([&] {
        for (int i = 0; i < 50000; ++i) add(i);
      });
    parallel_for(RangePolicy<Space>(0, 50000), add);
    for (auto& outsider : outsiders) outsider.join();
    contribute(result, scatter);
    scatter.reset();
    EXPECT_EQ(result(0), round * (threads + 1) * 50000);
  }
}

WEFT_TEST(ScatterView, IsResetAndContributedByAGraph) {
  const Space space;
  const View<int*, Space> result("result", 1);
  const ScatterView<int*, typename Space::array_layout, Space> scatter("scatter", 1);
  const Graph graph = record_graph(space, [&] {
    scatter.reset(space);
    parallel_for(RangePolicy<Space>(space, 1, 7), Update<decltype(scatter)>{scatter, 1});
    contribute(space, result, scatter);
  });
  for (int round = 0; round < 3; ++round) graph.submit();
  EXPECT_EQ(to_vector(result), std::vector{18});
}

WEFT_TEST(ScatterView, ReallocToTheSameExtentsResetsWhatCopiesShare) {
  ScatterView<int*, typename Space::array_layout, Space> scatter("scatter", 1);
  const auto copy = scatter;
  const Update<decltype(scatter)> update{copy, 1};
  parallel_for(RangePolicy<Space>(1, 700), update);
  realloc(scatter, 1);
  parallel_for(RangePolicy<Space>(1, 7), update);
  realloc(WithoutInitializing, scatter, 1);
  const View<int*, Space> result("result", 1);
  contribute(result, scatter);
  EXPECT_EQ(to_vector(result), std::vector{6});
}

}  // namespace weft::test
