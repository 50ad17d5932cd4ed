#include <cmath>
#include <limits>
#include <memory>
#include <weft/Algorithms/Sort.hpp>

#include "SortSupport.hpp"

namespace weft::test {

// The order of a sort without a comparator, NaNs and zeros included.
template <class T>
bool goes_before(T a, T b) {
  if constexpr (std::is_floating_point_v<T>) {
    if (std::signbit(a) != std::signbit(b)) return std::signbit(a);
    if (std::isnan(a) == std::isnan(b)) return a < b;
    return std::isnan(std::signbit(a) ? a : b);
  } else {
    return a < b;
  }
}

// Sorts the keys alone, and with their indices as values.
template <class Index, class T>
void expect_sorts_numbers(AnySpace space, const std::vector<T>& input) {
  const auto order = stable_order(input.size(), [&](int a, int b) { return goes_before(input[a], input[b]); });
  const auto keys = shared(input), alone = shared(input);
  const auto values = shared(indices<Index>(input.size()));
  space.run([&](const auto& instance) {
    sort(instance, alone);
    sort_by_key(instance, keys, values);
  });
  const auto sorted = permuted(input, order);
  EXPECT_TRUE(holds(alone, sorted) && holds(keys, sorted) && std::equal(order.begin(), order.end(), values.data()))
      << input.size() << " keys of " << sizeof(T) << " bytes";
}

WEFT_SORT_TEST(WEFT_TEST, Sort, OrdersEveryPatternStably) {
  for (const int size : {0, 1, 2, 32, 33, 257, 2817, 9001})
    for (int pattern = 0; pattern < patterns; ++pattern) {
      SCOPED_TRACE(pattern);
      const auto input = make_keys(pattern, size);
      expect_sorts_numbers<int>(space, std::vector<int>(input.begin(), input.end()));
      expect_sorts_numbers<std::int64_t>(space, input);
    }
}

// Buckets that outgrow the cache, and that outgrow one thread's share.
WEFT_SORT_TEST(WEFT_HOST_TEST, Sort, OrdersLongInputs) {
  for (int pattern = 0; pattern < patterns; ++pattern) {
    SCOPED_TRACE(pattern);
    const auto input = make_keys(pattern, 150'001);
    expect_sorts_numbers<int>(space, std::vector<int>(input.begin(), input.end()));
    expect_sorts_numbers<std::int64_t>(space, input);
  }
}

template <class T>
std::vector<T> with_extremes(int size) {
  using Limits = std::numeric_limits<T>;
  const T special[] = {Limits::max(),       Limits::lowest(),        Limits::min(),
                       Limits::infinity(),  T(-Limits::infinity()),  Limits::denorm_min(),
                       Limits::quiet_NaN(), T(-Limits::quiet_NaN()), T(-T(0))};
  return tabulate(size, [&](int i) {
    const auto number = static_cast<int>(scramble(i));
    return number % 3 == 0 ? special[scramble(number) % std::size(special)] : static_cast<T>(number >> i % 32);
  });
}

WEFT_SORT_TEST(WEFT_TEST, Sort, OrdersExtremesZerosAndNaNs) {
  for (const int size : {20, 9000}) {
    expect_sorts_numbers<int>(space, with_extremes<std::int8_t>(size));
    expect_sorts_numbers<int>(space, with_extremes<std::uint16_t>(size));
    expect_sorts_numbers<int>(space, with_extremes<float>(size));
    expect_sorts_numbers<int>(space, with_extremes<double>(size));
    expect_sorts_numbers<std::int64_t>(space, with_extremes<std::int64_t>(size));
  }
}

// Orders by all but the last decimal digit, falling; or, by `lie`, in a way that is no order at all.
struct Judge {
  int lie = 0;
  int* comparisons = nullptr;

  WEFT_FUNCTION bool operator()(int a, int b) const {
    if (comparisons != nullptr) atomic_inc(comparisons);
    if (lie == 0) return a / 10 > b / 10;
    if (lie == 1) return true;
    if (lie == 2) return a % 97 != 0 && b % 97 != 0 && a < b;  // as with NaNs
    return scramble(a ^ scramble(b)) % 2 == 0;
  }
};

WEFT_SORT_TEST(WEFT_TEST, Sort, FollowsAComparatorStably) {
  for (const int size : {0, 1, 2, 9, 511, 1792, 1793, 5000, 20001})
    for (int pattern = 0; pattern < (size < 20000 ? patterns : 1); ++pattern) {
      const auto wide = make_keys(pattern, size);
      const std::vector<int> input(wide.begin(), wide.end());
      const auto order = stable_order(size, [&](int a, int b) { return Judge()(input[a], input[b]); });
      const auto keys = shared(input), alone = shared(input);
      const auto values = shared(indices(size));
      space.run([&](const auto& instance) {
        sort(instance, alone, Judge());
        sort_by_key(instance, keys, values, Judge());
      });
      ASSERT_TRUE(holds(alone, permuted(input, order))) << size << ", pattern " << pattern;
      ASSERT_TRUE(holds(keys, permuted(input, order))) << size << ", pattern " << pattern;
      ASSERT_TRUE(holds(values, order)) << size << ", pattern " << pattern;
    }
}

WEFT_SORT_TEST(WEFT_TEST, Sort, KeepsEveryElementUnderAnInconsistentComparator) {
  for (const int size : {7, 100, 3000, 30000})
    for (int lie = 1; lie <= 3; ++lie) {
      const auto input = tabulate(size, [](int i) { return static_cast<int>(scramble(i) / 2); });
      const auto keys = shared(input);
      const auto values = shared(indices(size));
      space.run([&](const auto& instance) { sort_by_key(instance, keys, values, Judge{lie}); });
      const std::vector found(values.data(), values.data() + size);
      ASSERT_TRUE(permuted(found, stable_order(size, [&](int a, int b) { return found[a] < found[b]; })) ==
                  indices(size))
          << size << ", lie " << lie;
      ASSERT_TRUE(holds(keys, permuted(input, found))) << size << ", lie " << lie;
    }
}

WEFT_SORT_TEST(WEFT_TEST, Sort, TouchesOnlyARangeOfAStridedView) {
  constexpr int size = 3000, begin = 17, end = 2900;
  const auto input = tabulate(3 * size, [](int i) { return static_cast<int>(scramble(i) % 1000) - 500; });
  for (int way = 0; way < 4; ++way) {
    const auto all = shared(input);
    using Column = View<int*, LayoutStride, SharedSpace>;
    const Column column(&all(1), LayoutStride(size, 3));
    const Column keys(&column(begin), LayoutStride(end - begin, 3)), values(&column(begin) + 1, keys.layout());
    space.run([&](const auto& instance) {
      if (way == 0) sort(instance, column, begin, end);
      if (way == 1) sort(instance, column, begin, end, Judge());
      if (way == 2) sort_by_key(instance, keys, values);
      if (way == 3) sort_by_key(instance, keys, values, Judge());
    });

    const int* const first = &input[3 * begin + 1];
    const auto order = stable_order(end - begin, [&](int a, int b) {
      return way % 2 == 0 ? first[3 * a] < first[3 * b] : Judge()(first[3 * a], first[3 * b]);
    });
    auto expected = input;
    for (int i = 0; i < end - begin; ++i)
      for (int c = 0; c <= way / 2; ++c) expected[3 * (begin + i) + 1 + c] = first[3 * order[i] + c];
    EXPECT_TRUE(holds(all, expected)) << way;
  }
}

// Too large to be moved on every pass.
struct Record {
  int key;
  int payload[8];
  WEFT_FUNCTION bool operator<(const Record& other) const { return key < other.key; }
};

WEFT_SORT_TEST(WEFT_TEST, Sort, MovesLargeKeysAndValuesOfAnyRank) {
  constexpr int size = 4000;
  const auto numbers = tabulate(size, [](int i) { return static_cast<int>(scramble(i) % 300); });
  const auto records = tabulate(size, [&](int i) { return Record{numbers[i], {i, 0, 0, 0, 0, 0, 0, -i}}; });
  const auto order = stable_order(size, [&](int a, int b) { return numbers[a] < numbers[b]; });

  const auto keys = shared(records), values = shared(records);
  const auto cells = shared(indices(6 * size));
  const View<int***, LayoutLeft, SharedSpace> rows(cells.data(), size, 2, 3);
  const auto numbers_as_keys = shared(numbers);
  space.run([&](const auto& instance) {
    sort_by_key(instance, keys, rows);
    sort_by_key(instance, numbers_as_keys, values);
  });
  EXPECT_TRUE(holds(keys, permuted(records, order)));
  EXPECT_TRUE(holds(cells, tabulate(6 * size, [&](int i) { return order[i % size] + i / size * size; })));
  EXPECT_TRUE(holds(values, permuted(records, order)));
}

WEFT_SORT_TEST(WEFT_HOST_TEST, Sort, MovesObjectsThatOwnMemory) {
  constexpr int size = 20000;
  const auto words =
      tabulate(size, [](int i) { return std::string(i % 2 * 30, 'x') + std::to_string(scramble(i) % 999); });
  const auto order = stable_order(size, [&](int a, int b) { return words[a] < words[b]; });
  auto keys = words;
  auto values = tabulate(size, [](int i) { return std::make_unique<int>(i); });
  const View<std::string*, HostSpace> key_view(keys.data(), size);
  const View<std::unique_ptr<int>*, HostSpace> value_view(values.data(), size);
  space.run([&](const auto& instance) { sort_by_key(instance, key_view, value_view); });
  EXPECT_TRUE(keys == permuted(words, order));
  EXPECT_TRUE(tabulate(size, [&](int i) { return *values[i]; }) == order);
}

WEFT_SORT_TEST(WEFT_TEST, Sort, ComparesNLogNTimesAtMost) {
  constexpr int bits = 13, size = 1 << bits;
  for (int pattern = 0; pattern < patterns; ++pattern) {
    const auto wide = make_keys(pattern, size);
    const auto keys = shared(std::vector<int>(wide.begin(), wide.end())), comparisons = shared(std::vector{0});
    space.run([&](const auto& instance) { sort(instance, keys, Judge{0, comparisons.data()}); });
    EXPECT_TRUE(comparisons(0) >= size - 1 && comparisons(0) < 3 * size * bits) << pattern << ": " << comparisons(0);
  }
}

template <class Keys>
struct CountDown {
  Keys keys;
  WEFT_FUNCTION void operator()(int i) const { keys(i) = keys.extent_int(0) - 1 - i; }
};

WEFT_DEFAULT_TEST(Sort, WaitsOrIsOrderedOnItsInstance) {
  constexpr int size = 5000;
  const View<int*, SharedHostPinnedSpace> keys("keys", size);
  const auto sorted = indices(size);
  const auto fill_on = [&](const Space& space) {
    parallel_for(RangePolicy<Space>(space, 0, size), CountDown<decltype(keys)>{keys});
  };
  Space instance;
#ifdef WEFT_IMPL_GPU_HEADER
  instance = Space(impl::new_gpu_instance());
#endif

  fill_on(instance);
  sort(keys);
  EXPECT_TRUE(std::equal(sorted.begin(), sorted.end(), keys.data()));

  fill_on(instance);
  sort(instance, keys);
  instance.fence();
  EXPECT_TRUE(std::equal(sorted.begin(), sorted.end(), keys.data()));

  // An instance that cannot reach the memory leaves the work to the other side.
  const auto on_device = to_view<Space>(std::vector{3, 1, 2});
  std::vector on_the_host{3, 1, 2};
  sort(Serial(), on_device);
  sort(instance, View<int*, HostSpace>(on_the_host.data(), 3));
  EXPECT_TRUE(on_the_host == (std::vector{1, 2, 3}) && to_vector(on_device) == on_the_host);
}

WEFT_DEFAULT_TEST(Sort, RejectsBadInputAndChangesNothing) {
  const std::vector input{3, 1, 2};
  const auto keys = shared(input);
  EXPECT_ERROR(sort_by_key(keys, Shared<int>("ids", 4)), "\"values\" with extent 3", "\"ids\" with extent 4");
  EXPECT_ERROR(sort_by_key(keys, Shared<int>()), "extent 3", "extent 0");
  EXPECT_ERROR(sort_by_key(keys, keys), "share elements");
  EXPECT_ERROR(sort(keys, 1, 4), "[1, 4)", "\"values\"", "extent is 3");
  EXPECT_ERROR(sort(keys, 2, 1), "[2, 1)");
  EXPECT_ERROR(sort(keys, -1, 2), "[-1, 2)");
  // The copy of these rows cannot be allocated, so they are never read.
  const View<int**, SharedSpace> vast(&keys(1), 3, std::size_t{1} << 60);
  EXPECT_ERROR(sort_by_key(keys, vast), "out of", "\"values\"");
  sort(keys, 3, 3);
  sort(Shared<int>());
  EXPECT_TRUE(holds(keys, input));
}

}  // namespace weft::test
