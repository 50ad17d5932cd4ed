// A floating-point sum that does not depend on the order of its terms.
//
// The binary places are cut into bins of 50, at fixed positions. A term is split into one signed digit for each bin, by
// rounding to nearest from the highest bin down, and each bin adds its digits as integers. Only the highest few bins
// that any term has reached are kept, and nothing carries between them before the end. So a bin's total is the same
// whenever it came into the window, and what is dropped is the same in every order.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>
#include <weft/Base/Integer.hpp>
#include <weft/Numerics/Bits.hpp>

namespace weft::impl {

// Hides a value from the optimiser, so that -ffast-math cannot regroup the arithmetic on either side of it.
WEFT_FORCEINLINE_FUNCTION double as_computed(double value) {
#if defined(__CUDA_ARCH__)  // nvcc never regroups
#elif defined(WEFT_IMPL_AMD_PASS)
  asm("" : "+v"(value));
#elif defined(__x86_64__)
  asm("" : "+x"(value));
#elif defined(__aarch64__)
  asm("" : "+w"(value));
#else
  asm("" : "+m"(value));
#endif
  return value;
}

WEFT_FORCEINLINE_FUNCTION double power_of_two(int exponent) {
  return weft::bit_cast<double>(static_cast<std::uint64_t>(1023 + exponent) << 52);
}

inline constexpr int bin_bits = 50;

// Added to what is left of a term, in units of the top bin, this rounds it to the units of the k-th bin from the top.
// The result's bits exceed the rounder's by the digit. Bins are taken in pairs: the next rounder, less this digit's
// value, is exact, so one more addition gives the next digit.
WEFT_FORCEINLINE_FUNCTION double bin_rounder(int k) { return 1.5 * power_of_two(52 - bin_bits * k); }

template <class T>
class TermBuffer;

template <class T>
class BinnedSum {
 public:
  static constexpr int bins = sizeof(T) == 8 ? 4 : 2;

  WEFT_FORCEINLINE_FUNCTION void add(T term) {
    const auto bits = weft::bit_cast<Bits>(term);
    const Bits magnitude = bits & ~sign_bit;
    if (magnitude >= limit()) [[unlikely]] {
      if (magnitude >= infinity) {
        specials_ |= magnitude > infinity ? saw_nan : bits == magnitude ? saw_plus_infinity : saw_minus_infinity;
        return;
      }
      raise_to(bin_of(magnitude));
    }
    // A processor may be set to read a subnormal as zero, so that goes by its bits.
    double rest = static_cast<double>(term) * scale();
    if (is_subnormal(magnitude)) [[unlikely]] {
      const auto count = static_cast<std::int64_t>(magnitude);
      rest = static_cast<double>(bits == magnitude ? count : -count) * power_of_two(greater(-bin_bits * top_, -1022));
    }
    WEFT_IMPL_DEVICE_UNROLL(bins)
    for (int k = 0; k < bins; k += 2) {
      rest = as_computed(rest);
      const double high = as_computed(rest + bin_rounder(k));
      const double shift = as_computed(bin_rounder(k) + bin_rounder(k + 1) - high);
      const double low = as_computed(rest + shift);
      totals_[k] += weft::bit_cast<std::int64_t>(high) - weft::bit_cast<std::int64_t>(bin_rounder(k));
      totals_[k + 1] += weft::bit_cast<std::int64_t>(low) - weft::bit_cast<std::int64_t>(bin_rounder(k + 1));
      rest -= as_computed(low - shift);
    }
  }

  WEFT_FUNCTION void operator+=(BinnedSum other) {
    raise_to(other.top_);
    other.raise_to(top_);
    for (int k = 0; k < bins; ++k) totals_[k] += other.totals_[k];
    specials_ |= other.specials_;
  }

  // Rounded once, to nearest with ties to even.
  WEFT_FUNCTION T rounded() const {
    if (specials_ == saw_plus_infinity) return weft::bit_cast<T>(infinity);
    if (specials_ == saw_minus_infinity) return weft::bit_cast<T>(infinity | sign_bit);
    if (specials_ != 0) return weft::bit_cast<T>(infinity | least_normal >> 1);

    Total digits[bins];
    carry_into(digits, 1);
    const bool is_negative = digits[0] < 0;
    if (is_negative) carry_into(digits, -1);
    // More leading bits than T has, and whether any is set below them.
    Total leading = digits[0];
    int unit = unit_of(top_);
    bool has_more = false;
    for (int k = 1; k < bins; ++k) {
      if (leading >> 64 != 0) {
        has_more = has_more || digits[k] != 0;
      } else {
        leading = leading << bin_bits | digits[k];
        unit -= bin_bits;
      }
    }
    return weft::bit_cast<T>(round_to_bits(leading, unit, has_more) | (is_negative ? sign_bit : 0));
  }

 private:
  friend class TermBuffer<T>;
  static_assert(std::numeric_limits<T>::is_iec559 && sizeof(T) <= 8);
  __extension__ using Total = __int128;
  using Bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

  static constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
  static constexpr int bias = std::numeric_limits<T>::max_exponent - 1;
  static constexpr int least_unit = 1 - bias - fraction_bits;  // the exponent of the least subnormal, and of bin 0
  static constexpr Bits sign_bit = Bits{1} << (8 * sizeof(T) - 1);
  static constexpr Bits least_normal = Bits{1} << fraction_bits;
  static constexpr Bits infinity = sign_bit - least_normal;
  static constexpr unsigned saw_plus_infinity = 1, saw_minus_infinity = 2, saw_nan = 4;

  WEFT_FUNCTION static constexpr int unit_of(int bin) { return least_unit + bin_bits * bin; }
  WEFT_FUNCTION static constexpr bool is_subnormal(Bits magnitude) { return magnitude - 1 < least_normal - 1; }

  // The lowest bin above which a finite term has only zeros for digits.
  WEFT_FUNCTION static constexpr int bin_of(Bits magnitude) {
    return (static_cast<int>(magnitude >> fraction_bits) + 1 - bias - least_unit) / bin_bits;
  }

  // The least magnitude that is beyond the top bin.
  WEFT_FUNCTION Bits limit() const {
    return static_cast<Bits>(lesser(unit_of(top_ + 1) - 1 + bias, 2 * bias + 1)) << fraction_bits;
  }

  WEFT_FUNCTION std::int32_t limit_top() const { return static_cast<std::int32_t>(limit() >> (8 * sizeof(T) - 32)); }
  WEFT_FUNCTION bool reaches_subnormals() const { return unit_of(top_ - bins + 1) <= 1 - bias; }

  // Brings a term to units of the top bin.
  WEFT_FUNCTION double scale() const { return power_of_two(-unit_of(top_)); }

  // One bin at a time, because a GPU keeps an array in registers only if its indices are constants.
  WEFT_FUNCTION void raise_to(int top) {
    for (int steps = lesser(top - top_, bins); steps > 0; --steps) {
      for (int k = bins - 1; k > 0; --k) totals_[k] = totals_[k - 1];
      totals_[0] = 0;
    }
    top_ = greater(top_, top);
  }

  // The sum times `sign`, with every digit but the first in [0, 2^50).
  WEFT_FUNCTION void carry_into(Total* digits, int sign) const {
    for (int k = 0; k < bins; ++k) digits[k] = sign < 0 ? -totals_[k] : totals_[k];
    for (int k = bins - 1; k > 0; --k) {
      digits[k - 1] += digits[k] >> bin_bits;
      digits[k] &= (Total{1} << bin_bits) - 1;
    }
  }

  // Of `value` times 2 to the `unit`, and a little more if `has_more`.
  WEFT_FUNCTION static Bits round_to_bits(Total value, int unit, bool has_more) {
    if (value == 0) return 0;
    const auto high = static_cast<std::uint64_t>(value >> 64);
    const int width = high != 0 ? 64 + weft::bit_width(high) : weft::bit_width(static_cast<std::uint64_t>(value));
    const int last_place = greater(unit + width - 1 - fraction_bits, least_unit);
    if (last_place + fraction_bits > bias) return infinity;

    const int dropped = last_place - unit;
    Total kept = dropped > 0 ? value >> dropped : value << -dropped;
    if (dropped > 0) {
      const Total rest = value - (kept << dropped), half = Total{1} << (dropped - 1);
      if (rest > half || (rest == half && (has_more || kept % 2 == 1))) ++kept;
    }
    // The leading bit adds 1 to the exponent, and so does a carry out of it, up to infinity.
    return (static_cast<Bits>(last_place - least_unit) << fraction_bits) + static_cast<Bits>(kept);
  }

  Total totals_[bins] = {};  // from the top bin down
  int top_ = bins - 1;
  unsigned specials_ = 0;
};

template <class T>
inline constexpr bool is_binned_sum = false;
template <class T>
inline constexpr bool is_binned_sum<BinnedSum<T>> = true;

}  // namespace weft::impl
