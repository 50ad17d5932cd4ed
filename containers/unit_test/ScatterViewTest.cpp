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
  WEFT_FUNCTION void operator()(int i) const {
    scatter.access()(scramble(i) % bins).update(static_cast<typename Scatter::original_value_type>(amount_of(i)));
  }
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

// Enough indices for a GPU to give each block a copy of so many elements.
template <class Space>
int enough_for_block_copies(int elements) {
  return Space::impl_is_gpu ? Space().concurrency() * std::max(5, elements / 50) + 77 : 5000;
}

template <class Space, class T, class Duplication = void>
void check_long_loop(int bins) {
  const int n = enough_for_block_copies<Space>(bins);
  auto twin = tabulate(bins, [](int i) { return static_cast<T>(i % 5); });
  const auto result = to_view<Space>(twin);
  const auto scatter = create_scatter_view<ScatterSum, Duplication>(result);
  parallel_for(RangePolicy<Space>(0, n), Update<decltype(scatter)>{scatter, bins});
  contribute(result, scatter);
  for (int i = 0; i < n; ++i) twin[scramble(i) % bins] += static_cast<T>(amount_of(i));
  EXPECT_EQ(to_vector(result), twin) << bins << " bins of " << sizeof(T) << " bytes";
}

WEFT_TEST(ScatterView, SumsALongLoopIntoAFewElements) {
  check_long_loop<Space, int>(1);
  check_long_loop<Space, float>(33);
  check_long_loop<Space, std::int64_t, ScatterDuplicated>(301);
  check_long_loop<Space, double>(4096);
}

template <class Space>
struct SeveralTargets {
  using Rows = ScatterView<int**, LayoutLeft, Space>;
  using Sums = ScatterView<double*, LayoutLeft, Space>;

  Rows rows;
  Sums large, small[4];

  WEFT_FUNCTION void operator()(int i) const {
    if (i % 3 == 0) return;
    rows.access()(i % 2, i % 3) += 1;
    large.access()(i % 5000) += 1;
    for (int k = 0; k < 4; ++k) small[k].access()(k) -= k;
    const Sums copy = small[0];
    copy.access()(0) += 1;
  }
};

// They are more than a block has copies of, one is too large, and one has gaps.
WEFT_TEST(ScatterView, KeepsSeveralTargetsApart) {
  using Functor = SeveralTargets<Space>;
  const int n = enough_for_block_copies<Space>(0) / 6 * 6 + 6;
  const View<int**, LayoutLeft, Space> matrix("matrix", 3, 3);
  const auto top = subview(matrix, make_pair(0, 2), ALL);
  Functor functor{typename Functor::Rows(top), typename Functor::Sums("large", 5000), {}};
  for (auto& small : functor.small) small = typename Functor::Sums("small", 4);
  parallel_for(RangePolicy<Space>(0, n), functor);

  contribute(top, functor.rows);
  const auto host = on_host(matrix);
  const int each = n / 6;
  EXPECT_EQ(std::vector(host.data(), host.data() + 9), (std::vector{0, 0, 0, each, each, 0, each, each, 0}));
  const View<double*, Space> large("large", 5000), small("small", 4);
  contribute(large, functor.large);
  std::vector<double> twin(5000);
  for (int i = 0; i < n; ++i) twin[i % 5000] += i % 3 == 0 ? 0 : 1;
  EXPECT_EQ(to_vector(large), twin);
  for (const auto& one : functor.small) contribute(small, one);
  EXPECT_EQ(to_vector(small), (std::vector{4.0 * each, -4.0 * each, -8.0 * each, -12.0 * each}));
}

WEFT_GPU_TEST(ScatterView, GetsBlockCopiesOnlyWhereTheyRepay) {
  using Functor = SeveralTargets<Space>;
  using Sums = typename Functor::Sums;
  static_assert(impl::may_request_block_copies<typename Space::impl_vendor, Functor>);
  Functor functor{{}, Sums("large", 5000), {Sums("a", 4000), Sums("b", 200), Sums("c", 3)}};
  const impl::GpuDispatch dispatch(Space().impl_internal(), {});
  const auto elements_copied = [&](std::uint64_t indices) {
    unsigned char granted[sizeof functor];
    const auto copies =
        impl::plan_block_copies(dispatch.limits(), indices, 256, &functor, sizeof functor, granted).copies;
    return tabulate(copies.count, [&](int k) { return static_cast<int>(copies.arrays[k].count); });
  };
  const auto device = static_cast<std::uint64_t>(Space().concurrency());
  EXPECT_EQ(elements_copied(device), std::vector<int>());
  EXPECT_EQ(elements_copied(4 * device), (std::vector{200, 3}));
  EXPECT_EQ(elements_copied(100 * device), (std::vector{4000, 3}));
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
