// The width of a simd, the flags of its loads and stores, and the short names of the types.
#pragma once

#include <utility>
#include <weft/Simd/Lanes.hpp>

namespace weft {
namespace simd_abi {

// Exactly `N` lanes, on any back end. A width that no register holds is an array, worked on lane by lane.
template <int N>
struct fixed_size {
  static_assert(N > 0, "weft::simd: the width must be at least 1");
  static constexpr int impl_width = N;
};

// One lane.
using scalar = fixed_size<1>;

// As many lanes of `T` as fill one of the host's vector registers, in any build. The compiler's flags decide it.
template <class T>
using host_native = fixed_size<impl::register_bytes == 0 ? 1 : impl::register_bytes / sizeof(T)>;

// The best width for the default execution space: `host_native`, or in a GPU build one lane, since a GPU's threads are
// its lanes.
template <class T>
#ifdef WEFT_IMPL_GPU_HEADER
using native = scalar;
#else
using native = host_native<T>;
#endif

}  // namespace simd_abi

template <class T, class Abi = simd_abi::native<T>>
class basic_simd;
template <class T, class Abi = simd_abi::native<T>>
class basic_simd_mask;

// `N` values of `T` that are worked on together. A width of 0 means the native one.
template <class T, int N = 0>
using simd = basic_simd<T, simd_abi::fixed_size<N == 0 ? simd_abi::native<T>::impl_width : N>>;
// The mask of `simd<T, N>`.
template <class T, int N = 0>
using simd_mask = basic_simd_mask<T, simd_abi::fixed_size<N == 0 ? simd_abi::native<T>::impl_width : N>>;

// The flag, within `simd_flags`, for an address that is aligned for a whole simd.
struct simd_alignment_vector_aligned {};
// The flags of a load or a store. They are accepted, and change nothing.
template <class... Flags>
struct simd_flags {};

// The type of `simd_flag_default`.
using element_aligned_tag = simd_flags<>;
// The type of `simd_flag_aligned`.
using vector_aligned_tag = simd_flags<simd_alignment_vector_aligned>;
// Says that an address is aligned for one element.
inline constexpr element_aligned_tag simd_flag_default{};
// Says that an address is aligned for a whole simd. It changes nothing.
inline constexpr vector_aligned_tag simd_flag_aligned{};

namespace impl {

// Called with a compile-time lane number, which converts to a plain one.
template <class G, class T>
concept LaneGenerator = requires(G& generate) { static_cast<T>(generate(std::integral_constant<std::size_t, 0>())); };

}  // namespace impl
}  // namespace weft

// One operation, written for a whole vector and for lane `i` of an array. T and N must be in scope.
#define WEFT_IMPL_EACH_LANE(on_vector, on_lane)           \
  if constexpr (::weft::impl::is_vector<T, N>) on_vector; \
  else                                                    \
    for (int i = 0; i < N; ++i) on_lane
