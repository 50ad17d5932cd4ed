// Which types can be an index.
#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/Base/Macros.hpp>

namespace weft::impl {

// Tells an index from a range, a label or a layout. Passed by value, since nvcc allows a kernel no reference to a
// constexpr variable.
template <class T>
concept Index = std::is_convertible_v<T, std::size_t>;

// A call is ambiguous for an integer, and not for a real number or a class that stands for one.
// All are for one side, since clang prefers an overload by its side.
void take_real(float);
void take_real(double);
void take_real(long double);

template <class T>
concept IntegerIndex = std::is_integral_v<T> || (Index<T> && !requires(T x) { impl::take_real(x); });

// compat/ specialises this, since Kokkos 5 truncates a real index and programs count on that.
template <class T>
inline constexpr bool truncates_real_index = false;

template <class T>
concept UsableIndex = IntegerIndex<T> || (Index<T> && truncates_real_index<T>);

// Stops the build with one sentence unless all are integers, enumerators or classes that convert to an integer.
template <class... Indices>
WEFT_FORCEINLINE_FUNCTION constexpr bool check_indices() {
  static_assert((UsableIndex<Indices> && ...),
                "weft: an index must be an integer, an enumerator or a class that converts to an integer");
  return (UsableIndex<Indices> && ...);
}

}  // namespace weft::impl
