// All sorts are in one file, because most of its compile time goes on what their tests share.
#include <climits>
#include <cmath>
#include <limits>
#include <memory>
#include <weft/Algorithms/BinSort.hpp>
#include <weft/Algorithms/NestedSort.hpp>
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

WEFT_DEFAULT_TEST(Sort, IsOrderedAfterEarlierWorkAndCompleteOnReturn) {
  constexpr int size = 5000;
  const View<int*, SharedHostPinnedSpace> keys("keys", size);
  const auto sorted = indices(size);
  const auto fill_on = [&](const Space& space) {
    parallel_for(RangePolicy<Space>(space, 0, size), CountDown<decltype(keys)>{keys});
  };
  const Space instance = partition_space(Space(), 1)[0];

  fill_on(instance);
  sort(keys);
  EXPECT_TRUE(std::equal(sorted.begin(), sorted.end(), keys.data()));

  fill_on(instance);
  sort(instance, keys);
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

// Takes the key's tens as its bin without checking them, and orders a bin by its units, falling.
struct ByTens {
  int bins;
  int* comparisons = nullptr;

  WEFT_FUNCTION int max_bins() const { return bins; }
  template <class Keys>
  WEFT_FUNCTION int bin(Keys& keys, const int& i) const {
    return keys(i) / 10;
  }
  template <class Keys, class Index>
  WEFT_FUNCTION bool operator()(Keys& keys, Index& i, Index& j) const {
    if (comparisons != nullptr) atomic_inc(comparisons);
    return keys(i) % 10 > keys(j) % 10;
  }
};

using TensSorter = BinSort<Shared<int>, ByTens, SharedSpace, int>;

template <class AnyView>
bool has_ints(const AnyView& view, const std::vector<int>& expected) {
  return std::equal(view.data(), view.data() + view.size(), expected.begin(), expected.end());
}

WEFT_SORT_TEST(WEFT_TEST, BinSort, GroupsARangeOfKeysLikeAStableSort) {
  for (const int size : {0, 1, 33, 9000})
    for (const int bins : {1, 2, 257, 5000})
      for (const bool within : {false, true}) {
        SCOPED_TRACE(testing::Message() << size << " keys, " << bins << " bins, " << within);
        constexpr int begin = 5;
        // Some keys are below the first bin, and some above the last.
        const auto input =
            tabulate(size + 9, [&](int i) { return static_cast<int>(scramble(i) % (11 * bins + 40)) - 30; });
        const auto bin_of = [&](int k) { return std::clamp(input[begin + k] / 10, 0, bins - 1); };
        auto order = stable_order(size, [&](int a, int b) {
          if (bin_of(a) != bin_of(b)) return bin_of(a) < bin_of(b);
          return within && input[begin + a] % 10 > input[begin + b] % 10;
        });
        std::vector<int> counts(bins), offsets(bins);
        for (int k = 0; k < size; ++k) ++counts[bin_of(k)];
        std::exclusive_scan(counts.begin(), counts.end(), offsets.begin(), 0);

        TensSorter sorter(shared(input), begin, begin + size, {bins}, within);
        space.run([&](const auto& instance) { sorter.create_permute_vector(instance); });
        ASSERT_TRUE(has_ints(sorter.get_bin_count(), counts) && has_ints(sorter.get_bin_offsets(), offsets));
        ASSERT_TRUE(has_ints(sorter.get_permute_vector(), tabulate(size, [&](int k) { return begin + order[k]; })));

        // Values that match the keys' View, values for the range alone, and a range elsewhere.
        for (const auto& [length, first] :
             std::vector<std::pair<int, int>>{{size + 9, begin}, {size, 0}, {size + 3, 2}}) {
          const auto values = shared(indices(length));
          space.run([&, from = first](const auto& instance) {
            if (from == 2) sorter.sort(instance, values, from, from + size);
            else sorter.sort(instance, values);
          });
          auto expected = indices(length);
          for (int k = 0; k < size; ++k) expected[first + k] = first + order[k];
          ASSERT_TRUE(holds(values, expected)) << "from " << first;
        }
      }
}

WEFT_SORT_TEST(WEFT_TEST, BinSort, MovesRowsOfAnyLayoutAndFollowsNewKeys) {
  constexpr int size = 700;
  const Shared<int> keys("keys", size);
  TensSorter sorter(keys, {100});
  sorter.create_permute_vector();
  const auto input = tabulate(size, [](int i) { return static_cast<int>(scramble(i) % 1000); });
  std::copy(input.begin(), input.end(), keys.data());
  space.run([&](const auto& instance) { sorter.create_permute_vector(instance); });
  EXPECT_EQ(sorter.get_bin_count()(0), std::count_if(input.begin(), input.end(), [](int key) { return key < 10; }));
  const auto order = stable_order(size, [&](int a, int b) { return input[a] / 10 < input[b] / 10; });

  // Elements of three words, by rows, by columns, and with the rows in the middle and gaps.
  using Triple = Array<short, 3>;
  for (const LayoutStride& layout : {LayoutStride(size, 6, 2, 3, 3, 1), LayoutStride(size, 1, 2, size, 3, 2 * size),
                                     LayoutStride(size, 4, 2, 5 * size, 3, 1), LayoutStride(size, 2, 1, 1, 1, 1)}) {
    const auto cells = indices<short>(30 * size);
    const auto memory = shared(cells);
    const View<Triple***, LayoutStride, SharedSpace> rows(reinterpret_cast<Triple*>(memory.data()), layout);
    space.run([&](const auto& instance) { sorter.sort(instance, rows); });
    auto expected = cells;
    for (std::size_t i = 0; i < size; ++i)
      for (std::size_t j = 0; j < layout.dimension[1]; ++j)
        for (std::size_t k = 0; k < layout.dimension[2]; ++k) {
          const auto at = [&](std::size_t row) {
            return 3 * (row * layout.stride[0] + j * layout.stride[1] + k * layout.stride[2]);
          };
          std::copy_n(&cells[at(order[i])], 3, &expected[at(i)]);
        }
    EXPECT_TRUE(holds(memory, expected)) << "rows are " << layout.stride[0] << " apart";
  }
}

WEFT_SORT_TEST(WEFT_TEST, BinSort, SortsOneFullBinInNLogNComparisons) {
  constexpr int bits = 12, size = 1 << bits;
  const auto keys = shared(tabulate(size, [](int i) { return 10 * i / size; })), comparisons = shared(std::vector{0});
  TensSorter sorter(keys, {4, comparisons.data()}, true);
  space.run([&](const auto& instance) {
    sorter.create_permute_vector(instance);
    sorter.sort(instance, keys);
  });
  EXPECT_TRUE(keys(0) == 9 && std::is_sorted(keys.data(), keys.data() + size, std::greater()));
  EXPECT_TRUE(comparisons(0) < 3 * size * bits) << comparisons(0);
}

template <class T>
std::vector<int> bins_of(int bins, T min, T max, const std::vector<T>& keys) {
  const BinOp1D<View<T*>> op(bins, min, max);
  EXPECT_EQ(op.max_bins(), bins + 1);
  return tabulate(keys.size(), [&](int i) { return op.bin([&](int k) { return keys[k]; }, i); });
}

TEST(BinOp, KeepsEveryKeyInRange) {
  using Bins = std::vector<int>;
  EXPECT_TRUE(bins_of<double>(10, 0, 10, {0, 0.99, 1, 9.99, 10}) == (Bins{0, 0, 1, 9, 10}));
  EXPECT_TRUE(bins_of<double>(10, 0, 10, {-1, 1e300, -HUGE_VAL, HUGE_VAL, NAN}) == (Bins{0, 10, 0, 10, 0}));
  EXPECT_TRUE(bins_of<double>(10, 3, 3, {2, 3, 4}) == (Bins{0, 0, 0}));
  EXPECT_TRUE(bins_of<int>(10, 0, 4, {0, 1, 4}) == (Bins{0, 1, 4}));
  EXPECT_TRUE(bins_of<int>(4, INT_MIN, INT_MAX, {INT_MIN, -1, 1, INT_MAX - 1}) == (Bins{0, 1, 2, 3}));

  const int counts[] = {2, 3, 4};
  const double min[] = {0, 0, 0}, max[] = {2, 3, 4};
  const double points[][3] = {{1.5, 0, 0}, {0, 1.5, 0}, {0, 0, 1.5}, {2, 3, 4}, {-1, 99, NAN}};
  const BinOp3D<View<double* [3]>> op(counts, min, max);
  const auto keys = [&](int i, int d) { return points[i][d]; };
  EXPECT_EQ(op.max_bins(), 24);
  EXPECT_TRUE(tabulate(5, [&](int i) { return op.bin(keys, i); }) == (Bins{12, 4, 1, 23, 8}));
  EXPECT_TRUE(op(keys, 0, 1) && op(keys, 1, 2) && !op(keys, 2, 1) && !op(keys, 2, 2));
}

WEFT_DEFAULT_TEST(BinSort, RejectsBadInput) {
  using Keys = Shared<int>;
  const Keys keys("keys", 10), few("few", 9);
  const int counts[] = {2000, 2000, 2000}, corner[] = {0, 0, 0};
  EXPECT_ERROR(BinOp1D<Keys>(-2, 0, 1), "BinOp1D", "(-2) bins");
  EXPECT_ERROR(BinOp1D<Keys>(INT_MAX, 0, 1), "2147483647");
  EXPECT_ERROR(BinOp3D<Keys>(counts, corner, corner), "(2000, 2000, 2000) bins");
  EXPECT_ERROR(TensSorter(keys, 4, 11, {3}), "[4, 11)", "\"keys\"");
  EXPECT_ERROR(TensSorter(keys, {0}), "\"keys\"", "0 bins");
  EXPECT_ERROR(TensSorter().sort(keys, 0, 10), "create_permute_vector");

  const TensSorter sorter(keys, {3});
  EXPECT_ERROR(sorter.sort(keys), "\"keys\"", "create_permute_vector");
  TensSorter(sorter).create_permute_vector();
  EXPECT_ERROR(sorter.sort(few), "\"few\"", "[0, 10)", "extent is 9");
  EXPECT_ERROR(sorter.sort(keys, 1, 10), "10 keys", "9 rows");
  EXPECT_NO_THROW(sorter.sort(Keys()));
}

// Sorts the first r * r % length keys of each row r. Rows go to two teams, or to their threads.
struct SortRows {
  static constexpr int rows = 14, length = 150;
  int *keys, *values;
  int way;
  Judge judge;

  template <class Member>
  WEFT_FUNCTION void sort_row(const Member& team, int row) const {
    using Row = View<int*, LayoutStride, SharedSpace, MemoryUnmanaged>;
    const Row k(keys + row, LayoutStride(row * row % length, rows)), v(values + row, k.layout());
    if (way == 0) sort_team(team, k);
    if (way == 1) sort_by_key_team(team, k, v, judge);
    if (way == 2) sort_thread(team, k);
    if (way == 3) sort_by_key_thread(team, k, v, judge);
  }

  template <class Member>
  WEFT_FUNCTION void operator()(const Member& team) const {
    const int sharers = way < 2 ? 1 : team.team_size();
    for (int row = team.league_rank() * sharers + team.team_rank() % sharers; row < rows; row += 2 * sharers)
      sort_row(team, row);
  }
};

[[gnu::noinline]] void expect_sorts_rows(const std::function<void(const SortRows&)>& launch) {
  constexpr int rows = SortRows::rows, size = rows * SortRows::length;
  const auto input = tabulate(size, [](int i) { return static_cast<int>(scramble(i) % 900); });
  for (const auto& [way, lie] : std::vector<std::pair<int, int>>{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {1, 3}, {3, 1}}) {
    const auto keys = shared(input), values = shared(indices(size));
    launch({keys.data(), values.data(), way, {lie}});
    fence();
    // Values say where each key came from. Sorts that have none must give the one right answer.
    std::vector<int> seen(size);
    for (int row = 0; row < rows; ++row) {
      const int count = row * row % SortRows::length;
      const auto order =
          stable_order(count, [&](int a, int b) { return input[a * rows + row] < input[b * rows + row]; });
      for (int k = 0, i = row; i < size; ++k, i += rows) {
        const int source = k >= count ? i : way % 2 == 0 ? order[k] * rows + row : values(i);
        const bool is_in_order = k == 0 || k >= count || way % 2 == 0 || lie != 0 || !Judge()(keys(i), keys(i - rows));
        ASSERT_TRUE(source % rows == row && seen[source]++ == 0 && keys(i) == input[source] && is_in_order)
            << "way " << way << ", lie " << lie << ", row " << row << ", at " << k;
      }
    }
  }
}

WEFT_TEST(NestedSort, SortsRowsWithTeamsOfAnyShape) {
  for (const auto& [threads, lanes] : std::vector<std::pair<int, int>>{{1, 1}, {3, 1}, {1, 4}, {9, 8}, {2, 32}}) {
    const int most = TeamPolicy<Space>(2, 1, lanes).team_size_max(SortRows(), ParallelForTag());
    const TeamPolicy<Space> policy(2, std::min(threads, most), lanes);
    expect_sorts_rows([&](const SortRows& body) { parallel_for(policy, body); });
  }
}

WEFT_HOST_TEST(NestedSort, RejectsUnequalExtents) {
  const Shared<int> keys("keys", 3), ids("ids", 4);
  const auto body = [&](const typename TeamPolicy<Space>::member_type& team) { sort_by_key_team(team, keys, ids); };
  EXPECT_ERROR(parallel_for(TeamPolicy<Space>(1, 1), body), "\"keys\" with extent 3", "\"ids\" with extent 4");
}

}  // namespace weft::test
