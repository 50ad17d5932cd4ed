#include <algorithm>
#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Policy/MDRangePolicy.hpp>

namespace weft::impl {

void check_box(const std::int64_t* lower, const std::int64_t* upper, const Bound* tile, int rank, int most) {
  std::size_t counts[max_rank];
  std::size_t sides[max_rank];
  // Both saturate, so that a later zero still gives zero.
  Bound points = 1;
  Bound tile_points = 1;
  for (int d = 0; d < rank; ++d) {
    counts[d] = static_cast<std::size_t>(Bound{upper[d]} - lower[d]);
    sides[d] = static_cast<std::size_t>(tile[d]);
    points = std::min(points * counts[d], Bound{INT64_MAX} + 1);
    tile_points = std::min(tile_points * std::clamp<Bound>(tile[d], 1, INT64_MAX), Bound{INT64_MAX});
  }
  if (points > INT64_MAX)
    fail("an MDRangePolicy with the sides ", format_list(counts, rank), " has 2^63 points or more");
  if (*std::min_element(tile, tile + rank) < 0) fail("the tile ", format_list(sides, rank), " has a negative side");
  if (tile_points > most)
    fail("the tile ", format_list(sides, rank), " has ", static_cast<std::int64_t>(tile_points),
         " points, but the limit is ", most);
}

void complete_gpu_tile(std::uint64_t* tile, const std::uint64_t* count, int rank, int threads) {
  auto room = static_cast<std::uint64_t>(threads);
  for (int k = 0; k < rank; ++k) {
    tile[k] = std::min({tile[k], count[k], room});
    if (tile[k] > 0) room /= tile[k];
  }
  for (int k = 0; k < rank; ++k) {
    if (tile[k] > 0) continue;
    // Rows of 128 leave room for a second one, which shares its neighbours in the cache. Narrower ones are taken
    // if they leave fewer threads idle at the end of a row.
    std::uint64_t side = k == 0 && rank > 1 ? std::min<std::uint64_t>(room, 128) : room;
    while (k == 0 && side > 32 && count[k] > side && round_up(count[k], side) > count[k] + count[k] / 8) side /= 2;
    tile[k] = std::max<std::uint64_t>(1, std::min(side, count[k]));
    room /= tile[k];
  }
}

}  // namespace weft::impl
