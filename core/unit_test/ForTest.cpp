#include <limits>

#include "Support.hpp"

namespace weft::test {

// Counts visits, with a guard element on each side.
template <class Space, class Index>
struct Visit {
  View<int*, Space> visits;
  std::int64_t first;
  WEFT_FUNCTION void operator()(Index i) const { ++visits(static_cast<std::int64_t>(i) - first + 1); }
};

template <class Index, class Policy>
void expect_each_index_once(const Policy& policy) {
  using Space = typename Policy::execution_space;
  const auto count = static_cast<int>(policy.end() - policy.begin());
  const View<int*, Space> visits("visits", count + 2);
  parallel_for("visit", policy, Visit<Space, Index>{visits, static_cast<std::int64_t>(policy.begin())});
  EXPECT_EQ(to_vector(visits), tabulate(count + 2, [&](int k) { return int{k >= 1 && k <= count}; }))
      << "[" << +policy.begin() << ", " << +policy.end() << ")";
}

WEFT_TEST(For, VisitsEachIndexOnce) {
  for (const int size : sizes)
    for (const int first : {0, 7, -100}) expect_each_index_once<int>(RangePolicy<Space>(first, first + size));
}

WEFT_TEST(For, VisitsEachIndexOfARangeThatTakesSeveralLaunches) {
  expect_each_index_once<int>(RangePolicy<Space>(-5, 5'000'003));
}

WEFT_TEST(For, CrossesPowersOfTwo) {
  for (const int power : {31, 32, 39}) {
    const std::int64_t edge = std::int64_t{1} << power;
    expect_each_index_once<std::int64_t>(RangePolicy<Space>(edge - 700, edge + 700));
    expect_each_index_once<std::int64_t>(RangePolicy<Space>(-edge - 700, -edge + 700));
  }
}

template <class Space, class Index>
void expect_range_to_the_maximum(Index count) {
  constexpr Index last = std::numeric_limits<Index>::max();
  expect_each_index_once<Index>(RangePolicy<Space, IndexType<Index>>(last - count, last));
}

WEFT_TEST(For, EndsAtTheMaximumOfItsIndexType) {
  expect_each_index_once<std::int8_t>(RangePolicy<Space, IndexType<std::int8_t>>(-128, 127));
  expect_range_to_the_maximum<Space, std::uint16_t>(65535);
  expect_range_to_the_maximum<Space, int>(1000);
  expect_range_to_the_maximum<Space, unsigned>(1000);
  expect_range_to_the_maximum<Space, std::int64_t>(1000);
}

WEFT_TEST(For, TakesAnyScheduleAndChunkSize) {
  for (const int chunk : {0, 1, 7, 5000}) {
    expect_each_index_once<int>(RangePolicy<Space>(3, 1003, ChunkSize(chunk)));
    expect_each_index_once<int>(RangePolicy<Schedule<Dynamic>, Space>(3, 1003).set_chunk_size(chunk));
  }
}

WEFT_TEST(For, TakesLaunchBoundsBelowAWarpAndBeyondTheDevice) {
  expect_each_index_once<int>(RangePolicy<Space, LaunchBounds<7>>(0, 1000));
  expect_each_index_once<int>(RangePolicy<Space, LaunchBounds<100, 2>>(0, 1000));
  expect_each_index_once<int>(RangePolicy<Space, LaunchBounds<4096>>(0, 1000));
}

#ifdef __NVCC__
WEFT_GPU_TEST(For, TakesALambdaThatIsOnlyForTheDevice) {
  const View<int*> values("values", 70);
  parallel_for(70, [=] __device__(int i) { values(i) = 2; });
  int sum = 0;
  parallel_reduce(70, [=] __device__(int i, int& partial) { partial += values(i); }, sum);
  EXPECT_EQ(sum, 140);
}
#endif

struct Add {};
struct Twice {};

template <class Space>
struct Tagged {
  using execution_space = Space;
  View<int*, Space> values;
  WEFT_FUNCTION void operator()(int i) const { values(i) = i; }
  WEFT_FUNCTION void operator()(Add, const int& i) const { values(i) += 1; }
  template <class Index>
  WEFT_FUNCTION void operator()(const Twice&, Index i) const {
    static_assert(std::is_same_v<Index, std::int64_t>, "a generic body gets the policy's index type");
    values(i) *= 2;
  }
};

WEFT_TEST(For, PicksTheOverloadByTagAndTheSpaceFromTheFunctor) {
  const Tagged<Space> functor{View<int*, Space>("values", 100)};
  parallel_for(100, functor);
  parallel_for(std::string("add"), RangePolicy<Space, Add>(0, 100), functor);
  parallel_for(RangePolicy<Twice, Space>(Space(), 0, 100), functor);
  EXPECT_EQ(to_vector(functor.values), tabulate(100, [](int i) { return 2 * (i + 1); }));
}

WEFT_TEST(For, RejectsRangesThatItCannotCount) {
  const Visit<Space, int> body{};
  EXPECT_ERROR(RangePolicy<Space>(5, 3), "[5, 3)", "ends before it begins");
  EXPECT_ERROR((RangePolicy<Space, IndexType<int>>(0, 3'000'000'000)), "3000000000", "2147483647");
  EXPECT_ERROR((RangePolicy<Space, IndexType<unsigned>>(-1, 4)), "[-1, 4)", "0 to 4294967295");
  EXPECT_ERROR(RangePolicy<Space>(0, ~std::size_t{0}), "18446744073709551615");
  EXPECT_ERROR(RangePolicy<Space>(0, 4, ChunkSize(-2)), "chunk size -2");
  EXPECT_ERROR(parallel_for("wide", RangePolicy<Space>(0, 1LL << 32), body), "\"wide\"", "the body's index parameter");
  EXPECT_ERROR(parallel_for("negative", -4, Tagged<Space>()), "\"negative\"", "[0, -4)");
}

static_assert(std::is_same_v<decltype(RangePolicy(0, 1)), RangePolicy<>>);
static_assert(std::is_same_v<decltype(RangePolicy(0, 1, ChunkSize(1))), RangePolicy<>>);
static_assert(std::is_same_v<decltype(RangePolicy(DefaultExecutionSpace(), 0, 1)), RangePolicy<>>);
static_assert(std::is_same_v<decltype(RangePolicy(Serial(), 0, 1))::execution_space, Serial>);

template <class Space, std::size_t Bytes>
struct Heavy {
  View<int*, Space> out;
  int slot;
  unsigned char payload[Bytes];
  WEFT_FUNCTION void operator()(int i) const { out(2 * slot + i) = payload[i * (Bytes - 1)]; }
};

template <std::size_t Bytes, class Space>
void expect_each_launch_sees_its_own_functor(const std::vector<Space>& instances) {
  constexpr int launches = 60;
  Heavy<Space, Bytes> functor{View<int*, Space>("out", 2 * launches), 0, {}};
  for (; functor.slot < launches; ++functor.slot) {
    functor.payload[0] = static_cast<unsigned char>(2 * functor.slot);
    functor.payload[Bytes - 1] = static_cast<unsigned char>(2 * functor.slot + 1);
    parallel_for(RangePolicy<Space>(instances[functor.slot % instances.size()], 0, 2), functor);
  }
  EXPECT_EQ(to_vector(functor.out), tabulate(2 * launches, [](int i) { return i; })) << Bytes << " bytes";
}

// nvcc wraps a lambda on the host, and its passes must still agree on whether it fits among a kernel's arguments.
template <class Space, std::size_t Bytes>
void expect_lambda_carries() {
  const View<int*, Space> out("out", 1);
  Array<unsigned char, Bytes> payload{};
  payload[Bytes - 1] = 7;
  parallel_for(RangePolicy<Space>(0, 1), WEFT_LAMBDA(int i) { out(i) = payload[Bytes - 1 - i]; });
  EXPECT_EQ(to_vector(out), std::vector{7}) << Bytes << " bytes";
}

#ifdef WEFT_IMPL_GPU_HEADER
WEFT_GPU_TEST(For, CarriesLambdasOnBothSidesOfTheLimitOfArguments) {
  constexpr std::size_t limit = impl::GpuVendor::max_argument_bytes / 8 * 8 - sizeof(View<int*, Space>);
  expect_lambda_carries<Space, limit - 32>();
  expect_lambda_carries<Space, limit - 24>();
  expect_lambda_carries<Space, limit - 16>();
  expect_lambda_carries<Space, limit - 8>();
}
#endif

WEFT_TEST(For, CarriesLargeFunctorsBackToBackOnSeveralInstances) {
  std::vector<Space> instances(2);
#ifdef WEFT_IMPL_GPU_HEADER
  instances[1] = partition_space(Space(), 1)[0];
#endif
  expect_each_launch_sees_its_own_functor<500>(instances);
  expect_each_launch_sees_its_own_functor<4044>(instances);
  expect_each_launch_sees_its_own_functor<4100>(instances);
  expect_each_launch_sees_its_own_functor<32700>(instances);
  expect_each_launch_sees_its_own_functor<32800>(instances);
}

// A GPU may start a kernel before the last has ended, and a compiler may move a read-only load to its very start.
WEFT_FUNCTION inline unsigned read_only(const unsigned* from) {
#ifdef __CUDA_ARCH__
  return __ldg(from);
#else
  return *from;
#endif
}

WEFT_TEST(For, SeesAllThatTheLastKernelWrote) {
  for (const int size : {1, 300, 20001}) {
    const int steps = size > 1000 ? 20 : 200;
    std::vector<unsigned> expected = tabulate(size, scramble);
    View<unsigned*, Space> from = to_view<Space>(expected), to("to", size);
    for (int step = 0; step < steps; ++step, std::swap(from, to)) {
      parallel_for(
          RangePolicy<Space>(0, size),
          WEFT_LAMBDA(int i) { to(i) = 3 * read_only(&from(size - 1 - i)) + read_only(&from(0)) + 1; });
      expected = tabulate(size, [&](int i) { return 3 * expected[size - 1 - i] + expected[0] + 1; });
    }
    EXPECT_EQ(to_vector(from), expected);
  }
}

}  // namespace weft::test
