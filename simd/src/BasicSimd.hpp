// A fixed number of values that are worked on together.
#pragma once

#include <weft/Simd/Mask.hpp>

namespace weft {

// As many values of `T`, which is `float`, `double` or an integer, as `Abi` has lanes. Every operation acts on each
// lane by itself, and works on the host and in kernels. Flags are accepted and not needed: on aligned data the
// instructions for any address are as fast.
template <class T, class Abi>
class basic_simd {
  static_assert(std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8,
                "weft::simd: the element type must be float, double or an integer");
  static constexpr int N = Abi::impl_width;
  static constexpr bool is_integer = std::is_integral_v<T>;

  // What the instructions for masked loads and stores take in place of T.
  using Real = std::conditional_t<sizeof(T) == 8, double, std::conditional_t<sizeof(T) == 4, float, T>>;

 public:
  // The type of a lane.
  using value_type = T;
  // What a comparison gives.
  using mask_type = basic_simd_mask<T, Abi>;
  // The `simd_abi` type that sets the width.
  using abi_type = Abi;
  // The number of lanes: a constant, as `size` or as `size()`.
  static constexpr impl::Count<N> size{};

  alignas(impl::lanes_alignment<T, N>) impl::Lanes<T, N> impl_lanes;

  // Uninitialised, like a number; `basic_simd()` is all zeros.
  basic_simd() = default;

  // Every lane is `value`, converted to `T`. It is taken by value, because nvcc lets no kernel refer to a constant of
  // the host.
  template <class U>
    requires std::is_convertible_v<U&, T>
  WEFT_FORCEINLINE_FUNCTION basic_simd(U value) noexcept : basic_simd(EveryLane{static_cast<T>(value)}) {}

  // Lane `i` is `generate(i)`. The argument is a `std::integral_constant`, which converts to a plain index.
  template <impl::LaneGenerator<T> G>
  WEFT_FORCEINLINE_FUNCTION explicit basic_simd(G&& generate)  // NOLINT(bugprone-forwarding-reference-overload)
      : basic_simd(generate, std::make_index_sequence<N>()) {}

  // Converts each lane. It is implicit if `T` is the common type of the two, both are integers or both real, and no
  // sign can be lost.
  template <class U>
  WEFT_FORCEINLINE_FUNCTION explicit(!std::is_same_v<std::common_type_t<T, U>, T> ||
                                     is_integer != std::is_integral_v<U> ||
                                     (std::is_signed_v<U> && !std::is_signed_v<T>))
      basic_simd(const basic_simd<U, Abi>& other) noexcept {
    if constexpr (impl::is_vector<T, N> && impl::is_vector<U, N>)
      impl_lanes = __builtin_convertvector(other.impl_lanes, impl::Lanes<T, N>);
    else *this = basic_simd([&](std::size_t i) { return other[i]; });
  }

  // Loads `size()` consecutive numbers, and converts them to `T`.
  template <class U, class... Flags>
    requires std::is_arithmetic_v<U>
  WEFT_FORCEINLINE_FUNCTION explicit basic_simd(const U* from, simd_flags<Flags...> flags = {}) noexcept {
    copy_from(from, flags);
  }

  // Loads the lanes that are on. A lane that is off is 0, and its memory is not read.
  template <class U, class M, class... Flags>
  WEFT_FORCEINLINE_FUNCTION basic_simd(const U* from, const basic_simd_mask<M, Abi>& mask,
                                       simd_flags<Flags...> = {}) noexcept {
    if constexpr (has_masked_moves<U>)
      impl_lanes = reinterpret_cast<impl::Lanes<T, N>>(
          impl::isa::load(reinterpret_cast<const Real*>(from), mask_type(mask).impl_lanes));
    else *this = basic_simd([&](std::size_t i) { return mask[i] ? static_cast<T>(from[i]) : T(0); });
  }

  // Replaces the lanes with `size()` consecutive numbers, converted to `T`.
  template <class U, class... Flags>
  WEFT_FORCEINLINE_FUNCTION void copy_from(const U* from, simd_flags<Flags...> = {}) {
    if constexpr (!std::is_same_v<U, T>) {
      *this = basic_simd(basic_simd<U, Abi>(from));
    } else if constexpr (impl::is_vector<T, N>) {
      impl::Lanes<T, N> whole;  // g++ copies a variable in one piece, and a member in halves
      __builtin_memcpy(&whole, from, sizeof whole);
      impl_lanes = whole;
    } else {
      for (int i = 0; i < N; ++i) impl_lanes[i] = from[i];
    }
  }

  // Stores the lanes as `size()` consecutive numbers, converted to `U`.
  template <class U, class... Flags>
  WEFT_FORCEINLINE_FUNCTION void copy_to(U* to, simd_flags<Flags...> = {}) const {
    if constexpr (!std::is_same_v<U, T>) {
      basic_simd<U, Abi>(*this).copy_to(to);
    } else if constexpr (impl::is_vector<T, N>) {
      const impl::Lanes<T, N> whole = impl_lanes;
      __builtin_memcpy(to, &whole, sizeof whole);
    } else {
      for (int i = 0; i < N; ++i) to[i] = impl_lanes[i];
    }
  }

  // Stores the lanes that are on. The memory of a lane that is off is neither read nor written.
  template <class U, class M, class... Flags>
  WEFT_FORCEINLINE_FUNCTION void copy_to(U* to, const basic_simd_mask<M, Abi>& mask, simd_flags<Flags...> = {}) const {
    if constexpr (has_masked_moves<U>)
      impl::isa::store(reinterpret_cast<Real*>(to), mask_type(mask).impl_lanes,
                       reinterpret_cast<impl::Lanes<Real, N>>(impl_lanes));
    else
      for (int i = 0; i < N; ++i)
        if (mask[i]) to[i] = static_cast<U>(impl_lanes[i]);
  }

  // A copy of lane `i`, which is not checked against the width. If `WEFT_SIMD_ASSIGNABLE_MASK_LANES` is defined, `x[i]`
  // can also be assigned to.
  WEFT_FORCEINLINE_FUNCTION T operator[](std::size_t i) const& { return impl_lanes[i]; }
#ifdef WEFT_SIMD_ASSIGNABLE_MASK_LANES
  // Refers to a lane. It exists only with `WEFT_SIMD_ASSIGNABLE_MASK_LANES`.
  using reference = T&;
  // Lane `i`, to assign to. It exists only with `WEFT_SIMD_ASSIGNABLE_MASK_LANES`.
  WEFT_FORCEINLINE_FUNCTION T& operator[](std::size_t i) & { return reinterpret_cast<T*>(&impl_lanes)[i]; }
#endif

  // The only lane, if the width is 1.
  WEFT_FORCEINLINE_FUNCTION explicit operator T() const
    requires(N == 1)
  {
    return impl_lanes[0];
  }

#define WEFT_IMPL_UNARY(op, ...)                                                                     \
  WEFT_FORCEINLINE_FUNCTION basic_simd operator op() const noexcept __VA_ARGS__ {                    \
    basic_simd result;                                                                               \
    WEFT_IMPL_EACH_LANE(result.impl_lanes = op impl_lanes, result.impl_lanes[i] = op impl_lanes[i]); \
    return result;                                                                                   \
  }
#define WEFT_IMPL_BINARY(op, ...)                                                                                 \
  WEFT_FORCEINLINE_FUNCTION friend basic_simd& operator op##=(basic_simd & a, const basic_simd & b) __VA_ARGS__ { \
    WEFT_IMPL_EACH_LANE(a.impl_lanes op## = b.impl_lanes, a.impl_lanes[i] op## = b.impl_lanes[i]);                \
    return a;                                                                                                     \
  }                                                                                                               \
  WEFT_FORCEINLINE_FUNCTION friend basic_simd operator op(const basic_simd& a, const basic_simd& b) __VA_ARGS__ { \
    basic_simd result = a;                                                                                        \
    return result op## = b;                                                                                       \
  }
#define WEFT_IMPL_COMPARISON(op)                                                                         \
  WEFT_FORCEINLINE_FUNCTION friend mask_type operator op(const basic_simd& a, const basic_simd& b) {     \
    mask_type result;                                                                                    \
    WEFT_IMPL_EACH_LANE(                                                                                 \
        result.impl_lanes = reinterpret_cast<decltype(result.impl_lanes)>(a.impl_lanes op b.impl_lanes), \
        result.impl_lanes[i] = a.impl_lanes[i] op b.impl_lanes[i] ? -1 : 0);                             \
    return result;                                                                                       \
  }

  // clang-format off
  // That operator of `T` on each lane. `~` is for integers only.
  WEFT_IMPL_UNARY(+, ) WEFT_IMPL_UNARY(-, ) WEFT_IMPL_UNARY(~, requires is_integer)
  // That operator of `T` on each pair of lanes. A number as an operand becomes a `T`, in every lane.
  WEFT_IMPL_BINARY(+, ) WEFT_IMPL_BINARY(-, ) WEFT_IMPL_BINARY(*, ) WEFT_IMPL_BINARY(/, )
  // That operator of an integer `T` on each pair of lanes. A number as an operand becomes a `T`, in every lane.
  WEFT_IMPL_BINARY(%, requires std::is_integral_v<T>)
  WEFT_IMPL_BINARY(&, requires std::is_integral_v<T>)
  WEFT_IMPL_BINARY(|, requires std::is_integral_v<T>)
  WEFT_IMPL_BINARY(^, requires std::is_integral_v<T>)
  WEFT_IMPL_BINARY(<<, requires std::is_integral_v<T>)
  WEFT_IMPL_BINARY(>>, requires std::is_integral_v<T>)
  // A mask of the lanes for which the comparison holds. A number as an operand becomes a `T`, in every lane.
  WEFT_IMPL_COMPARISON(==) WEFT_IMPL_COMPARISON(!=)
  WEFT_IMPL_COMPARISON(<) WEFT_IMPL_COMPARISON(<=) WEFT_IMPL_COMPARISON(>) WEFT_IMPL_COMPARISON(>=)
#undef WEFT_IMPL_UNARY
#undef WEFT_IMPL_BINARY
#undef WEFT_IMPL_COMPARISON

 private:
  template <class U>
  static constexpr bool has_masked_moves =
      std::is_same_v<U, T> && requires(const Real* from, mask_type mask) { impl::isa::load(from, mask.impl_lanes); };
  // clang-format on

  struct EveryLane {
    T value;
    WEFT_FORCEINLINE_FUNCTION T operator()(std::size_t) const { return value; }
  };

  WEFT_IMPL_FOR_EITHER_SIDE
  template <class G, std::size_t... K>
  WEFT_FORCEINLINE_FUNCTION basic_simd(G& generate, std::index_sequence<K...>)
      : impl_lanes{static_cast<T>(generate(std::integral_constant<std::size_t, K>()))...} {}
};

namespace impl {

template <class Number, class T>
concept WidensIntegers =
    std::is_integral_v<T> && sizeof(Number) <= 8 &&
    (std::is_floating_point_v<Number> || (std::is_integral_v<Number> && sizeof(Number) == 8 && sizeof(T) < 8));

}  // namespace impl

#define WEFT_IMPL_WIDENING(op)                                                                           \
  template <class T, class Abi, impl::WidensIntegers<T> Number>                                          \
  WEFT_FORCEINLINE_FUNCTION basic_simd<Number, Abi> operator op(Number a, const basic_simd<T, Abi>& b) { \
    return basic_simd<Number, Abi>(a) op basic_simd<Number, Abi>(b);                                     \
  }
// On the left of integer lanes, a real number or a wider, 64-bit integer gives the result its type, as in Kokkos: so
// `2.5 * simd<int>(2)` is 5. Any other number becomes a `T`.
WEFT_IMPL_WIDENING(+)
WEFT_IMPL_WIDENING(-)
WEFT_IMPL_WIDENING(*)
WEFT_IMPL_WIDENING(/)
#undef WEFT_IMPL_WIDENING

// `mask ? a : b` in each lane. Either of `a` and `b` may be a number.
template <class M, class T, class Abi>
WEFT_FORCEINLINE_FUNCTION basic_simd<T, Abi> condition(const basic_simd_mask<M, Abi>& mask, const basic_simd<T, Abi>& a,
                                                       const std::type_identity_t<basic_simd<T, Abi>>& b) {
  constexpr int N = Abi::impl_width;
  const basic_simd_mask<T, Abi> same(mask);
  basic_simd<T, Abi> result;
  WEFT_IMPL_EACH_LANE(result.impl_lanes = same.impl_lanes ? a.impl_lanes : b.impl_lanes,
                      result.impl_lanes[i] = same[i] ? a[i] : b[i]);
  return result;
}
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION basic_simd<T, Abi> condition(const basic_simd_mask<T, Abi>& mask, std::type_identity_t<T> a,
                                                       const std::type_identity_t<basic_simd<T, Abi>>& b) {
  return weft::condition(mask, basic_simd<T, Abi>(a), b);
}

// `mask ? a : b`, for code that is written once for numbers and for simds.
template <class T>
WEFT_FORCEINLINE_FUNCTION constexpr T condition(bool mask, const T& a, const T& b) {
  return mask ? a : b;
}

}  // namespace weft
