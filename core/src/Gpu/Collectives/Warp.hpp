// Exchanges and collectives among the lanes of a warp, for values of any type that can be copied bit for bit.
#pragma once

#include <cstddef>
#include <weft/Base/Integer.hpp>
#include <weft/Gpu/Vendor.hpp>

namespace weft::impl {

template <class Vendor>
WEFT_IMPL_DEVICE int lane_index() {
  return Vendor::thread() & (Vendor::lanes() - 1);
}

template <class Vendor>
WEFT_IMPL_DEVICE int warp_index() {
  return static_cast<int>(static_cast<unsigned>(Vendor::thread()) / static_cast<unsigned>(Vendor::lanes()));
}

// The last warp of a block of `threads` may be partial.
template <class Vendor>
WEFT_IMPL_DEVICE int lanes_of_this_warp(int threads) {
  return lesser(Vendor::lanes(), threads - (Vendor::thread() & -Vendor::lanes()));
}

// `count` lanes, at least one, from `first`.
WEFT_FUNCTION constexpr LaneMask lane_mask(int first, int count) { return all_lanes >> (64 - count) << first; }

// The value that `lane` passes in.
template <class Vendor, class T>
WEFT_IMPL_DEVICE T shuffle(const T& value, int lane, LaneMask group = all_lanes) {
  using Word = typename Vendor::Word;
  Word words[divide_up(sizeof(T), sizeof(Word))] = {};
  __builtin_memcpy(words, static_cast<const void*>(&value), sizeof(T));
  for (Word& word : words) word = Vendor::shuffle(word, lane, group);
  T result = value;
  __builtin_memcpy(static_cast<void*>(&result), words, sizeof(T));
  return result;
}

// Lane 0 gets the total. `join(into, from)` must commute.
template <class Vendor, class T, class Join>
WEFT_IMPL_DEVICE void warp_reduce(T& value, const Join& join) {
  const int lane = lane_index<Vendor>();
  for (int distance = Vendor::lanes() / 2; distance > 0; distance /= 2) {
    const T other = shuffle<Vendor>(value, lane + distance);
    if (lane < distance) join(&value, &other);
  }
}

// Among a warp of `count` lanes, lane 0 gets the join, in order, of the values of those that are `spacing` apart.
template <class Vendor, class T, class Join>
WEFT_IMPL_DEVICE void warp_reduce_in_order(T& value, int spacing, int count, const Join& join) {
  const int lane = lane_index<Vendor>();
  for (int distance = spacing; distance < count; distance *= 2) {
    const T later = shuffle<Vendor>(value, lesser(lane + distance, count - 1), lane_mask(0, count));
    if (lane + distance < count) join(&value, &later);
  }
}

// Each lane gets the join of the values up to and including its own, in order.
template <class Vendor, class T, class Join>
WEFT_IMPL_DEVICE void warp_inclusive_scan(T& value, const Join& join) {
  const int lane = lane_index<Vendor>();
  for (int distance = 1; distance < Vendor::lanes(); distance *= 2) {
    T earlier = shuffle<Vendor>(value, lane - distance);
    if (lane >= distance) {
      join(&earlier, &value);
      value = earlier;
    }
  }
}

}  // namespace weft::impl
