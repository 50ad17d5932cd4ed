// How a tile of a single-pass scan learns the join of the tiles before it.
//
// Hundreds of tiles are under way at once, too many to look back over a warp's width at a time. So they form groups: a
// tile joins the totals of those before it in its group, and looks back over whole groups. The order of the joins is
// fixed, so floating-point results do not depend on timing.
//
// Each tile has a slot for its total. A group's last tile instead publishes the group's total there and then, once it
// knows it, the inclusive prefix. A value is cut into 32-bit pieces, each stored in one 64-bit word with a stamp: the
// scan's epoch and which of the two it is. A reader that finds the same stamp on every piece has a whole value, so no
// fence is needed and nothing is cleared between scans.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Gpu/Collectives/Warp.hpp>

namespace weft::impl {

template <class Vendor, class T>
class LookBack {
 public:
  static constexpr std::size_t words_per_tile = divide_up(sizeof(T), sizeof(std::uint32_t));

  WEFT_IMPL_DEVICE LookBack(std::uint64_t* flags, std::uint32_t epoch) : flags_(flags), epoch_bits_(epoch << 2) {}

  // A whole warp calls this. Lane 0 passes in the tile's total, and gets the join of the earlier tiles.
  template <class Join>
  WEFT_IMPL_DEVICE T exclusive_prefix(std::uint32_t tile, const T& own, const T& identity, const Join& join) const {
    const std::uint32_t group = tile / group_size;
    const auto place = static_cast<int>(tile % group_size);
    const int lane = lane_index<Vendor>();
    const bool ends_group = place + 1 == group_size;
    if (lane == 0 && !ends_group) publish(tile, own, total);

    const T within = place > 0 ? join_of_tiles(tile - place, place, join) : identity;
    T group_total = within;
    if (lane == 0 && ends_group) {
      join(&group_total, &own);
      publish(tile, group_total, group > 0 ? total : prefix);
    }
    if (group == 0) return within;

    T before = join_of_groups_before(group, join);
    if (lane == 0 && ends_group) {
      T inclusive = before;
      join(&inclusive, &group_total);
      publish(tile, inclusive, prefix);
    }
    if (lane == 0 && place > 0) join(&before, &within);
    return before;
  }

 private:
  static constexpr int group_size = narrowest_warp;
  static constexpr std::uint32_t total = 1;
  static constexpr std::uint32_t prefix = 2;

  // Each lane watches one of the groups just before, until all have a value and one has a prefix. The totals after the
  // nearest prefix are joined to it from left to right, so every prefix is the same left fold, whichever was found.
  template <class Join>
  WEFT_IMPL_DEVICE T join_of_groups_before(std::uint32_t group, const Join& join) const {
    const std::int64_t watched = std::int64_t{group} - Vendor::lanes() + lane_index<Vendor>();
    T seen = T();
    std::uint32_t state = total;
    std::uint64_t prefixes = 0;
    for (;; Vendor::pause()) {
      if (watched >= 0 && state != prefix) state = try_read((watched + 1) * group_size - 1, seen);
      prefixes = Vendor::ballot(state == prefix);
      if (prefixes != 0 && Vendor::ballot(state == 0) == 0) break;
    }

    int lane = Vendor::highest_bit(prefixes);
    T running = shuffle<Vendor>(seen, lane);
    WEFT_IMPL_DEVICE_UNROLL(1)
    while (++lane < Vendor::lanes()) {
      const T next = shuffle<Vendor>(seen, lane);
      join(&running, &next);
    }
    return running;
  }

  // For lane 0.
  template <class Join>
  WEFT_IMPL_DEVICE T join_of_tiles(std::uint32_t first, int count, const Join& join) const {
    const int lane = lane_index<Vendor>();
    T seen = T();
    for (bool is_missing = lane < count;; Vendor::pause()) {
      if (is_missing) is_missing = try_read(first + lane, seen) == 0;
      if (Vendor::ballot(is_missing) == 0) break;
    }
    if (lane < count) warp_reduce_in_order<Vendor>(seen, 1, count, join);
    return seen;
  }

  WEFT_IMPL_DEVICE void publish(std::uint32_t tile, const T& value, std::uint32_t state) const {
    std::uint32_t pieces[words_per_tile] = {};
    __builtin_memcpy(pieces, static_cast<const void*>(&value), sizeof(T));
    for (std::size_t k = 0; k < words_per_tile; ++k)
      Vendor::store(flags_ + tile * words_per_tile + k, std::uint64_t{epoch_bits_ | state} << 32 | pieces[k]);
  }

  // Returns `total` or `prefix`, or 0 if the tile has no whole value yet.
  WEFT_IMPL_DEVICE std::uint32_t try_read(std::int64_t tile, T& value) const {
    std::uint32_t pieces[words_per_tile];
    std::uint32_t state = 0;
    bool is_whole = true;
    for (std::size_t k = 0; k < words_per_tile; ++k) {
      const std::uint64_t word = Vendor::load(flags_ + tile * words_per_tile + k);
      const std::uint32_t word_state = static_cast<std::uint32_t>(word >> 32) ^ epoch_bits_;
      if (k == 0) state = word_state;
      is_whole = is_whole && word_state == state;
      pieces[k] = static_cast<std::uint32_t>(word);
    }
    if (!is_whole || (state != total && state != prefix)) return 0;
    __builtin_memcpy(static_cast<void*>(&value), pieces, sizeof(T));
    return state;
  }

  std::uint64_t* flags_;
  std::uint32_t epoch_bits_;
};

}  // namespace weft::impl
