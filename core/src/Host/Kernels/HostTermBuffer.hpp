// Collects the terms of a reproducible sum, so that both the body's loop and the summing can vectorise.
#pragma once

#include <cstdint>
#include <weft/Numerics/BinnedSum.hpp>

namespace weft::impl {

// For each bin and each lane of a vector, the sum of the bits of the rounded values.
struct alignas(32) LaneTotals {
  std::uint64_t rounded[BinnedSum<double>::bins][4];
};

template <class T>
class TermBuffer {
 public:
  WEFT_FORCEINLINE_FUNCTION explicit TermBuffer(BinnedSum<T>& sum) : sum_(sum) {}

  // Calls `add(i, term)` for each index of [i, last).
  WEFT_IMPL_FOR_EITHER_SIDE
  template <class Index, class Add>
  WEFT_FORCEINLINE_FUNCTION void add_span(Index i, Index last, const Add& add) {
    unsigned next = next_;
    while (i < last) {
      const unsigned room = step - next % step;
      const auto taken = static_cast<int>(lesser<std::uint64_t>(steps_between(i, last), room));
      T* const free = terms_ + next;
      for (int k = 0; k < taken; ++k) {
        T term = 0;
        add(static_cast<Index>(i + k), &term);
        free[k] = term;
      }
      i += static_cast<Index>(taken);
      next = (next + taken) % (2 * step);
#ifndef WEFT_IMPL_DEVICE_PASS
      if (next % step == 0) make_room_at(next);
#endif
    }
    next_ = next;
  }

  // Brings the sum up to date. The buffer is then finished with.
  WEFT_FORCEINLINE_FUNCTION void flush() {
#ifndef WEFT_IMPL_DEVICE_PASS
    add_the_rest();
#endif
  }

 private:
  using Sum = BinnedSum<T>;
  // The body fills one half of the buffer while the other is summed. With halves this small, the processor fetches the
  // body's next data meanwhile.
  static constexpr unsigned step = 512 / sizeof(T);

  void make_room_at(unsigned half);
  void add_the_rest();
  void add_terms(const T* terms, int count);
  void add_unusual_terms(const T* terms, int count);
  void commit();

  alignas(64) T terms_[2 * step];
  LaneTotals totals_{};
  Sum& sum_;
  int uncommitted_ = 0;  // terms in `totals_`
  unsigned next_ = 0;
  bool other_half_is_full_ = false;
};

}  // namespace weft::impl
