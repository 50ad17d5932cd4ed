// The ways to give a reduction its range and its results.
#include <cstring>

#include "Support.hpp"

namespace weft::test {

struct SumOfIndices {
  WEFT_FUNCTION void operator()(std::int64_t i, std::int64_t& sum) const { sum += i; }
};

std::int64_t sum_of_range(std::int64_t first, std::int64_t last) { return (first + last - 1) * (last - first) / 2; }

WEFT_TEST(Reduce, OverwritesItsResultWithTheSumOfExactlyItsRange) {
  for (const int size : sizes) {
    for (const std::int64_t first : {0LL, 9LL, -500LL, (1LL << 31) - 20, (1LL << 39) - 20}) {
      std::int64_t sum = 12345;
      parallel_reduce("sum", RangePolicy<Space>(first, first + size), SumOfIndices(), sum);
      ASSERT_EQ(sum, sum_of_range(first, first + size)) << first << " + " << size;
    }
  }
}

template <class Space>
struct CountIndices {
  using execution_space = Space;
  WEFT_FUNCTION void operator()(std::int64_t /*i*/, std::int64_t& count) const { ++count; }
};

WEFT_TEST(Reduce, CountsPastThirtyTwoBits) {
  for (const std::int64_t size : {(1LL << 31) + 1, (1LL << 32) + 1}) {
    std::int64_t count = 0;
    parallel_reduce(size, CountIndices<Space>(), count);
    EXPECT_EQ(count, size);
  }
  std::int64_t count = 0;
  parallel_reduce(RangePolicy<Space, IndexType<int>>(INT32_MIN, INT32_MAX), CountIndices<Space>(), count);
  EXPECT_EQ(count, UINT32_MAX);
}

WEFT_TEST(Reduce, TakesNarrowIndicesSchedulesAndLaunchBounds) {
  float narrow = 0;
  parallel_reduce(
      RangePolicy<Space, IndexType<std::int8_t>>(-128, 127),
      WEFT_LAMBDA(std::int8_t i, float& sum) { sum += static_cast<float>(i); }, narrow);
  EXPECT_EQ(narrow, -255.0F);

  std::int64_t sum = 0;
  for (const int chunk : {0, 1, 100000}) {
    parallel_reduce(RangePolicy<Space, Schedule<Dynamic>>(4, 30000, ChunkSize(chunk)), SumOfIndices(), sum);
    EXPECT_EQ(sum, sum_of_range(4, 30000));
  }
  parallel_reduce(RangePolicy<Space, LaunchBounds<5>>(0, 777), SumOfIndices(), sum);
  EXPECT_EQ(sum, sum_of_range(0, 777));
  parallel_reduce(RangePolicy<Space, LaunchBounds<200>>(0, 999), SumOfIndices(), sum);
  EXPECT_EQ(sum, sum_of_range(0, 999));
}

WEFT_TEST(Reduce, WritesToEveryKindOfResult) {
  for (const int size : {0, 5000}) {
    const RangePolicy<Space> policy(0, size);
    const std::int64_t expected = sum_of_range(0, size);
    const View<std::int64_t, HostSpace> host("host");
    const View<std::int64_t, Space> device("device");
    const View<std::int64_t, SharedHostPinnedSpace> pinned("pinned");
    host() = pinned() = -1;
    deep_copy(device, -1);

    parallel_reduce(policy, SumOfIndices(), host);
    EXPECT_EQ(host(), expected);
    parallel_reduce(policy, SumOfIndices(), device);
    EXPECT_EQ(on_host(device)(), expected);
    parallel_reduce(policy, SumOfIndices(), pinned);
    Space().fence();
    EXPECT_EQ(pinned(), expected);

    deep_copy(device, -1);
    parallel_reduce(policy, SumOfIndices(), Sum<std::int64_t, Space>(device));
    EXPECT_EQ(on_host(device)(), expected);
  }
}

WEFT_TEST(Reduce, GivesSeveralResultsOfMixedKinds) {
  for (const int size : {0, 1, 5000}) {
    char odd = 9;
    MinLoc<double, int>::value_type least{};
    const View<int, Space> greatest("greatest");
    const View<std::int16_t, HostSpace> fives("fives");
    parallel_reduce(
        RangePolicy<Space>(0, size),
        WEFT_LAMBDA(int i, char& parity, MinLoc<double, int>::value_type& low, int& high, std::int16_t& count) {
          parity = static_cast<char>(parity + (i == 77 ? 1 : 0));
          if (const double x = (i - 30) * (i - 30); x < low.val) low = {x, i};
          if (i > high) high = i;
          count = static_cast<std::int16_t>(count + (i % 5 == 0 ? 1 : 0));
        },
        odd, MinLoc<double, int>(least), Max<int, Space>(greatest), fives);
    EXPECT_EQ(odd, size > 77 ? 1 : 0);
    EXPECT_EQ(least.loc, size == 0 ? INT32_MAX : std::min(30, size - 1));
    EXPECT_EQ(fives(), (size + 4) / 5);
    EXPECT_EQ(on_host(greatest)(), size == 0 ? INT32_MIN : size - 1);
  }
}

struct Largest {};
struct Plain {};

// Its hooks apply under one tag only.
template <class Space>
struct WithHooks {
  View<int, Space> seen_by_final;
  WEFT_FUNCTION void operator()(Largest, int i, int& most) const { most = most < -i - 5 ? -i - 5 : most; }
  WEFT_FUNCTION void init(Largest, int& most) const { most = INT32_MIN; }
  WEFT_FUNCTION void join(Largest, int& most, const int& other) const { most = most < other ? other : most; }
  WEFT_FUNCTION void final(Largest, int& most) const { seen_by_final() = most *= 2; }
  WEFT_FUNCTION void operator()(Plain, int /*i*/, int& count) const { ++count; }
  void init() {}
  WEFT_FUNCTION void init(int /*unrelated*/) const {}
};

WEFT_TEST(Reduce, UsesTheFunctorsTaggedHooks) {
  const WithHooks<Space> functor{View<int, Space>("seen")};
  int result = 0;
  parallel_reduce(RangePolicy<Space, Largest>(0, 3000), functor, result);
  EXPECT_EQ(result, -10);
  parallel_reduce(RangePolicy<Space, Largest>(2, 3000), functor);
  EXPECT_EQ(on_host(functor.seen_by_final)(), -14);
  parallel_reduce(RangePolicy<Space, Plain>(0, 3000), functor, result);
  EXPECT_EQ(result, 3000);
}

struct MaximumOrTaggedCount {
  WEFT_FUNCTION void operator()(int i, int& most) const { join(most, i); }
  WEFT_FUNCTION void init(int& most) const { most = -9; }
  WEFT_FUNCTION void join(int& most, const int& other) const { most = most < other ? other : most; }
  WEFT_FUNCTION void final(int& most) const { most = -most; }
  WEFT_FUNCTION void operator()(Plain, int /*i*/, int& count) const { ++count; }
};

template <class... Parameters>
struct KernelOf {
  WEFT_FUNCTION void operator()(Parameters...) const;
};
static_assert(impl::HasUntaggedKernel<KernelOf<const TeamPolicy<>::member_type&, double&>>);
static_assert(impl::HasUntaggedKernel<KernelOf<std::size_t, long, float*>> &&
              impl::HasUntaggedKernel<KernelOf<int, int&, bool>>);
static_assert(!impl::HasUntaggedKernel<KernelOf<Plain, int, int&>> && !impl::HasUntaggedKernel<KernelOf<int>>);

WEFT_TEST(Reduce, LeavesUntaggedHooksToTheUntaggedKernel) {
  int result = 0;
  parallel_reduce(RangePolicy<Space>(0, 3000), MaximumOrTaggedCount(), result);
  EXPECT_EQ(result, -2999);
  parallel_reduce(RangePolicy<Space, Plain>(0, 3000), MaximumOrTaggedCount(), result);
  EXPECT_EQ(result, 3000);
}

// A reducer with state, a final, and the volatile join of Kokkos 3.
struct SumModulo {
  using reducer = SumModulo;
  using value_type = int;
  using result_view_type = View<int, HostSpace, MemoryUnmanaged>;
  int* result;
  int modulus;
  WEFT_FUNCTION void join(volatile int& into, const volatile int& from) const { into = (into + from) % modulus; }
  WEFT_FUNCTION void final(int& value) const { value = -(value % modulus); }
  WEFT_FUNCTION int& reference() const { return *result; }
  WEFT_FUNCTION result_view_type view() const { return result_view_type(result); }
};

WEFT_TEST(Reduce, UsesACustomReducer) {
  int result = 0;
  parallel_reduce(RangePolicy<Space>(0, 3000), WEFT_LAMBDA(int i, int& sum) { sum += i; }, SumModulo{&result, 101});
  EXPECT_EQ(result, -(sum_of_range(0, 3000) % 101));
}

template <class Policy>
void expect_repeatable_bits(const Policy& policy) {
  std::vector<float> sums(6);
  for (float& sum : sums)
    parallel_reduce(
        policy,
        WEFT_LAMBDA(int i, float& partial) {
          partial += static_cast<float>(scramble(i)) * (i % 2 == 0 ? 1.0F : -1.0F);
        },
        sum);
  EXPECT_EQ(sums, std::vector<float>(6, sums[0]));
}

WEFT_TEST(Reduce, GivesTheSameBitsEveryTime) {
  expect_repeatable_bits(RangePolicy<Space>(0, 300007));
  expect_repeatable_bits(RangePolicy<Space, Schedule<Dynamic>>(0, 300007));
}

WEFT_TEST(Reduce, HasFinishedItsSideEffectsWhenAHostResultArrives) {
  const View<int*, SharedHostPinnedSpace> marks("marks", 20000);
  int count = 0;
  parallel_reduce(RangePolicy<Space>(0, 20000), WEFT_LAMBDA(int i, int& sum) { sum += marks(i) = 1; }, count);
  EXPECT_EQ(std::count(marks.data(), marks.data() + 20000, 1), count);
  EXPECT_EQ(count, 20000);
}

WEFT_TEST(Reduce, RejectsAResultThatWasNeverAllocated) {
  const View<std::int64_t, Space> nothing;
  EXPECT_ERROR(parallel_reduce("lost", RangePolicy<Space>(0, 4), SumOfIndices(), nothing), "\"lost\"",
               "never allocated");
}

}  // namespace weft::test
