// 16-bit floating-point numbers. Each operation is done in `float` and rounded, which for `+ - * /` gives the correctly
// rounded result.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <limits>
#include <type_traits>
#include <weft/Base/Concepts.hpp>
#include <weft/Numerics/HalfFormats.hpp>

namespace weft {

template <class Format>
class BasicHalf;
// IEEE 754 half precision: 5 bits of exponent and 10 of fraction. The largest is 65,504.
using half_t = BasicHalf<impl::Binary16>;
// bfloat16: the 8 bits of exponent of a `float`, and 7 of fraction.
using bhalf_t = BasicHalf<impl::BFloat16>;

namespace impl {

template <class T>
concept Half = std::is_same_v<std::remove_cv_t<T>, half_t> || std::is_same_v<std::remove_cv_t<T>, bhalf_t>;

template <class T>
concept FloatingPoint = std::is_floating_point_v<T> || Half<T>;

template <class... T>
concept Arithmetic = ((std::is_arithmetic_v<T> || Half<T>) && ...);

// The type in which operations on a T are done.
template <class T>
using working_t = std::conditional_t<Half<T>, float, T>;

// Operands whose result is a half: two of one format, or one and an integer.
template <class A, class B>
concept HalfOperands =
    (Half<A> && (std::is_same_v<A, B> || std::is_integral_v<B>)) || (std::is_integral_v<A> && Half<B>);

}  // namespace impl

// The class behind `half_t` and `bhalf_t`: two bytes on every back end, with subnormals, infinities and NaNs.
// Comparisons, printing, and arithmetic with wider types all come from the conversion to `float`.
template <class Format>
class BasicHalf : public Kokkos::WeftLookupTag<BasicHalf<Format>> {
 public:
  // Uninitialised, like a `float`; `BasicHalf()` is zero.
  BasicHalf() = default;
  // Rounds any number once, to nearest with ties to even. Every NaN becomes `0x7FFF`.
  WEFT_FUNCTION constexpr BasicHalf(float x) noexcept : bits_(Format::narrow(x)) {}
  template <class T>
    requires impl::Arithmetic<T>
  WEFT_FUNCTION constexpr BasicHalf(T x) noexcept : BasicHalf(impl::round_to_odd_float(x)) {}

  // Converts exactly.
  WEFT_FUNCTION constexpr operator float() const noexcept { return Format::widen(bits_); }
#ifdef __CUDA_ARCH__
  // A kernel can use a host constant such as epsilon_v<half_t> only if nvcc folds the conversion, which it does not
  // once that asks is_constant_evaluated. So the instruction is kept for objects that are not const.
  WEFT_FUNCTION constexpr operator float() noexcept {
    if (std::is_same_v<Format, impl::Binary16> && !std::is_constant_evaluated()) return impl::ptx_from_binary16(bits_);
    return Format::widen(bits_);
  }
#endif

  // The number whose pattern is the low 16 of `bits`.
  WEFT_FUNCTION static constexpr BasicHalf from_bits(unsigned bits) noexcept {
    BasicHalf x{};
    x.bits_ = static_cast<std::uint16_t>(bits);
    return x;
  }
  // The pattern, from the top: sign, exponent and fraction.
  WEFT_FUNCTION constexpr std::uint16_t bits() const noexcept { return bits_; }

  // The number itself, or with its sign bit flipped.
  WEFT_FUNCTION constexpr BasicHalf operator+() const noexcept { return *this; }
  WEFT_FUNCTION constexpr BasicHalf operator-() const noexcept { return from_bits(bits_ ^ impl::half_sign_bit); }

#define WEFT_IMPL_COMPOUND(op, compound)                                       \
  template <class T>                                                           \
    requires std::is_convertible_v<const T&, float>                            \
  WEFT_FUNCTION constexpr BasicHalf& operator compound(const T & x) noexcept { \
    return *this = static_cast<float>(*this) op x;                             \
  }                                                                            \
  WEFT_FUNCTION constexpr BasicHalf& operator compound(BasicHalf x) noexcept { \
    return *this compound static_cast<float>(x);                               \
  }
  // Computes as a `float` would with that operand, and rounds the result into this number.
  WEFT_IMPL_COMPOUND(+, +=)
  WEFT_IMPL_COMPOUND(-, -=)
  WEFT_IMPL_COMPOUND(*, *=)
  WEFT_IMPL_COMPOUND(/, /=)
#undef WEFT_IMPL_COMPOUND

  // Adds or subtracts 1, and rounds. The postfix forms return the old value.
  WEFT_FUNCTION constexpr BasicHalf& operator++() noexcept { return *this += 1; }
  WEFT_FUNCTION constexpr BasicHalf& operator--() noexcept { return *this -= 1; }
  WEFT_FUNCTION constexpr BasicHalf operator++(int) noexcept {
    const BasicHalf old = *this;
    ++*this;
    return old;
  }
  WEFT_FUNCTION constexpr BasicHalf operator--(int) noexcept {
    const BasicHalf old = *this;
    --*this;
    return old;
  }

  // Reads a `double`, and rounds it. If that fails, `x` is unchanged. Host only.
  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& stream, BasicHalf& x) {
    if (double read = 0; stream >> read) x = read;
    return stream;
  }

 private:
  std::uint16_t bits_;
};

#define WEFT_IMPL_OPERATOR(op)                                                                     \
  template <class A, class B>                                                                      \
    requires impl::HalfOperands<A, B>                                                              \
  WEFT_FUNCTION constexpr std::conditional_t<impl::Half<A>, A, B> operator op(A a, B b) noexcept { \
    return static_cast<float>(a) op static_cast<float>(b);                                         \
  }
// Arithmetic on two halves of one format, or on a half and an integer: computed as `float`, then rounded to that
// format.
WEFT_IMPL_OPERATOR(+)
WEFT_IMPL_OPERATOR(-)
WEFT_IMPL_OPERATOR(*)
WEFT_IMPL_OPERATOR(/)
#undef WEFT_IMPL_OPERATOR

}  // namespace weft

// The type of a sum. The default asks ?:, which cannot choose between types that each convert to the other.
template <class A, class B>
  requires(weft::impl::Arithmetic<A, B> && (weft::impl::Half<A> || weft::impl::Half<B>) &&
           std::is_same_v<A, std::remove_cv_t<A>> && std::is_same_v<B, std::remove_cv_t<B>>)
struct std::common_type<A, B> {
  using type = decltype(A() + B());
};

// The limits of `half_t` and `bhalf_t`. Kernels can call its functions.
template <class Format>
class std::numeric_limits<weft::BasicHalf<Format>> : public std::numeric_limits<float> {
  using Half = weft::BasicHalf<Format>;
  static constexpr unsigned exponent_unit = 1U << (Format::digits - 1);
  static constexpr unsigned infinity_bits = 0x8000 - exponent_unit;

 public:
  static constexpr bool is_iec559 = Format::digits == 11;
  static constexpr int digits = Format::digits, digits10 = Format::digits10, max_digits10 = Format::max_digits10;
  static constexpr int max_exponent = Format::max_exponent, max_exponent10 = Format::max_exponent10;
  static constexpr int min_exponent = 3 - max_exponent, min_exponent10 = Format::min_exponent10;

  WEFT_FUNCTION static constexpr Half denorm_min() noexcept { return Half::from_bits(1); }
  WEFT_FUNCTION static constexpr Half min() noexcept { return Half::from_bits(exponent_unit); }
  WEFT_FUNCTION static constexpr Half max() noexcept { return Half::from_bits(infinity_bits - 1); }
  WEFT_FUNCTION static constexpr Half lowest() noexcept { return -max(); }
  WEFT_FUNCTION static constexpr Half epsilon() noexcept { return 1.0F / exponent_unit; }
  WEFT_FUNCTION static constexpr Half round_error() noexcept { return 0.5F; }
  WEFT_FUNCTION static constexpr Half infinity() noexcept { return Half::from_bits(infinity_bits); }
  WEFT_FUNCTION static constexpr Half quiet_NaN() noexcept { return Half::from_bits(weft::impl::half_nan); }
  WEFT_FUNCTION static constexpr Half signaling_NaN() noexcept {
    return Half::from_bits(infinity_bits + exponent_unit / 4);
  }
};
