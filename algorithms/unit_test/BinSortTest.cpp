#include <climits>
#include <cmath>
#include <weft/Algorithms/BinSort.hpp>

#include "SortSupport.hpp"

namespace weft::test {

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
        for (const auto& [length, first] : {std::pair(size + 9, begin), {size, 0}, {size + 3, 2}}) {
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

}  // namespace weft::test
