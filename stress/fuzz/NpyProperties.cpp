#include <weft/Interop/Files/NpyHeader.hpp>

#include "Support.hpp"

namespace weft::test {

bool check_npy_header(std::string_view bytes);

TEST(Property, ADamagedNpyHeaderIsRefusedOrReadWhole) {
  const std::string whole =
      impl::NpyHeader{{impl::NumberType::complex, 16}, false, true, 3, {70000, 0, 123456789}}.text();
  constexpr std::string_view likely = "0123456789(),'\"{}:<>|Lcfiub -";
  int taken = 0;
  for (std::uint64_t seed = 0; seed < 60000; seed += 6) {
    std::string damaged = whole;
    for (std::uint64_t k = seed; k <= seed + seed % 4; k += 2) {
      const std::uint32_t choice = scramble(k + 1);
      damaged[scramble(k) % 90] =
          choice % 4 == 0 ? static_cast<char>(choice >> 8) : likely[(choice >> 8) % likely.size()];
    }
    taken += check_npy_header(damaged) ? 1 : 0;
  }
  EXPECT_GT(taken, 100);
  for (std::size_t size = 0; size < whole.size(); ++size) EXPECT_FALSE(check_npy_header(whole.substr(0, size)));
}

}  // namespace weft::test
