// Order and memory reuse among the instances of a GPU.
#include "Support.hpp"

namespace weft::test {

WEFT_GPU_TEST(GpuStreams, AViewFreedUnderAKernelIsNotReusedElsewhere) {
  constexpr int size = 100000;
  const Space other = partition_space(Space(), 1)[0];
  EXPECT_FALSE(other == Space());
  const View<long, Space> seen("seen");
  for (int round = 0; round < 5; ++round) {
    View<int*, Space> doomed("doomed", size);
    deep_copy(other, doomed, 1);
    parallel_reduce(RangePolicy<Space>(other, 0, size), WEFT_LAMBDA(int i, long& sum) { sum += doomed(i)++; }, seen);
    doomed = {};

    const View<int*, Space> fresh(view_alloc("fresh", Space(), WithoutInitializing), size);
    deep_copy(Space(), fresh, 7);
    Space().fence();
    ASSERT_EQ(on_host(seen)(), size);
    ASSERT_TRUE(to_vector(fresh) == std::vector<int>(size, 7));
  }
}

WEFT_GPU_TEST(GpuStreams, PinnedMemoryFreedUnderAKernelIsNotHandedToTheHost) {
  View<int*, SharedHostPinnedSpace> doomed("doomed", 5000);
  parallel_for(5000, WEFT_LAMBDA(int i) { doomed(i) = 1; });
  doomed = {};
  const View<int*, SharedHostPinnedSpace> fresh(view_alloc("fresh", Space(), WithoutInitializing), 5000);
  std::fill_n(fresh.data(), 5000, 7);
  EXPECT_EQ(to_vector(fresh), std::vector<int>(5000, 7));
}

WEFT_GPU_TEST(GpuStreams, CallsWithAnInstanceAreOrderedOnIt) {
  const Space stream = partition_space(Space(), 1)[0];
  View<int*, Space> values(view_alloc(stream, "values"), 4000);
  const View<int*, SharedHostPinnedSpace> result("result", 8000);
  deep_copy(stream, values, 2);
  parallel_for(RangePolicy(stream, 0, 4000), WEFT_LAMBDA(int i) { values(i) *= i; });
  resize(stream, values, 8000);
  deep_copy(stream, result, values);
  stream.fence();
  EXPECT_EQ(std::vector<int>(result.data(), result.data() + 8000),
            tabulate(8000, [](int i) { return i < 4000 ? 2 * i : 0; }));
}

struct Spread {
  using value_type = int[];
  int value_count;
  WEFT_FUNCTION void operator()(int i, value_type counts) const { counts[i % value_count] += 1; }
};

WEFT_GPU_TEST(GpuStreams, BuffersGrowUnderQueuedKernels) {
  const Space stream = partition_space(Space(), 1)[0];
  std::vector<View<int*, Space>> results;
  for (int bins = 2; bins <= 2048; bins *= 4) results.emplace_back("bins", bins);
  for (const auto& result : results)
    parallel_reduce(RangePolicy(stream, 0, 4096), Spread{result.extent_int(0)}, result);
  for (const auto& result : results)
    EXPECT_EQ(to_vector(result), std::vector<int>(result.size(), 4096 / result.extent_int(0)));
}

}  // namespace weft::test
