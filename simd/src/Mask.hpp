// One truth value for each lane of a simd.
#pragma once

#include <weft/Simd/Abi.hpp>
#include <weft/Simd/Instructions.hpp>
#include <weft/View/View.hpp>

namespace weft {

// One truth value for each lane of a `basic_simd<T, Abi>`. A lane that is true is called on, and one that is false off.
template <class T, class Abi>
class basic_simd_mask {
  static constexpr int N = Abi::impl_width;
  using Lane = impl::MaskLane<T>;

 public:
  // The type of a lane.
  using value_type = bool;
  // The simd whose comparisons give this mask.
  using simd_type = basic_simd<T, Abi>;
  // The `simd_abi` type that sets the width.
  using abi_type = Abi;
  // The number of lanes: a constant, as `size` or as `size()`.
  static constexpr impl::Count<N> size{};

  alignas(impl::lanes_alignment<T, N>) impl::Lanes<Lane, N> impl_lanes;

  // Uninitialised; in `basic_simd_mask()` every lane is off.
  basic_simd_mask() = default;

  // Every lane is `value`. It is implicit only from a `bool`.
  template <class U>
    requires(std::is_convertible_v<U, bool> && !impl::LaneGenerator<U, bool>)
  WEFT_FORCEINLINE_FUNCTION explicit(!std::is_same_v<U, bool>) basic_simd_mask(U value) noexcept
      : basic_simd_mask(EveryLane{static_cast<bool>(value)}) {}

  // Lane `i` is `generate(i)`. The argument is a `std::integral_constant`, which converts to a plain index.
  template <impl::LaneGenerator<bool> G>
  WEFT_FORCEINLINE_FUNCTION explicit basic_simd_mask(G&& generate)  // NOLINT(bugprone-forwarding-reference-overload)
      : basic_simd_mask(generate, std::make_index_sequence<N>()) {}

  // The same lanes as the mask for another type.
  template <class U>
  WEFT_FORCEINLINE_FUNCTION explicit basic_simd_mask(const basic_simd_mask<U, Abi>& other) {
    if constexpr (impl::is_vector<T, N> && impl::is_vector<U, N>)
      impl_lanes = __builtin_convertvector(other.impl_lanes, impl::Lanes<Lane, N>);
    else *this = basic_simd_mask([&](std::size_t i) { return other[i]; });
  }

  // Whether lane `i` is on. It is not checked against the width. If `WEFT_SIMD_ASSIGNABLE_MASK_LANES` is defined,
  // `mask[i]` can also be assigned to.
  WEFT_FORCEINLINE_FUNCTION bool operator[](std::size_t i) const& { return impl_lanes[i] != 0; }

  // The only lane, if the width is 1.
  WEFT_FORCEINLINE_FUNCTION explicit operator bool() const
    requires(N == 1)
  {
    return (*this)[0];
  }

#ifdef WEFT_SIMD_ASSIGNABLE_MASK_LANES
  // Stands for one lane. It exists only with `WEFT_SIMD_ASSIGNABLE_MASK_LANES`, which is not the default because a
  // program that hands `mask[i]` to `printf` would hand it this proxy.
  struct reference {
    Lane& lane;  // All ones if the lane is on, and else all zeros.
    // Whether the lane is on.
    WEFT_FUNCTION operator bool() const { return lane != 0; }
    // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment): a proxy
    // Sets the lane, and returns its new value.
    WEFT_FUNCTION bool operator=(bool value) const { return (lane = value ? -1 : 0) != 0; }
    WEFT_FUNCTION bool operator=(const reference& other) const { return *this = static_cast<bool>(other); }
    // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
  };
  // Lane `i`, to assign to. It exists only with `WEFT_SIMD_ASSIGNABLE_MASK_LANES`.
  WEFT_FORCEINLINE_FUNCTION reference operator[](std::size_t i) & { return {reinterpret_cast<Lane*>(&impl_lanes)[i]}; }
#endif

  // Every lane inverted.
  WEFT_FORCEINLINE_FUNCTION basic_simd_mask operator!() const noexcept {
    basic_simd_mask result;
    WEFT_IMPL_EACH_LANE(result.impl_lanes = ~impl_lanes, result.impl_lanes[i] = ~impl_lanes[i]);
    return result;
  }
  WEFT_FORCEINLINE_FUNCTION basic_simd_mask operator~() const { return !*this; }

#define WEFT_IMPL_DERIVED(op, ...)                                                                                   \
  WEFT_FORCEINLINE_FUNCTION friend basic_simd_mask operator op(const basic_simd_mask& a, const basic_simd_mask& b) { \
    __VA_ARGS__;                                                                                                     \
  }
#define WEFT_IMPL_BITWISE(op)                                                                                        \
  WEFT_FORCEINLINE_FUNCTION friend basic_simd_mask& operator op##=(basic_simd_mask & a, const basic_simd_mask & b) { \
    WEFT_IMPL_EACH_LANE(a.impl_lanes op## = b.impl_lanes, a.impl_lanes[i] op## = b.impl_lanes[i]);                   \
    return a;                                                                                                        \
  }                                                                                                                  \
  WEFT_IMPL_DERIVED(op, basic_simd_mask result = a; return result op## = b)

  // clang-format off
  // That operator of `bool` on each pair of lanes. The result is a mask, and both operands are always evaluated.
  WEFT_IMPL_BITWISE(&)
  WEFT_IMPL_BITWISE(|)
  WEFT_IMPL_BITWISE(^)
  WEFT_IMPL_DERIVED(&&, return a & b)
  WEFT_IMPL_DERIVED(||, return a | b)
  WEFT_IMPL_DERIVED(!=, return a ^ b)
  WEFT_IMPL_DERIVED(==, return ~(a ^ b))
  WEFT_IMPL_DERIVED(<, return ~a & b)
  WEFT_IMPL_DERIVED(>, return a & ~b)
  WEFT_IMPL_DERIVED(<=, return ~a | b)
  WEFT_IMPL_DERIVED(>=, return a | ~b)
#undef WEFT_IMPL_BITWISE
#undef WEFT_IMPL_DERIVED

 private:
  // clang-format on
  struct EveryLane {
    bool value;
    WEFT_FORCEINLINE_FUNCTION bool operator()(std::size_t) const { return value; }
  };

  WEFT_IMPL_FOR_EITHER_SIDE
  template <class G, std::size_t... K>
  WEFT_FORCEINLINE_FUNCTION basic_simd_mask(G& generate, std::index_sequence<K...>)
      : impl_lanes{
            static_cast<Lane>(static_cast<bool>(generate(std::integral_constant<std::size_t, K>())) ? -1 : 0)...} {}
};

// How many lanes are on.
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION int reduce_count(const basic_simd_mask<T, Abi>& mask) noexcept {
  int count = 0;
  for (int i = 0; i < Abi::impl_width; ++i) count -= static_cast<int>(mask.impl_lanes[i]);
  return count;
}

// Whether at least one lane is on.
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION bool any_of(const basic_simd_mask<T, Abi>& mask) noexcept {
  if constexpr (requires { impl::isa::any(mask.impl_lanes); }) return impl::isa::any(mask.impl_lanes);
  else return weft::reduce_count(mask) != 0;
}

// Whether every lane is on.
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION bool all_of(const basic_simd_mask<T, Abi>& mask) noexcept {
  return !weft::any_of(!mask);
}

// Whether every lane is off.
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION bool none_of(const basic_simd_mask<T, Abi>& mask) noexcept {
  return !weft::any_of(mask);
}

// Takes a `bool` as a mask of one lane, for code that is written once for numbers and for simds.
WEFT_INLINE_FUNCTION constexpr bool any_of(bool value) { return value; }
WEFT_INLINE_FUNCTION constexpr bool all_of(bool value) { return value; }
WEFT_INLINE_FUNCTION constexpr bool none_of(bool value) { return !value; }

}  // namespace weft
