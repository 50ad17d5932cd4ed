#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <desul/atomics.hpp>
#include <impl/Kokkos_Volatile_Load.hpp>
#include <initializer_list>
#include <utility>
#include <weft/Atomics/Atomic.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
#define WEFT_IMPL_USING(name) using weft::atomic_##name, weft::atomic_fetch_##name, weft::atomic_##name##_fetch;
// clang-format off
WEFT_IMPL_USING(add) WEFT_IMPL_USING(sub) WEFT_IMPL_USING(mul) WEFT_IMPL_USING(div) WEFT_IMPL_USING(mod)
WEFT_IMPL_USING(min) WEFT_IMPL_USING(max) WEFT_IMPL_USING(inc) WEFT_IMPL_USING(dec) WEFT_IMPL_USING(nand)
WEFT_IMPL_USING(and) WEFT_IMPL_USING(or) WEFT_IMPL_USING(xor) WEFT_IMPL_USING(lshift) WEFT_IMPL_USING(rshift)
#undef WEFT_IMPL_USING
    // clang-format on

    using weft::atomic_compare_exchange,
    weft::atomic_compare_exchange_strong, weft::atomic_exchange;
using weft::atomic_load, weft::atomic_store, weft::load_fence, weft::memory_fence, weft::store_fence;
// NOLINTEND(misc-unused-using-decls)

// The spellings of Kokkos 4.
inline const char* atomic_query_version() { return "KOKKOS_DESUL_ATOMICS"; }

template <class T>
KOKKOS_FORCEINLINE_FUNCTION void atomic_increment(T* address) {
  weft::atomic_inc(address);
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION void atomic_decrement(T* address) {
  weft::atomic_dec(address);
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION void atomic_assign(T* address, const std::remove_cv_t<T> value) {
  weft::atomic_store(address, value);
}

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
