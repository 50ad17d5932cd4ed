// How host loops hold and call a functor.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <weft/Base/SharedHandle.hpp>
#include <weft/Dispatch/Reduction.hpp>

namespace weft::impl {

// A copy whose Views do not own their memory, so that a kernel copies and slices them without counting.
template <class Functor>
Functor borrow(const Functor& functor) {
  if constexpr (std::is_trivially_copyable_v<Functor>) {
    return functor;
  } else {
    const CountingScope scope(Counting::borrow);
    return functor;
  }
}

// What a thread's loop calls. No store in the body can change a local copy, so the compiler keeps its pointers in
// registers and vectorises. A functor that is large, or whose copy may allocate, is shared instead.
template <class Functor>
using LocalFunctor = std::conditional_t<sizeof(Functor) <= 4096 && std::is_nothrow_copy_constructible_v<Functor>,
                                        const Functor, const Functor&>;

template <class Tag, class Functor, class... Arguments>
[[gnu::always_inline]] inline void call_on_host(const Functor& functor, Arguments&&... arguments) {
  if constexpr (std::is_void_v<Tag>) functor(arguments...);
  else functor(Tag(), arguments...);
}

template <class Tag, class Reduction, class Functor, class Value, std::size_t... K, class... Indices>
[[gnu::always_inline]] inline void accumulate_on_host(const Functor& functor, Value* value, std::index_sequence<K...>,
                                                      const Indices&... indices) {
  call_on_host<Tag>(functor, indices..., as_argument(Reduction::template argument<K>(value))...);
}

}  // namespace weft::impl
