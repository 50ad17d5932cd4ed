#include "Support.hpp"
#include "Values.hpp"

namespace weft::test {

template <class Value, class Space>
struct ExclusiveScan {
  View<Value*, Space> out;
  int first;
  WEFT_FUNCTION void operator()(int i, Value& partial, bool is_final) const {
    if (is_final) out(i - first) += partial;  // adding shows a second final call
    partial += Value::of(i);
  }
};

template <class Value, class Policy>
void expect_scans_like_a_loop(const Policy& policy) {
  const auto first = static_cast<int>(policy.begin());
  const auto size = static_cast<int>(policy.end() - first);
  const View<Value*, typename Policy::execution_space> out("out", size);
  Value total = Value::of(3);
  parallel_scan("scan", policy, ExclusiveScan<Value, typename Policy::execution_space>{out, first}, total);

  const auto found = on_host(out);
  Value running;
  for (int k = 0; k < size; ++k) {
    ASSERT_TRUE(found(k) == running) << sizeof(Value) << " bytes, at " << k << " of " << size;
    running += Value::of(first + k);
  }
  EXPECT_TRUE(total == running) << sizeof(Value) << " bytes, " << size << " indices";
}

WEFT_TEST(Scan, KeepsTheOrderOfAJoinThatDoesNotCommute) {
  for (const int size : sizes)
    for (const int first : {0, 11, -300}) expect_scans_like_a_loop<Affine>(RangePolicy<Space>(first, first + size));
}

WEFT_TEST(Scan, TakesValuesOfAnySize) {
  for (const int size : {1, 700, 30000}) {
    const RangePolicy<Space> policy(0, size);
    expect_scans_like_a_loop<Words<std::uint8_t, 1>>(policy);
    expect_scans_like_a_loop<Words<std::uint8_t, 3>>(policy);
    expect_scans_like_a_loop<Words<std::uint16_t, 9>>(policy);
    expect_scans_like_a_loop<Words<std::uint32_t, 8, 32>>(policy);
    expect_scans_like_a_loop<Words<std::uint32_t, 50>>(policy);
  }
}

// Each scan finds the flags that one of another size and width left behind.
WEFT_TEST(Scan, NeverSeesAStalePrefix) {
  for (int round = 0; round < 3; ++round) {
    expect_scans_like_a_loop<Words<std::uint32_t, 8, 32>>(RangePolicy<Space>(round, 150'000));
    expect_scans_like_a_loop<Affine>(RangePolicy<Space>(round, 2'000'000 >> round));
  }
}

WEFT_TEST(Scan, TakesMoreTilesThanALaunchHasBlocks) {
  expect_scans_like_a_loop<Words<std::uint64_t, 9>>(RangePolicy<Space, LaunchBounds<20>>(0, 1'900'000));
}

// Tiles have their full length, and more of them than the device runs at once.
WEFT_GPU_TEST(Scan, FillsTheDeviceManyTimes) {
  expect_scans_like_a_loop<Affine>(RangePolicy<Space>(-7, 50 * Space().concurrency()));
}

WEFT_TEST(Scan, EndsAtTheMaximumOfItsIndexType) {
  expect_scans_like_a_loop<Affine>(RangePolicy<Space, IndexType<std::int16_t>>(-32768, 32767));
  std::int64_t total = 0;
  parallel_scan(
      RangePolicy<Space>((1LL << 39) - 600, (1LL << 39) + 600),
      WEFT_LAMBDA(std::int64_t i, std::int64_t& sum, bool) { sum += i - (1LL << 39); }, total);
  EXPECT_EQ(total, -600);
}

WEFT_TEST(Scan, WorksInPlaceWithoutATotal) {
  const View<int*, Space> values("values", 50000);
  deep_copy(values, 2);
  parallel_scan(
      RangePolicy<Space>(0, 50000), WEFT_LAMBDA(const int& i, int& sum, const bool is_final) {
        sum += values(i);
        if (is_final) values(i) = sum;
      });
  EXPECT_EQ(to_vector(values), tabulate(50000, [](int i) { return 2 * (i + 1); }));
}

struct RunningMax {};

template <class Space>
struct TaggedScan {
  View<int*, Space> out;
  WEFT_FUNCTION void operator()(int /*i*/) const {}
  WEFT_FUNCTION void operator()(RunningMax, int i, int& most, const bool& is_final) const {
    if (const int x = i / 10 * 10 - 9000; x > most) most = x;
    if (is_final) out(i) = most;
  }
  WEFT_FUNCTION void init(int& most) const { most = INT32_MIN; }
  WEFT_FUNCTION void join(int& most, const int& other) const { most = other > most ? other : most; }
};

WEFT_TEST(Scan, UsesTagsHooksAndAViewForTheTotal) {
  const TaggedScan<Space> functor{View<int*, Space>("out", 5000)};
  parallel_scan(RangePolicy<Space, RunningMax>(0, 5000), functor);
  EXPECT_EQ(to_vector(functor.out), tabulate(5000, [](int i) { return i / 10 * 10 - 9000; }));

  const View<int, Space> total("total");
  parallel_scan(RangePolicy<Space, RunningMax>(0, 5000), functor, total);
  EXPECT_EQ(on_host(total)(), -4010);
  parallel_scan(RangePolicy<Space, RunningMax>(0, 0), functor, total);
  EXPECT_EQ(on_host(total)(), INT32_MIN);
}

// Whole numbers, so that the order of the additions cannot show.
WEFT_TEST(Scan, SumsFloatingPointNumbers) {
  constexpr int size = 50'003;
  const View<double*, Space> out("out", size);
  double total = 0;
  parallel_scan(
      RangePolicy<Space>(0, size),
      WEFT_LAMBDA(int i, double& sum, bool is_final) {
        if (is_final) out(i) = sum;
        sum += i;
      },
      total);
  EXPECT_TRUE(to_vector(out) == tabulate(size, [](int i) { return 0.5 * i * (i - 1); }));
  EXPECT_EQ(total, 0.5 * size * (size - 1));
}

WEFT_TEST(Scan, GivesTheSameBitsEveryTime) {
  constexpr int size = 600'000;
  const View<float*, Space> out("out", size);
  std::vector<float> first;
  for (int round = 0; round < 4; ++round) {
    parallel_scan(
        RangePolicy<Space>(0, size), WEFT_LAMBDA(int i, float& sum, bool is_final) {
          sum += static_cast<float>(scramble(i)) - 2.1e9F;
          if (is_final) out(i) = sum;
        });
    if (round == 0) first = to_vector(out);
    else ASSERT_TRUE(to_vector(out) == first);
  }
}

}  // namespace weft::test
