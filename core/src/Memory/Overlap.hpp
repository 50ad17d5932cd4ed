// Whether two strided arrays have a byte in common.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Base/Integer.hpp>
#include <weft/Process/Shape.hpp>

namespace weft::impl {

// An address in one array less an address in the other is a constant plus multiples of their strides. The search for
// multiples that bring it to zero starts with the largest stride, and among slices of one array has two to try for
// each.
template <int Rank>
class OverlapSearch {
 public:
  // The arrays have at most `Rank` dimensions, and some elements. It may say yes wrongly if their strides are so
  // tangled that the search is given up; it never says no wrongly.
  WEFT_FUNCTION static bool may_overlap(const void* a, const Shape& a_shape, std::size_t a_bytes, const void* b,
                                        const Shape& b_shape, std::size_t b_bytes) {
    OverlapSearch search;
    search.add(a_shape, a_bytes, 1);
    search.add(b_shape, b_bytes, -1);
    const auto apart = static_cast<Offset>(reinterpret_cast<std::uintptr_t>(b) - reinterpret_cast<std::uintptr_t>(a));
    return search.template reaches<0>(apart - static_cast<Offset>(a_bytes - 1),
                                      apart + static_cast<Offset>(b_bytes - 1));
  }

 private:
  using Offset = std::int64_t;

  // The multiples of `step` from `least` to `most`.
  struct Term {
    Offset step = 0, least = 0, most = 0;
  };

  WEFT_FUNCTION void add(const Shape& shape, std::size_t element_bytes, int sign) {
    for (int d = 0; d < shape.rank && d < Rank; ++d) {
      const auto step = static_cast<Offset>(shape.stride[d] * element_bytes);
      if (shape.extent[d] == 1 || step == 0) continue;
      int place = 0;
      while (terms_[place].step > step) ++place;
      if (terms_[place].step != step) {
        for (int k = 2 * Rank; k > place; --k) terms_[k] = terms_[k - 1];
        terms_[place] = {step};
      }
      (sign > 0 ? terms_[place].most : terms_[place].least) += sign * step * static_cast<Offset>(shape.extent[d] - 1);
    }
  }

  WEFT_FUNCTION static Offset next_multiple(Offset value, Offset step) { return value + (step - value % step) % step; }

  // Whether the terms from `K` on can add up to something in [low, high].
  template <int K>
  WEFT_FUNCTION bool reaches(Offset low, Offset high) {
    if constexpr (K < 2 * Rank) {
      if (const Term term = terms_[K]; term.step != 0) {
        Term rest{term.step};
        for (int k = K + 1; terms_[k].step != 0; ++k) {
          rest.least += terms_[k].least;
          rest.most += terms_[k].most;
          for (Offset other = terms_[k].step; other != 0;) {  // Euclid's algorithm
            const Offset remainder = rest.step % other;
            rest.step = other;
            other = remainder;
          }
        }
        if (next_multiple(low, rest.step) > high) return false;
        const Offset last = lesser(term.most, high - rest.least);
        for (Offset sum = next_multiple(greater(term.least, low - rest.most), term.step); sum <= last; sum += term.step)
          if (--tries_left_ < 0 || reaches<K + 1>(low - sum, high - sum)) return true;
        return false;
      }
    }
    return low <= 0 && high >= 0;
  }

  Term terms_[2 * Rank + 1];  // by falling step, and then those of step 0
  int tries_left_ = 100'000;
};

// The quick test: whether the two are far enough apart that there is nothing to search for.
WEFT_FORCEINLINE_FUNCTION bool are_apart(const void* a, std::size_t a_span_bytes, const void* b,
                                         std::size_t b_span_bytes) {
  const auto a_first = reinterpret_cast<std::uintptr_t>(a), b_first = reinterpret_cast<std::uintptr_t>(b);
  return a_first + a_span_bytes <= b_first || b_first + b_span_bytes <= a_first;
}

}  // namespace weft::impl
