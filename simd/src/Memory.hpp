// Loads, stores, gathers and scatters. The memory of a lane that is off is never touched, and such a lane loads as 0.
#pragma once

#include <weft/Simd/BasicSimd.hpp>

namespace weft {
namespace impl {

// `Chosen` if the caller named a type.
template <class Chosen, class T, class Abi>
using LoadedSimd = std::conditional_t<std::is_void_v<Chosen>, basic_simd<std::remove_cvref_t<T>, Abi>, Chosen>;

template <class Chosen, class Range, class Abi>
using GatheredSimd = LoadedSimd<Chosen, decltype(std::declval<Range&>()[0]), Abi>;

// The lanes of `mask` whose index is in `range`. A pointer has no size, so it has them all.
WEFT_IMPL_FOR_EITHER_SIDE
template <class Range, class M, class Position, class Abi>
WEFT_FORCEINLINE_FUNCTION basic_simd_mask<M, Abi> lanes_within(
    [[maybe_unused]] const Range& range, const basic_simd_mask<M, Abi>& mask,
    [[maybe_unused]] const basic_simd<Position, Abi>& indices) {
  if constexpr (std::is_pointer_v<Range> || std::is_unbounded_array_v<Range>) {
    return mask;
  } else {
    std::size_t size = std::extent_v<Range>;
    if constexpr (!std::is_array_v<Range>) size = range.size();
    return mask && basic_simd_mask<M, Abi>([&](std::size_t i) { return static_cast<std::size_t>(indices[i]) < size; });
  }
}

}  // namespace impl

#define WEFT_IMPL_LOAD_AND_STORE(load, store)                                                                          \
  template <class Simd = void, class T, class... Flags>                                                                \
  WEFT_FORCEINLINE_FUNCTION auto load(const T* from, simd_flags<Flags...> = {}) {                                      \
    return impl::LoadedSimd<Simd, T, simd_abi::native<T>>(from);                                                       \
  }                                                                                                                    \
  template <class Simd = void, class T, class M, class Abi, class... Flags>                                            \
  WEFT_FORCEINLINE_FUNCTION auto load(const T* from, const basic_simd_mask<M, Abi>& mask, simd_flags<Flags...> = {}) { \
    return impl::LoadedSimd<Simd, T, Abi>(from, mask);                                                                 \
  }                                                                                                                    \
  template <class T, class Abi, class U, class... Flags>                                                               \
  WEFT_FORCEINLINE_FUNCTION void store(const basic_simd<T, Abi>& value, U* to, simd_flags<Flags...> = {}) {            \
    value.copy_to(to);                                                                                                 \
  }                                                                                                                    \
  template <class T, class Abi, class U, class M, class... Flags>                                                      \
  WEFT_FORCEINLINE_FUNCTION void store(const basic_simd<T, Abi>& value, U* to, const basic_simd_mask<M, Abi>& mask,    \
                                       simd_flags<Flags...> = {}) {                                                    \
    value.copy_to(to, mask);                                                                                           \
  }
// Loads a simd from consecutive numbers, or stores one there. With a mask, the memory of a lane that is off is never
// touched, and the lane loads as 0. A load gives a `Simd` if that is named, and else a simd of `T` with the mask's
// width or the native one.
WEFT_IMPL_LOAD_AND_STORE(simd_unchecked_load, simd_unchecked_store)
// The same as `simd_unchecked_load` or `simd_unchecked_store`, since a pointer has no end to stop at. Give a mask to
// leave lanes out.
WEFT_IMPL_LOAD_AND_STORE(simd_partial_load, simd_partial_store)
#undef WEFT_IMPL_LOAD_AND_STORE

// A simd whose lane `i` is `from[indices[i]]`; a lane that is off is 0, and reads nothing. `from` is anything with
// `operator[]`: a pointer, an array, a container or a View of rank 1. The result is a `Simd` if that is named, and else
// a simd of the range's elements.
WEFT_IMPL_FOR_EITHER_SIDE
template <class Simd = void, class Range, class M, class Position, class Abi, class... Flags>
WEFT_FORCEINLINE_FUNCTION auto unchecked_gather_from(Range&& from, const basic_simd_mask<M, Abi>& mask,
                                                     const basic_simd<Position, Abi>& indices,
                                                     simd_flags<Flags...> = {}) {
  using Result = impl::GatheredSimd<Simd, Range, Abi>;
  using T = typename Result::value_type;
  return Result([&](std::size_t i) { return mask[i] ? static_cast<T>(from[indices[i]]) : T(0); });
}

// Stores each lane `i` that is on to `to[indices[i]]`. Where lanes have the same index, the last one's value stays.
WEFT_IMPL_FOR_EITHER_SIDE
template <class T, class Abi, class Range, class M, class Position, class... Flags>
WEFT_FORCEINLINE_FUNCTION void unchecked_scatter_to(const basic_simd<T, Abi>& value, Range&& to,
                                                    const basic_simd_mask<M, Abi>& mask,
                                                    const basic_simd<Position, Abi>& indices,
                                                    simd_flags<Flags...> = {}) {
  for (int i = 0; i < Abi::impl_width; ++i)
    if (mask[i]) to[indices[i]] = value[i];
}

// As `unchecked_gather_from`, but a lane whose index is outside the array, container or View is off too. A pointer has
// no size, so its indices are not checked.
template <class Simd = void, class Range, class M, class Position, class Abi, class... Flags>
WEFT_FORCEINLINE_FUNCTION auto partial_gather_from(Range&& from, const basic_simd_mask<M, Abi>& mask,
                                                   const basic_simd<Position, Abi>& indices,
                                                   simd_flags<Flags...> = {}) {
  return weft::unchecked_gather_from<Simd>(from, impl::lanes_within(from, mask, indices), indices);
}

// As `unchecked_scatter_to`, but a lane whose index is outside the array, container or View is off too. A pointer has
// no size, so its indices are not checked.
template <class T, class Abi, class Range, class M, class Position, class... Flags>
WEFT_FORCEINLINE_FUNCTION void partial_scatter_to(const basic_simd<T, Abi>& value, Range&& to,
                                                  const basic_simd_mask<M, Abi>& mask,
                                                  const basic_simd<Position, Abi>& indices, simd_flags<Flags...> = {}) {
  weft::unchecked_scatter_to(value, to, impl::lanes_within(to, mask, indices), indices);
}

#define WEFT_IMPL_WITHOUT_MASK(gather, scatter)                                                                 \
  template <class Simd = void, class Range, class Position, class Abi, class... Flags>                          \
  WEFT_FORCEINLINE_FUNCTION auto gather(Range&& from, const basic_simd<Position, Abi>& indices,                 \
                                        simd_flags<Flags...> = {}) {                                            \
    return weft::gather<Simd>(from, basic_simd_mask<Position, Abi>(true), indices);                             \
  }                                                                                                             \
  template <class T, class Abi, class Range, class Position, class... Flags>                                    \
  WEFT_FORCEINLINE_FUNCTION void scatter(const basic_simd<T, Abi>& value, Range&& to,                           \
                                         const basic_simd<Position, Abi>& indices, simd_flags<Flags...> = {}) { \
    weft::scatter(value, to, basic_simd_mask<Position, Abi>(true), indices);                                    \
  }
// Gathers or scatters as the form with a mask does, with every lane on.
WEFT_IMPL_WITHOUT_MASK(unchecked_gather_from, unchecked_scatter_to)
WEFT_IMPL_WITHOUT_MASK(partial_gather_from, partial_scatter_to)
#undef WEFT_IMPL_WITHOUT_MASK

}  // namespace weft
