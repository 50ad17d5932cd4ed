// The table by which AMD's kernels choose an atomic instruction. Its blocks are only addresses here.
#include <weft/Atomics/OrdinaryMemory.hpp>
#include <weft/Gpu/Driver/OrdinaryPages.hpp>
#include <weft/Gpu/Internal/GpuBackend.hpp>

#include "Support.hpp"

namespace weft::test {

// NOLINTNEXTLINE(performance-no-int-to-ptr)
WEFT_INLINE_FUNCTION const void* at_address(std::uintptr_t address) { return reinterpret_cast<const void*>(address); }

// How many of the pages from `first` on a kernel finds ordinary.
inline int count_ordinary(const std::uint32_t* table, std::uintptr_t first, int pages) {
  int count = 0;
  parallel_reduce(
      pages,
      WEFT_LAMBDA(int k, int& found) {
        found += impl::is_ordinary_memory(table, at_address(first + k * impl::OrdinaryPage::bytes)) ? 1 : 0;
      },
      count);
  return count;
}

WEFT_GPU_TEST(OrdinaryPages, ListsThePagesOfLiveBlocksAndNoOthers) {
  constexpr std::uintptr_t page = impl::OrdinaryPage::bytes;
  constexpr std::uintptr_t window = page * impl::OrdinaryPage::per_word * impl::OrdinaryPage::table_words;
  constexpr std::uintptr_t base = 1000 * window;
  const View<std::uint32_t*, Space> words("table", impl::OrdinaryPage::table_words);
  const std::uint32_t* const table = words.data();
  impl::OrdinaryPages pages(impl::gpu_driver(), {Space().device_id(), Space().stream()}, words.data());
  EXPECT_EQ(count_ordinary(nullptr, base, 1) + count_ordinary(table, 0, 100), 0);

  // Inside a word, across several, and across the end of a window.
  const std::tuple<std::uintptr_t, std::size_t, int> blocks[] = {
      {base + 3 * page + 256, 1, 1}, {base + 5 * page, 100 * page, 100}, {base - 41 * page - 8, 77 * page, 78}};
  for (const auto& [first, bytes, expected] : blocks) {
    pages.add(at_address(first), bytes);
    EXPECT_EQ(count_ordinary(table, first, expected), expected);
    EXPECT_EQ(count_ordinary(table, base - 200 * page, 400), expected);
    EXPECT_EQ(count_ordinary(table, base + window - 200 * page, 400), 0);
    pages.remove(at_address(first));
    EXPECT_EQ(count_ordinary(table, base - 200 * page, 400), 0);
  }

  // Two windows want one word. The second does without it, and takes nothing from the first.
  pages.add(at_address(base), page);
  pages.add(at_address(base + page), page);
  pages.add(at_address(base + window), 20 * page);
  EXPECT_EQ(count_ordinary(table, base + window, 20), 4);
  pages.remove(at_address(base + window));
  pages.remove(at_address(base));
  EXPECT_EQ(count_ordinary(table, base, 20), 1);
  EXPECT_EQ(count_ordinary(table, base + page, 1), 1);
}

}  // namespace weft::test
