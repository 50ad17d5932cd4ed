// rand<Generator, T>: draws chosen by type.
#pragma once

#include <limits>
#include <type_traits>
#include <weft/Algorithms/Random/RandomDraws.hpp>
#include <weft/Numerics/Complex.hpp>

namespace weft {
namespace impl {

// The type of the ends of a range of T. No bool is past `true`.
template <class T>
using random_bound_t = std::conditional_t<std::is_same_v<T, bool>, int, T>;

// The members of `rand`. There are none for a type that is not an integer, a real number or a complex one.
template <class Generator, class T>
struct BuiltInRand {};

// The members of `rand` for an integer. A `char` is returned as a `short`, and the bounds for `bool` are `int`s.
template <class Generator, class T>
  requires(std::is_integral_v<T> && sizeof(T) <= 8)
struct BuiltInRand<Generator, T> {
 private:
  using Bound = random_bound_t<T>;
  using Result = std::conditional_t<std::is_same_v<T, char>, short, T>;  // as Kokkos documents
  static constexpr T largest = (std::numeric_limits<T>::max)();

 public:
  using impl_built_in = T;

  // The largest `T`.
  WEFT_FUNCTION static constexpr Result(max)() { return largest; }

  // A uniform draw from [0, max()); but from [0, 256) for a `char`, and a fair coin for `bool`.
  WEFT_FUNCTION static Result draw(Generator& generator) {
    if constexpr (std::is_same_v<T, char>) return static_cast<Result>(generator.rand(256));  // any byte, as in Kokkos
    else if constexpr (sizeof(T) < 4) return draw(generator, std::is_same_v<T, bool> ? Bound{2} : Bound{largest});
    else if constexpr (sizeof(T) == 4 && std::is_signed_v<T>) return generator.rand();
    else if constexpr (sizeof(T) == 4) return generator.urand();
    else if constexpr (std::is_signed_v<T>) return generator.rand64();
    else return generator.urand64();
  }

  // A uniform draw from [0, range).
  WEFT_FUNCTION static Result draw(Generator& generator, Bound range) { return draw(generator, 0, range); }

  // A uniform draw from [start, end), which must not run downwards.
  WEFT_FUNCTION static Result draw(Generator& generator, Bound start, Bound end) {
    if constexpr (sizeof(T) < 4 || (sizeof(T) == 4 && std::is_signed_v<T>))
      return static_cast<Result>(generator.rand(start, end));
    else if constexpr (sizeof(T) == 4) return generator.urand(start, end);
    else if constexpr (std::is_signed_v<T>) return generator.rand64(start, end);
    else return generator.urand64(start, end);
  }
};

// Narrows downwards or upwards. To the nearest, a number could become the end of its range.
template <Half T>
WEFT_FUNCTION T narrow_directed(float x, bool is_downwards) {
  const T nearest = x;
  const float widened = nearest;
  if (is_downwards ? widened <= x : widened >= x) return nearest;
  return T::from_bits(nearest.bits() + (weft::fabs(widened) > weft::fabs(x) ? -1 : 1));
}

// The members of `rand` for a real number. 16-bit numbers are rounded towards the start of the range.
template <class Generator, FloatingPoint T>
struct BuiltInRand<Generator, T> {
  using impl_built_in = T;

  // 1, the end of the default range.
  WEFT_FUNCTION static constexpr T(max)() { return T(1); }

  // A uniform draw from [0, 1), or from [0, range).
  WEFT_FUNCTION static T draw(Generator& generator) { return draw(generator, T(0), T(1)); }
  WEFT_FUNCTION static T draw(Generator& generator, T range) { return draw(generator, T(0), range); }

  // A uniform draw from [start, end), which may run downwards.
  WEFT_FUNCTION static T draw(Generator& generator, T start, T end) {
    if constexpr (Half<T>) return narrow_directed<T>(generator.frand(start, end), start <= end);
    else if constexpr (std::is_same_v<T, float>) return generator.frand(start, end);
    else if constexpr (std::is_same_v<T, double>) return generator.drand(start, end);
    else return part_way<false, T>(generator.drand(), start, end);
  }
};

// The members of `rand` for a complex number. The bounds are opposite corners of a rectangle.
template <class Generator, class Real>
struct BuiltInRand<Generator, complex<Real>> {
  // The type that is drawn.
  using T = complex<Real>;
  using impl_built_in = T;

  // (1, 1), the far corner of the default rectangle.
  WEFT_FUNCTION static constexpr T(max)() { return T(Real(1), Real(1)); }

  // A uniform draw from the rectangle between 0 and `max()`, or between 0 and `range`.
  WEFT_FUNCTION static T draw(Generator& generator) { return draw(generator, T(), (max)()); }
  WEFT_FUNCTION static T draw(Generator& generator, const T& range) { return draw(generator, T(), range); }

  // A uniform draw from the rectangle between `start` and `end`. The real part is drawn first.
  WEFT_FUNCTION static T draw(Generator& generator, const T& start, const T& end) {
    const Real real = BuiltInRand<Generator, Real>::draw(generator, start.real(), end.real());
    return T(real, BuiltInRand<Generator, Real>::draw(generator, start.imag(), end.imag()));
  }
};

}  // namespace impl

// Draws a `T` from any generator: `draw(generator)` from [0, max()), `draw(generator, range)` from [0, range), and
// `draw(generator, start, end)` from [start, end). It takes integers, real numbers and `complex`; specialise it to use
// `fill_random` with a type of your own.
template <class Generator, class T>
struct rand : impl::BuiltInRand<Generator, T> {};

}  // namespace weft
