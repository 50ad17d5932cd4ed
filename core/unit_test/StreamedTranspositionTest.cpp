// What a transposing `deep_copy` does on the host past the size of the caches, here on small arrays.
#include <numeric>
#include <weft/Host/Kernels/StreamedTransposition.hpp>

#include "Support.hpp"

namespace weft::test {

// Two planes of padded rows, which start one element into their buffer, and so at every place in a cache line.
template <class Word>
void check_streamed_transposition(impl::Internal& instance, std::size_t width, std::size_t height) {
  const std::size_t row = width + 3, plane = row * (height + 1);
  std::vector<Word> from(width * height * 2), to(2 * plane, 7), expected = to;
  std::iota(from.begin(), from.end(), 100);
  for (std::size_t z = 0; z < 2; ++z)
    for (std::size_t y = 0; y < height; ++y)
      for (std::size_t x = 0; x < width; ++x)
        expected[1 + x + y * row + z * plane] = from[(z * width + x) * height + y];

  const impl::CopyPlan plan({3, {width, height, 2}, {1, row, plane}},
                            {3, {width, height, 2}, {height, 1, width * height}});
  ASSERT_TRUE(impl::can_stream_transposition(plan, sizeof(Word)));
  impl::stream_transposition(instance, plan, to.data() + 1, from.data(), sizeof(Word));
  EXPECT_TRUE(to == expected) << sizeof(Word) << " bytes, " << width << " by " << height;
}

WEFT_HOST_TEST(StreamedTransposition, MovesEveryElementAndLeavesTheGaps) {
  for (const std::size_t width : {128, 256, 257, 601}) {
    for (const std::size_t height : {2, 16, 67, 131}) {
      check_streamed_transposition<std::uint32_t>(Space().impl_internal(), width, height);
      check_streamed_transposition<std::uint64_t>(Space().impl_internal(), width, height);
    }
  }
}

}  // namespace weft::test
