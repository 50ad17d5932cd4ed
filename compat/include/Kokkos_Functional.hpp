#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Core.hpp>
#include <weft/Containers/Map/Hash.hpp>

namespace Kokkos {

// NOLINTBEGIN(misc-unused-using-decls)
using weft::pod_equal_to, weft::pod_hash;
// NOLINTEND(misc-unused-using-decls)

template <class T>
struct pod_not_equal_to {
  WEFT_FORCEINLINE_FUNCTION bool operator()(const T& a, const T& b) const { return !pod_equal_to<T>()(a, b); }
};

#define WEFT_IMPL_COMPARISON(name, op)                                                         \
  template <class T>                                                                           \
  struct name {                                                                                \
    WEFT_FORCEINLINE_FUNCTION bool operator()(const T& a, const T& b) const { return a op b; } \
  };

WEFT_IMPL_COMPARISON(equal_to, ==)
WEFT_IMPL_COMPARISON(not_equal_to, !=)
WEFT_IMPL_COMPARISON(less, <)
WEFT_IMPL_COMPARISON(less_equal, <=)
WEFT_IMPL_COMPARISON(greater, >)
WEFT_IMPL_COMPARISON(greater_equal, >=)
#undef WEFT_IMPL_COMPARISON

}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
