#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>

#if KOKKOS_VERSION < 40600 && !defined(WEFT_SIMD_ASSIGNABLE_MASK_LANES)
#define WEFT_SIMD_ASSIGNABLE_MASK_LANES
#endif
#include <weft/Simd/Simd.hpp>

namespace Kokkos {

// A using-declaration brings in only the overloads before it, so these repeat the ones for numbers.
// NOLINTBEGIN(misc-unused-using-decls)
#define WEFT_IMPL_USING(name) using weft::name;
WEFT_IMPL_SIMD_MATH(WEFT_IMPL_USING)

namespace Experimental {

WEFT_IMPL_SIMD_MATH(WEFT_IMPL_USING)
#undef WEFT_IMPL_USING

namespace simd_abi {
using weft::simd_abi::fixed_size, weft::simd_abi::scalar;
template <int N>
using avx2_fixed_size = fixed_size<N>;
template <int N>
using avx512_fixed_size = fixed_size<N>;
template <int N>
using neon_fixed_size = fixed_size<N>;
// One width for every element type, so that a native_simd of indices can gather a native_simd of doubles.
template <class T>
using native = weft::simd_abi::native<double>;
template <class Space>
using ForSpace = std::conditional_t<Space::execution_space::impl_is_gpu, scalar, native<double>>;
}  // namespace simd_abi

using weft::basic_simd, weft::basic_simd_mask;
template <class T>
using native_simd = basic_simd<T, simd_abi::native<T>>;
template <class T>
using native_simd_mask = basic_simd_mask<T, simd_abi::native<T>>;

// The second argument changed from a type to a number, and no template can take both.
#if KOKKOS_VERSION < 40600
template <class T, class Abi = simd_abi::native<T>>
using simd = basic_simd<T, Abi>;
template <class T, class Abi = simd_abi::native<T>>
using simd_mask = basic_simd_mask<T, Abi>;
#else
using weft::simd, weft::simd_mask;
#endif

using weft::all_of, weft::any_of, weft::condition, weft::none_of, weft::reduce_count;
using weft::const_where_expression, weft::hmax, weft::hmin, weft::where, weft::where_expression;
using weft::element_aligned_tag, weft::simd_alignment_vector_aligned, weft::vector_aligned_tag;
using weft::partial_gather_from, weft::partial_scatter_to, weft::unchecked_gather_from, weft::unchecked_scatter_to;
using weft::reduce, weft::reduce_max, weft::reduce_min;
using weft::simd_flag_aligned, weft::simd_flag_default, weft::simd_flags;
using weft::simd_partial_load, weft::simd_partial_store, weft::simd_unchecked_load, weft::simd_unchecked_store;
// NOLINTEND(misc-unused-using-decls)

template <class T>
WEFT_FORCEINLINE_FUNCTION auto round_half_to_nearest_even(const T& x) {
  return weft::nearbyint(x);
}

// The documentation's names for the scatters that take a mask.
template <class... Arguments>
WEFT_FORCEINLINE_FUNCTION void unchecked_scatter_from(Arguments&&... arguments) {
  weft::unchecked_scatter_to(arguments...);
}
template <class... Arguments>
WEFT_FORCEINLINE_FUNCTION void partial_scatter_from(Arguments&&... arguments) {
  weft::partial_scatter_to(arguments...);
}

}  // namespace Experimental
}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
