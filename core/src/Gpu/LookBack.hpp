// How a tile of a single-pass scan learns the join of the tiles before it.
//
// A tile publishes its own total, then, once it knows it, its inclusive prefix. A value is cut into 32-bit pieces,
// each stored in one 64-bit word with a stamp: the scan's epoch and which of the two it is. A reader that finds the
// same stamp on every piece has a whole value, so no fence is needed and nothing is cleared between scans.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Gpu/Warp.hpp>

namespace weft::impl {

template <class Vendor, class T>
class LookBack {
 public:
  static constexpr std::size_t words_per_tile = divide_up(sizeof(T), sizeof(std::uint32_t));

  WEFT_IMPL_DEVICE LookBack(std::uint64_t* flags, std::uint32_t epoch) : flags_(flags), epoch_bits_(epoch << 2) {}

  WEFT_IMPL_DEVICE void publish_total(std::uint32_t tile, const T& value) const { publish(tile, value, total); }
  WEFT_IMPL_DEVICE void publish_prefix(std::uint32_t tile, const T& value) const { publish(tile, value, prefix); }

  // A whole warp calls this, for a tile above 0; every lane gets the join of the earlier tiles. It goes back, a
  // warp's width at a time, to the nearest prefix, and then joins the totals after that from left to right. Every
  // prefix is therefore the same left fold, whichever was found, and floating-point results do not depend on timing.
  template <class Join>
  WEFT_IMPL_DEVICE T exclusive_prefix(std::uint32_t tile, const Join& join) const {
    const int lanes = Vendor::lanes();
    T seen = T();
    std::int64_t window_end = tile;
    std::uint64_t prefixes = read_window(window_end, seen);
    while (prefixes == 0) prefixes = read_window(window_end -= lanes, seen);

    T running = seen;
    for (;;) {
      int lane = 0;
      if (prefixes != 0) {
        lane = Vendor::highest_bit(prefixes);
        running = shuffle<Vendor>(seen, lane++);
      }
      WEFT_IMPL_DEVICE_UNROLL(4)
      for (; lane < lanes; ++lane) {
        const T next = shuffle<Vendor>(seen, lane);
        join(&running, &next);
      }
      if (window_end == tile) return running;
      prefixes = read_window(window_end += lanes, seen);
    }
  }

 private:
  static constexpr std::uint32_t total = 1;
  static constexpr std::uint32_t prefix = 2;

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

  // Gives each lane the value of one of the tiles just before `end`, and returns the lanes that got a prefix. Tile 0
  // publishes only a prefix, so lanes that fall before it are never used.
  WEFT_IMPL_DEVICE std::uint64_t read_window(std::int64_t end, T& value) const {
    const std::int64_t tile = greater<std::int64_t>(0, end - Vendor::lanes() + lane_index<Vendor>());
    std::uint32_t state = try_read(tile, value);
    while (Vendor::ballot(state == 0) != 0) {
      Vendor::pause();
      if (state == 0) state = try_read(tile, value);
    }
    return Vendor::ballot(state == prefix);
  }

  std::uint64_t* flags_;
  std::uint32_t epoch_bits_;
};

}  // namespace weft::impl
