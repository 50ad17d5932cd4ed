// From the lanes of a simd to one number. The order of the joins depends only on the width.
#pragma once

#include <functional>
#include <weft/Parallel/Reduce/ReductionIdentity.hpp>
#include <weft/Simd/Math.hpp>

namespace weft {
namespace impl {

struct LaneSum {
  WEFT_FORCEINLINE_FUNCTION auto operator()(const auto& a, const auto& b) const { return a + b; }
};
struct LaneMin {
  WEFT_FORCEINLINE_FUNCTION auto operator()(const auto& a, const auto& b) const { return (weft::min)(a, b); }
};
struct LaneMax {
  WEFT_FORCEINLINE_FUNCTION auto operator()(const auto& a, const auto& b) const { return (weft::max)(a, b); }
};

// `join` may take numbers or simds.
WEFT_IMPL_FOR_EITHER_SIDE
template <class T, class Join>
WEFT_FORCEINLINE_FUNCTION T join_two(T a, T b, const Join& join) {
  if constexpr (std::is_invocable_r_v<T, const Join&, T, T>) return static_cast<T>(join(a, b));
  else return join(simd<T, 1>(a), simd<T, 1>(b))[0];
}

// Joins lanes First, First + Step and so on, as a tree.
template <int First, int Step, class T, class Abi, class Join>
WEFT_FORCEINLINE_FUNCTION T join_lanes(const basic_simd<T, Abi>& value, [[maybe_unused]] const Join& join) {
  if constexpr (First + Step >= Abi::impl_width) {
    return value[First];
  } else {
    const T a = join_lanes<First, 2 * Step>(value, join), b = join_lanes<First + Step, 2 * Step>(value, join);
    return join_two(a, b, join);
  }
}

template <class Join, template <class> class Standard, class T>
inline constexpr bool is_join = std::is_same_v<Join, Standard<void>> || std::is_same_v<Join, Standard<T>>;

template <class T, class Join>
inline constexpr bool starts_from_zero = std::is_same_v<Join, LaneSum> || is_join<Join, std::plus, T> ||
                                         is_join<Join, std::bit_or, T> || is_join<Join, std::bit_xor, T>;
template <class T, class Join>
inline constexpr bool has_known_identity =
    starts_from_zero<T, Join> || is_join<Join, std::multiplies, T> || is_join<Join, std::bit_and, T>;

template <class T, class Join>
WEFT_FUNCTION constexpr T identity_of() {
  static_assert(has_known_identity<T, Join>,
                "weft::reduce: with a mask, an operation of your own needs its identity as well");
  return starts_from_zero<T, Join> ? T(0) : is_join<Join, std::multiplies, T> ? T(1) : static_cast<T>(-1);
}

// The same tree, of the lanes that are on. A branch that has none gives a value that is never used.
template <int First, int Step, class T, class M, class Abi, class Join>
WEFT_FORCEINLINE_FUNCTION T join_lanes_on(const basic_simd<T, Abi>& value, const basic_simd_mask<M, Abi>& mask,
                                          [[maybe_unused]] const Join& join, bool& has_any) {
  if constexpr (First + Step >= Abi::impl_width) {
    has_any = mask[First];
    return value[First];
  } else {
    bool has_a = false, has_b = false;
    const T a = join_lanes_on<First, 2 * Step>(value, mask, join, has_a);
    const T b = join_lanes_on<First + Step, 2 * Step>(value, mask, join, has_b);
    has_any = has_a || has_b;
    return !has_a ? b : !has_b ? a : join_two(a, b, join);
  }
}

template <class Join, class T>
concept LaneJoin = !std::is_convertible_v<Join, T> && !requires { typename Join::abi_type; };

}  // namespace impl

// Joins the lanes into one number, by default as a sum. `join` takes two numbers, or two simds of one lane. The joins
// form a fixed tree, so a floating-point sum depends only on the lanes and the width.
template <class T, class Abi, impl::LaneJoin<T> Join = impl::LaneSum>
WEFT_FORCEINLINE_FUNCTION T reduce(const basic_simd<T, Abi>& value, Join join = {}) noexcept {
  return impl::join_lanes<0, 1>(value, join);
}

// Joins the lanes that are on, by default as a sum; with none, it gives the operation's identity. So `join` must be
// `std::plus`, `std::multiplies`, `std::bit_and`, `std::bit_or` or `std::bit_xor`.
template <class T, class Abi, class M, impl::LaneJoin<T> Join = impl::LaneSum>
WEFT_FORCEINLINE_FUNCTION T reduce(const basic_simd<T, Abi>& value, const basic_simd_mask<M, Abi>& mask,
                                   Join join = {}) noexcept {
  return weft::reduce(weft::condition(mask, value, impl::identity_of<T, Join>()), join);
}

// Joins the lanes that are on, by any operation. `identity` is the result if none is, and takes no other part. It may
// come before the operation or after it.
template <class T, class Abi, class M, impl::LaneJoin<T> Join = impl::LaneSum>
WEFT_FORCEINLINE_FUNCTION T reduce(const basic_simd<T, Abi>& value, const basic_simd_mask<M, Abi>& mask, Join join,
                                   std::type_identity_t<T> identity) noexcept {
  if constexpr (impl::has_known_identity<T, Join>) {
    return weft::any_of(mask) ? weft::reduce(value, mask, join) : identity;
  } else {
    bool has_any = false;
    const T joined = impl::join_lanes_on<0, 1>(value, mask, join, has_any);
    return has_any ? joined : identity;
  }
}
template <class T, class Abi, class M, impl::LaneJoin<T> Join = impl::LaneSum>
WEFT_FORCEINLINE_FUNCTION T reduce(const basic_simd<T, Abi>& value, const basic_simd_mask<M, Abi>& mask,
                                   std::type_identity_t<T> identity, Join join = {}) noexcept {
  return weft::reduce(value, mask, join, identity);
}

// The least of the lanes.
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION T reduce_min(const basic_simd<T, Abi>& value) noexcept {
  return weft::reduce(value, impl::LaneMin());
}

// The greatest of the lanes.
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION T reduce_max(const basic_simd<T, Abi>& value) noexcept {
  return weft::reduce(value, impl::LaneMax());
}

// The least of the lanes that are on; with none, `reduction_identity<T>::min()`.
template <class T, class Abi, class M>
WEFT_FORCEINLINE_FUNCTION T reduce_min(const basic_simd<T, Abi>& value, const basic_simd_mask<M, Abi>& mask) noexcept {
  return weft::reduce_min(weft::condition(mask, value, (impl::BuiltInIdentity<T>::min)()));
}

// The greatest of the lanes that are on; with none, `reduction_identity<T>::max()`.
template <class T, class Abi, class M>
WEFT_FORCEINLINE_FUNCTION T reduce_max(const basic_simd<T, Abi>& value, const basic_simd_mask<M, Abi>& mask) noexcept {
  return weft::reduce_max(weft::condition(mask, value, (impl::BuiltInIdentity<T>::max)()));
}

}  // namespace weft
