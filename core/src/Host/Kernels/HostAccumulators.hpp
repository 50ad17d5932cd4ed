// Several accumulators for one loop. A compiler may not reorder floating-point joins, so a single one would keep the
// loop scalar. Their number does not depend on the processor, and so neither does the order of the joins.
#pragma once

#include <cstdint>
#include <weft/Base/Macros.hpp>

namespace weft::impl {

template <class T>
struct Accumulators {
  static constexpr int width = 64 / sizeof(T);
  T lanes[width];

  WEFT_FORCEINLINE_FUNCTION explicit Accumulators(T identity) {
    for (T& lane : lanes) lane = identity;
  }

  // Calls `add(i, accumulator)` for all but the last few indices of [i, last), and returns the first of those.
  WEFT_IMPL_FOR_EITHER_SIDE
  template <class Index, class Add>
  WEFT_FORCEINLINE_FUNCTION Index add_most(Index i, Index last, const Add& add) {
    const std::uint64_t count = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(i);
    for (const auto whole = static_cast<Index>(last - static_cast<Index>(count % width)); i < whole; i += width) {
      // Merged iterations would leave the lanes in memory, in halves that stall the load of the whole.
      WEFT_IMPL_GCC_KEEP_APART();
      WEFT_IMPL_KEEP_LOOP
      for (int lane = 0; lane < width; ++lane) add(static_cast<Index>(i + lane), &lanes[lane]);
    }
    return i;
  }
};

}  // namespace weft::impl
