// A `std::complex` that works in kernels.
//
// It does without `<complex>`, which is costly to compile, by recognising `std::complex` from its members.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <type_traits>
#include <utility>
#include <weft/Base/Concepts.hpp>
#include <weft/Numerics/Half.hpp>
#include <weft/Numerics/NumericTraits.hpp>

namespace weft {

template <class T>
class complex;

namespace impl {

template <class Z>
inline constexpr bool is_complex = false;
template <class T>
inline constexpr bool is_complex<complex<T>> = true;

template <class Z>
concept AnyComplex = requires(const Z& z) {
  requires FloatingPoint<typename Z::value_type>;
  z.real();
  z.imag();
};

template <class Z>
concept StdComplex = AnyComplex<Z> && !is_complex<std::remove_cv_t<Z>>;

template <class A, class B>
concept ComplexOperands = (is_complex<std::remove_cv_t<A>> && (Arithmetic<B> || AnyComplex<B>)) ||
                          (is_complex<std::remove_cv_t<B>> && (Arithmetic<A> || AnyComplex<A>));

// clang-format off
template <class T> struct PartOf : std::remove_cv<T> {};
template <AnyComplex Z> struct PartOf<Z> : std::type_identity<typename Z::value_type> {};
// clang-format on
template <class T>
using part_t = typename PartOf<T>::type;

// An operand in the precision that it has in common with `Other`. A real one stays real, which saves operations.
template <class T, class Other, class Real = std::common_type_t<part_t<T>, part_t<Other>>>
using common_operand_t = std::conditional_t<AnyComplex<T>, complex<Real>, Real>;

template <class T>
WEFT_FUNCTION constexpr complex<T> quotient(complex<T> x, complex<T> y);

// For float, double and long double.
template <class T>
std::ostream& write_complex(std::ostream& stream, T real, T imag);
template <class T>
bool read_complex(std::istream& stream, T& real, T& imag);

}  // namespace impl

// A complex number for the host and for kernels, whose parts are `float`, `double`, `long double` (host only) or
// halves. It is trivially copyable and aligned to its whole size, so a pointer to `std::complex` may be too loosely
// aligned to cast to it.
template <class T>
class alignas(2 * sizeof(T)) complex : public Kokkos::WeftLookupTag<complex<T>> {
  static_assert(impl::FloatingPoint<T> && std::is_same_v<T, std::remove_cv_t<T>>,
                "weft::complex: the parts must have a floating-point type without const or volatile");

 public:
  // The type of each part.
  using value_type = T;

  // Zero.
  complex() = default;
  // From its parts. The imaginary one is 0 if it is left out.
  WEFT_FUNCTION constexpr complex(T real_part) noexcept : real_(real_part) {}
  WEFT_FUNCTION constexpr complex(T real_part, T imag_part) noexcept : real_(real_part), imag_(imag_part) {}
  // From a `complex` or a `std::complex` of any precision, even one that must be rounded.
  template <class U>
  WEFT_FUNCTION constexpr complex(const complex<U>& z) noexcept
      : real_(static_cast<T>(z.real())), imag_(static_cast<T>(z.imag())) {}
  template <impl::StdComplex Z>
  WEFT_FUNCTION constexpr complex(const Z& z) noexcept
      : real_(static_cast<T>(z.real())), imag_(static_cast<T>(z.imag())) {}

  // Converts to the `std::complex` of the same precision.
  template <impl::StdComplex Z>
    requires std::is_same_v<typename Z::value_type, T>
  WEFT_FUNCTION constexpr operator Z() const noexcept {
    return Z(real_, imag_);
  }

  // Sets the real part to `x`, and the imaginary part to 0.
  WEFT_FUNCTION constexpr complex& operator=(T x) noexcept {
    *this = complex(x);
    return *this;
  }

  // The real or the imaginary part, as a reference unless the number is `const`.
  WEFT_FUNCTION constexpr T& real() noexcept { return real_; }
  WEFT_FUNCTION constexpr T& imag() noexcept { return imag_; }
  WEFT_FUNCTION constexpr T real() const noexcept { return real_; }
  WEFT_FUNCTION constexpr T imag() const noexcept { return imag_; }
  // Sets that part, and leaves the other.
  WEFT_FUNCTION constexpr void real(T x) noexcept { real_ = x; }
  WEFT_FUNCTION constexpr void imag(T x) noexcept { imag_ = x; }

  // Reads a `volatile` number, for programs that join reductions through such references.
  template <class U>
  WEFT_FUNCTION complex(const volatile complex<U>& z) noexcept
      : real_(static_cast<T>(z.real())), imag_(static_cast<T>(z.imag())) {}
  // Writes a `volatile` number. It is a template so that the class stays trivially copyable.
  template <int = 0>
  WEFT_FUNCTION void operator=(complex z) volatile noexcept {  // NOLINT(misc-unconventional-assign-operator)
    real() = z.real_;
    imag() = z.imag_;
  }
  // The real or the imaginary part of a `volatile` number, as a reference unless it is also `const`.
  WEFT_FUNCTION volatile T& real() volatile noexcept { return real_; }
  WEFT_FUNCTION volatile T& imag() volatile noexcept { return imag_; }
  WEFT_FUNCTION T real() const volatile noexcept { return real_; }
  WEFT_FUNCTION T imag() const volatile noexcept { return imag_; }

  // clang-format off
#define WEFT_IMPL_COMPOUND(op, compound)                                                                  \
  WEFT_FUNCTION constexpr complex& operator compound(complex z) noexcept { return *this = *this op z; }   \
  WEFT_FUNCTION constexpr complex& operator compound(T x) noexcept { return *this = *this op x; }         \
  WEFT_FUNCTION void operator compound(complex z) volatile noexcept { *this = complex(*this) op z; }      \
  WEFT_FUNCTION void operator compound(T x) volatile noexcept { *this = complex(*this) op x; }
  // Replaces the number with the result of the binary operator. On a `volatile` number it returns nothing.
  WEFT_IMPL_COMPOUND(+, +=)
  WEFT_IMPL_COMPOUND(-, -=)
  WEFT_IMPL_COMPOUND(*, *=)
  WEFT_IMPL_COMPOUND(/, /=)
#undef WEFT_IMPL_COMPOUND

  // Not templates, so that they take what converts to a complex number, such as an element of an atomic View.
#define WEFT_IMPL_OPERATOR WEFT_FUNCTION friend constexpr complex operator
  // The number itself, or with both parts negated.
  WEFT_IMPL_OPERATOR+(const complex& z) noexcept { return z; }
  WEFT_IMPL_OPERATOR-(const complex& z) noexcept { return {-z.real_, -z.imag_}; }
  // The sum or the difference. An operand may be real, or anything that converts to a complex number.
  WEFT_IMPL_OPERATOR+(const complex& z, const complex& w) noexcept { return {z.real_ + w.real_, z.imag_ + w.imag_}; }
  WEFT_IMPL_OPERATOR+(const complex& z, const T& x) noexcept { return {z.real_ + x, z.imag_}; }
  WEFT_IMPL_OPERATOR+(const T& x, const complex& z) noexcept { return z + x; }
  WEFT_IMPL_OPERATOR-(const complex& z, const complex& w) noexcept { return {z.real_ - w.real_, z.imag_ - w.imag_}; }
  WEFT_IMPL_OPERATOR-(const complex& z, const T& x) noexcept { return {z.real_ - x, z.imag_}; }
  WEFT_IMPL_OPERATOR-(const T& x, const complex& z) noexcept { return {x - z.real_, -z.imag_}; }
  // The product, by the plain formula: it does not recover infinities from NaNs, as C does.
  WEFT_IMPL_OPERATOR*(const complex& z, const complex& w) noexcept {
    return {z.real_ * w.real_ - z.imag_ * w.imag_, z.real_ * w.imag_ + z.imag_ * w.real_};
  }
  WEFT_IMPL_OPERATOR*(const complex& z, const T& x) noexcept { return {z.real_ * x, z.imag_ * x}; }
  WEFT_IMPL_OPERATOR*(const T& x, const complex& z) noexcept { return z * x; }
  // The quotient. With a complex divisor, the operands are scaled where an intermediate would overflow or underflow.
  WEFT_IMPL_OPERATOR/(const complex& z, const complex& w) noexcept { return impl::quotient<impl::working_t<T>>(z, w); }
  WEFT_IMPL_OPERATOR/(const complex& z, const T& x) noexcept { return {z.real_ / x, z.imag_ / x}; }
  WEFT_IMPL_OPERATOR/(const T& x, const complex& z) noexcept { return complex(x) / z; }
#undef WEFT_IMPL_OPERATOR
  // clang-format on

  // Whether both parts are equal.
  WEFT_FUNCTION friend constexpr bool operator==(const complex& z, const complex& w) noexcept {
    return z.real_ == w.real_ && z.imag_ == w.imag_;
  }

  // Writes `(real,imag)`, as for `std::complex`. Host only.
  friend std::ostream& operator<<(std::ostream& stream, const complex& z) {
    return impl::write_complex<impl::working_t<T>>(stream, z.real_, z.imag_);
  }
  // Reads what `std::complex` reads. If that fails, `z` is unchanged. Host only.
  friend std::istream& operator>>(std::istream& stream, complex& z) {
    if (complex<impl::working_t<T>> read; impl::read_complex(stream, read.real(), read.imag())) z = read;
    return stream;
  }

  // The real part if `I` is 0, and the imaginary part if it is 1.
  template <std::size_t I, class U>
  friend WEFT_FUNCTION constexpr const U& get(const complex<U>& z) noexcept;

 private:
  T real_{};
  T imag_{};
};

// A copy of a `std::complex` has its precision.
template <impl::StdComplex Z>
WEFT_IMPL_DEDUCTION_GUIDE complex(Z) -> complex<typename Z::value_type>;

#define WEFT_IMPL_MIXED(op)                                                                                       \
  template <class A, class B>                                                                                     \
    requires impl::ComplexOperands<A, B>                                                                          \
  WEFT_FUNCTION constexpr complex<impl::part_t<impl::common_operand_t<A, B>>> operator op(const A & a,            \
                                                                                          const B & b) noexcept { \
    return impl::common_operand_t<A, B>(a) op impl::common_operand_t<B, A>(b);                                    \
  }
// Arithmetic between a `complex` and a real number, a `std::complex` or a `complex` of another type, in their common
// precision.
WEFT_IMPL_MIXED(+)
WEFT_IMPL_MIXED(-)
WEFT_IMPL_MIXED(*)
WEFT_IMPL_MIXED(/)
#undef WEFT_IMPL_MIXED

// Whether a `complex` equals a real number, a `std::complex` or a `complex` of another type, in their common precision.
template <class A, class B>
  requires impl::ComplexOperands<A, B>
WEFT_FUNCTION constexpr bool operator==(const A& a, const B& b) noexcept {
  using Common = complex<impl::part_t<impl::common_operand_t<A, B>>>;
  return Common(a) == Common(b);
}

// A reference to the real part if `I` is 0, and to the imaginary part if it is 1. Structured bindings use it.
template <std::size_t I, class T>
WEFT_FUNCTION constexpr const T& get(const complex<T>& z) noexcept {
  static_assert(I < 2, "weft::get: a complex number has the parts 0 and 1");
  return I == 0 ? z.real_ : z.imag_;
}
template <std::size_t I, class T>
WEFT_FUNCTION constexpr T& get(complex<T>& z) noexcept {
  return const_cast<T&>(get<I>(static_cast<const complex<T>&>(z)));
}
template <std::size_t I, class T>
WEFT_FUNCTION constexpr T&& get(complex<T>&& z) noexcept {
  return static_cast<T&&>(get<I>(z));
}
template <std::size_t I, class T>
WEFT_FUNCTION constexpr const T&& get(const complex<T>&& z) noexcept {
  return static_cast<const T&&>(get<I>(z));
}

namespace impl {

template <class T>
WEFT_FUNCTION constexpr T constant_power_of_two(int exponent) {
  if (exponent == 0) return 1;
  const T root = constant_power_of_two<T>(exponent / 2);
  return root * root * (exponent % 2 == 0 ? 1 : 2);
}

template <class T>
WEFT_FUNCTION constexpr T larger_part(complex<T> z) {
  const T x = z.real() < 0 ? -z.real() : z.real(), y = z.imag() < 0 ? -z.imag() : z.imag();
  return x < y ? y : x;
}

// A power of two that brings a number to where the product of two such is far from overflow and underflow.
template <class T>
WEFT_FUNCTION constexpr T safe_scale(T size) {
  constexpr T limit = constant_power_of_two<T>(max_exponent_v<T> * 3 / 8), step = limit * limit;
  return size > limit ? 1 / step : size < 1 / limit ? step : 1;
}

template <class T>
WEFT_FUNCTION constexpr complex<T> plain_quotient(complex<T> x, complex<T> y) {
  return x * complex<T>(y.real(), -y.imag()) / (y.real() * y.real() + y.imag() * y.imag());
}

template <class T>
WEFT_FUNCTION constexpr complex<T> quotient(complex<T> x, complex<T> y) {
  const T x_size = larger_part(x), y_size = larger_part(y);
  const T x_scale = safe_scale(x_size), y_scale = safe_scale(y_size);
  if (x_scale == 1 && y_scale == 1) return plain_quotient(x, y);
  if (y == T(0)) return x / y.real();
  if (y_size > finite_max_v<T>) return x / y_size;
  const complex<T> scaled = plain_quotient(x * x_scale, y * y_scale);
  return x_scale == y_scale ? scaled : scaled * y_scale / x_scale;
}

}  // namespace impl
}  // namespace weft

// For structured bindings: a complex number has two parts.
template <class T>
struct std::tuple_size<weft::complex<T>> : std::integral_constant<std::size_t, 2> {};

// For structured bindings: each part is a `T`.
template <std::size_t I, class T>
struct std::tuple_element<I, weft::complex<T>> : std::type_identity<T> {};
