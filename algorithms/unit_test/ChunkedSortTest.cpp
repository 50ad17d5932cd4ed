#include <weft/Algorithms/BinSort.hpp>
#include <weft/Containers/DynamicView.hpp>

#include "Support.hpp"

namespace weft::test {

template <class Space>
DynamicView<int*, Space> to_chunks(const std::vector<int>& values) {
  const DynamicView<int*, Space> chunks("chunks", 16, 1000);
  chunks.resize_serial(values.size());
  deep_copy(chunks, to_view<Space>(values));
  return chunks;
}

WEFT_TEST(Sort, SortsADynamicView) {
  for (const int n : {0, 1, 100}) {
    auto expected = tabulate(n, [](int i) { return static_cast<int>(scramble(i) % 50); });
    const auto keys = to_chunks<Space>(expected);
    weft::sort(Space(), keys, n / 10, n / 2);
    std::sort(expected.begin() + n / 10, expected.begin() + n / 2);
    EXPECT_EQ(to_vector(keys), expected);
    weft::sort(keys);
    std::ranges::sort(expected);
    EXPECT_EQ(to_vector(keys), expected);
    EXPECT_ERROR(weft::sort(keys, 0, n + 1), "\"chunks\"");
  }
}

WEFT_TEST(BinSort, TakesDynamicViews) {
  using Keys = DynamicView<int*, Space>;
  auto expected = tabulate(100, [](int i) { return static_cast<int>(scramble(i) % 50); });
  const Keys keys = to_chunks<Space>(expected);
  BinSort<Keys, BinOp1D<Keys>> sorter(keys, {7, 0, 50}, true);
  sorter.create_permute_vector();
  sorter.sort(keys);
  std::ranges::sort(expected);
  EXPECT_EQ(to_vector(keys), expected);
  EXPECT_EQ(sorter.range_end, 100);
  EXPECT_EQ(sorter.bin_count_const, sorter.get_bin_count());
}

WEFT_TEST(BinSort, HasBodiesThatCopyRows) {
  using Keys = View<int*, Space>;
  using Rows = View<int**, LayoutRight, Space>;
  using Sorter = BinSort<Keys, BinOp1D<Keys>>;
  const Keys numbers = to_view<Space>(std::vector{0, 1, 10, 11, 20, 21, 30, 31}),
             order = to_view<Space>(std::vector{2, 0});
  const Rows rows(numbers.data(), 4, 2), picked("picked", 2, 2);
  const RangePolicy<Space> both(0, 2);
  parallel_for(both, typename Sorter::template copy_permute_functor<Rows, Keys, Rows>(picked, order, rows, 1));
  parallel_for(both, typename Sorter::template copy_functor<Rows, Rows>(rows, 1, picked));
  EXPECT_EQ(to_vector(numbers), (std::vector{0, 1, 30, 31, 10, 11, 30, 31}));
}

WEFT_TEST(DynamicView, CopiesTheIndicesThatBothHave) {
  const auto chunks = to_chunks<Space>({1, 2, 3});
  const auto shorter = to_view<Space>(std::vector{0, 0}), longer = to_view<Space>(std::vector{4, 5, 6, 7});
  deep_copy(shorter, chunks);
  deep_copy(chunks, longer);
  EXPECT_EQ(to_vector(shorter), (std::vector{1, 2}));
  EXPECT_EQ(to_vector(chunks), (std::vector{4, 5, 6}));
  EXPECT_EQ(create_mirror(WithoutInitializing, HostSpace(), chunks).chunk_max(), 63U);
}

}  // namespace weft::test
