// Reductions of values of unusual sizes and alignments, and of run-time arrays.
#include "Support.hpp"
#include "Values.hpp"

namespace weft::test {

template <class Space, class Value>
void expect_reduces_like_a_loop() {
  for (const int size : {0, 1, 300, 9001}) {
    struct {
      unsigned char before = 0xAA;
      Value value = Value::of(7);
      unsigned char after = 0xBB;
    } guarded;
    parallel_reduce(
        RangePolicy<Space>(0, size), WEFT_LAMBDA(int i, Value& sum) { sum += Value::of(i); }, guarded.value);

    Value expected;
    for (int i = 0; i < size; ++i) expected += Value::of(i);
    EXPECT_TRUE(guarded.value == expected) << sizeof(Value) << " bytes, " << size << " indices";
    EXPECT_EQ(guarded.before, 0xAA);
    EXPECT_EQ(guarded.after, 0xBB);
  }
}

WEFT_TEST(ReduceValues, OfOddSizes) {
  expect_reduces_like_a_loop<Space, Words<std::uint8_t, 1>>();
  expect_reduces_like_a_loop<Space, Words<std::uint16_t, 1>>();
  expect_reduces_like_a_loop<Space, Words<std::uint8_t, 3>>();
  expect_reduces_like_a_loop<Space, Words<std::uint16_t, 3>>();
  expect_reduces_like_a_loop<Space, Words<std::uint16_t, 9>>();
}

WEFT_TEST(ReduceValues, ThatAreWideOrOverAligned) {
  expect_reduces_like_a_loop<Space, Words<std::uint32_t, 4, 16>>();
  expect_reduces_like_a_loop<Space, Words<std::uint32_t, 5, 128>>();
  expect_reduces_like_a_loop<Space, Words<std::uint32_t, 40, 256>>();
  expect_reduces_like_a_loop<Space, Words<std::uint64_t, 150>>();
}

WEFT_TEST(ReduceValues, LeaveTheirNeighboursInAViewAlone) {
  using Value = Words<std::uint8_t, 3>;
  const View<Value*, Space> results("results", 3);
  deep_copy(results, Value::of(1));
  parallel_reduce(RangePolicy<Space>(0, 1), WEFT_LAMBDA(int, Value& sum) { sum += Value::of(2); }, subview(results, 1));
  EXPECT_TRUE(to_vector(results) == (std::vector{Value::of(1), Value::of(2), Value::of(1)}));
}

// With no hooks, it sums.
struct Histogram {
  using value_type = long[];
  int value_count;
  WEFT_FUNCTION void operator()(int i, value_type bins) const { bins[scramble(i) % value_count] += 1; }
};

std::vector<long> histogram_of(int size, int bins) {
  std::vector<long> counts(bins);
  for (int i = 0; i < size; ++i) ++counts[scramble(i) % bins];
  return counts;
}

WEFT_TEST(ReduceValues, InArraysOfAnyLength) {
  for (const int bins : {1, 3, 47, 48, 100, 7001}) {
    for (const int size : {0, 1, 3000}) {
      std::vector<long> counts(bins + 1, -1);
      parallel_reduce(RangePolicy<Space>(0, size), Histogram{bins}, counts.data());
      EXPECT_EQ(counts.back(), -1);
      counts.pop_back();
      ASSERT_EQ(counts, histogram_of(size, bins)) << bins << " bins, " << size << " indices";
    }
  }
}

WEFT_TEST(ReduceValues, InArraysGoToBuiltInArraysAndStridedViews) {
  const RangePolicy<Space> policy(0, 500);
  long plain[4];
  parallel_reduce(policy, Histogram{4}, plain);
  EXPECT_EQ(std::vector<long>(plain, plain + 4), histogram_of(500, 4));

  const View<long**, LayoutRight, Space> table("table", 4, 2);
  parallel_reduce(policy, Histogram{4}, subview(table, ALL, 1));
  EXPECT_EQ(to_vector(subview(table, ALL, 1)), histogram_of(500, 4));
  EXPECT_EQ(to_vector(subview(table, ALL, 0)), std::vector<long>(4));

  EXPECT_ERROR(parallel_reduce("many", policy, Histogram{5}, plain), "\"many\"", "value_count 5", "room for 4");
  EXPECT_ERROR(parallel_reduce("few", policy, Histogram{-1}, plain), "\"few\"", "negative value_count -1");
}

struct ColumnMinima {
  using value_type = float[];
  unsigned value_count = 3;
  WEFT_FUNCTION void operator()(int i, float* least) const {
    for (unsigned k = 0; k < value_count; ++k) least[k] = fmin(least[k], static_cast<float>(i + k));
  }
  WEFT_FUNCTION void init(float* least) const {
    for (unsigned k = 0; k < value_count; ++k) least[k] = reduction_identity<float>::min();
  }
  WEFT_FUNCTION void join(float* least, const float* other) const {
    for (unsigned k = 0; k < value_count; ++k) least[k] = fmin(least[k], other[k]);
  }
  WEFT_FUNCTION void final(float* least) const { least[0] = -least[0]; }
};

WEFT_TEST(ReduceValues, InArraysUseTheFunctorsHooks) {
  const View<float*, HostSpace> least("least", 3);
  parallel_reduce(RangePolicy<Space>(10, 5000), ColumnMinima(), least);
  EXPECT_EQ(to_vector(least), (std::vector<float>{-10, 11, 12}));
}

}  // namespace weft::test
