// What every generator can draw from its engine's bits. A range includes its start and never its end; an empty one
// gives its start.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>
#include <weft/Algorithms/Random/RandomEngines.hpp>
#include <weft/Numerics/Math.hpp>
#include <weft/Utility/Diagnostics.hpp>

namespace weft::impl {

// Compilers fuse this or not as they please. `IsFused` makes them agree, by a library call if there is no instruction.
template <bool IsFused, class Real>
WEFT_FORCEINLINE_FUNCTION Real multiply_add(Real x, Real y, Real z) {
  if constexpr (IsFused) return weft::fma(x, y, z);
  else return x * y + z;
}

template <class Real>
inline constexpr Real half_of_largest = (std::numeric_limits<Real>::max)() / 2;

// The number that is a `fraction`, from [0, 1), of the way from `start` to `end`, which may be the lower.
template <bool IsFused, class Real>
WEFT_FORCEINLINE_FUNCTION Real part_way(Real fraction, Real start, Real end) {
  // A range too wide for its width to be a number is halved. There is no branch, so that loops of draws vectorise.
  const auto is_wide = static_cast<Real>(weft::fabs(start / 2 - end / 2) > half_of_largest<Real>);
  const Real shrink = 1 - is_wide / 2;
  const Real x = (1 + is_wide) * multiply_add<IsFused>(fraction, end * shrink - start * shrink, start * shrink);
  // Rounding gives each bound half the share of the numbers between them, so the end's makes the start's whole.
  return x == end ? start : x;
}

// The draws of every generator, for the host and for kernels, by one thread at a time. A range includes its start and
// never its end; an empty one gives its start. A range of integers must not run downwards, and is exactly uniform.
template <class Engine>
class RandomDraws {
 public:
  // The ends of the ranges of the integer draws that take no argument.
  static constexpr std::uint32_t MAX_URAND = 0xFFFFFFFF;
  static constexpr std::uint64_t MAX_URAND64 = 0xFFFFFFFFFFFFFFFF;
  static constexpr int MAX_RAND = 0x7FFFFFFF;
  static constexpr std::int64_t MAX_RAND64 = 0x7FFFFFFFFFFFFFFF;

  // Internal: continues from the state of `engine`.
  WEFT_FUNCTION constexpr explicit RandomDraws(const Engine& engine) : engine_(engine) {}

  // A uniform 32-bit unsigned integer from [0, MAX_URAND), [0, range) or [start, end).
  WEFT_FUNCTION std::uint32_t urand() { return top_bits_below<std::uint32_t>(MAX_URAND); }
  WEFT_FUNCTION std::uint32_t urand(std::uint32_t range) { return below(range); }
  WEFT_FUNCTION std::uint32_t urand(std::uint32_t start, std::uint32_t end) { return between(start, end); }

  // A uniform 64-bit unsigned integer from [0, MAX_URAND64), [0, range) or [start, end).
  WEFT_FUNCTION std::uint64_t urand64() { return top_bits_below<std::uint64_t>(MAX_URAND64); }
  WEFT_FUNCTION std::uint64_t urand64(std::uint64_t range) { return below(range); }
  WEFT_FUNCTION std::uint64_t urand64(std::uint64_t start, std::uint64_t end) { return between(start, end); }

  // A uniform `int` from [0, MAX_RAND), [0, range) or [start, end).
  WEFT_FUNCTION int rand() { return top_bits_below<int>(MAX_RAND); }
  WEFT_FUNCTION int rand(int range) { return between(0, range); }
  WEFT_FUNCTION int rand(int start, int end) { return between(start, end); }

  // A uniform 64-bit signed integer from [0, MAX_RAND64), [0, range) or [start, end).
  WEFT_FUNCTION std::int64_t rand64() { return top_bits_below<std::int64_t>(MAX_RAND64); }
  WEFT_FUNCTION std::int64_t rand64(std::int64_t range) { return between(std::int64_t{0}, range); }
  WEFT_FUNCTION std::int64_t rand64(std::int64_t start, std::int64_t end) { return between(start, end); }

  // A uniform `float` from [0, 1) in steps of 2^-24, or scaled to [0, range) or [start, end), which may run downwards.
  WEFT_FUNCTION float frand() { return static_cast<float>(static_cast<int>(engine_.next32() >> 8)) * 0x1p-24F; }
  WEFT_FUNCTION float frand(float range) { return frand(0, range); }
  WEFT_FUNCTION float frand(float start, float end) { return part_way<is_portable>(frand(), start, end); }

  // A uniform `double` from [0, 1) in steps of 2^-52, or scaled to [0, range) or [start, end), which may run downwards.
  WEFT_FUNCTION double drand() {
    // The bits become the fraction of a number from [1, 2): converting 64-bit integers is slow on GPUs and in vectors.
    return weft::bit_cast<double>(engine_.next64() >> 12 | 0x3FF0000000000000) - 1;
  }
  WEFT_FUNCTION double drand(double range) { return drand(0, range); }
  WEFT_FUNCTION double drand(double start, double end) { return part_way<is_portable>(drand(), start, end); }

  // A normally distributed number, by default with mean 0 and standard deviation 1.
  WEFT_FUNCTION double normal() {
    // Marsaglia's polar method. Its second number is dropped, so that the engine is all the state there is.
    for (;;) {
      const double x = 2 * drand() - 1;
      const double y = 2 * drand() - 1;
      const double square = multiply_add<is_portable>(x, x, y * y);
      if (square > 0 && square < 1) return x * weft::sqrt(-2 * weft::log(square) / square);
    }
  }
  WEFT_FUNCTION double normal(double mean, double standard_deviation = 1) {
    return multiply_add<is_portable>(normal(), standard_deviation, mean);
  }

  WEFT_FUNCTION const Engine& impl_engine() const { return engine_; }

 private:
  // Whether every back end must round alike.
  static constexpr bool is_portable = std::is_same_v<Engine, Philox>;

  template <class Word>
  WEFT_FUNCTION Word next() {
    if constexpr (sizeof(Word) == 4) return engine_.next32();
    else return engine_.next64();
  }

  template <class Integer>
  WEFT_FUNCTION Integer top_bits_below(Integer end) {
    for (;;)
      if (const auto x = static_cast<Integer>(next<std::make_unsigned_t<Integer>>() >> int{std::is_signed_v<Integer>});
          x < end)
        return x;
  }

  // Lemire, "Fast random integer generation in an interval" (2019): the high half of a product, drawn again in the few
  // cases that would favour some results.
  template <class Word>
  WEFT_FUNCTION Word below(Word range) {
    using Wide = std::conditional_t<sizeof(Word) == 4, std::uint64_t, __uint128_t>;
    for (;;) {
      const Wide product = Wide{next<Word>()} * range;
      const auto low = static_cast<Word>(product);
      if (low >= range || low >= (0 - range) % range) return static_cast<Word>(product >> bits_in<Word>);
    }
  }

  template <class Integer>
  WEFT_FUNCTION Integer between(Integer start, Integer end) {
    using Word = std::make_unsigned_t<Integer>;
    WEFT_ASSERT(start <= end);
    const auto first = static_cast<Word>(start);
    return static_cast<Integer>(first + below<Word>(start < end ? static_cast<Word>(end) - first : 0));
  }

  Engine engine_;
};

}  // namespace weft::impl
