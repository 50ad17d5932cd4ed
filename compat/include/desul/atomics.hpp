// Atomics with a memory order and a scope, under the names of the library that comes with Kokkos. They are Weft's
// relaxed atomics between fences, so on a GPU they reach no further than the device.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <type_traits>
#include <weft/Atomics/Atomic.hpp>

// NOLINTBEGIN(readability-identifier-naming)
namespace desul {

struct MemoryOrderRelaxed {};
struct MemoryOrderAcquire {};
struct MemoryOrderRelease {};
struct MemoryOrderAcqRel {};
struct MemoryOrderSeqCst {};

struct MemoryScopeCaller {};
struct MemoryScopeCore {};
struct MemoryScopeDevice {};
struct MemoryScopeNode {};
struct MemoryScopeSystem {};

namespace Impl {

template <class T>
using Operand = std::remove_cv_t<T>;

// Orders what is done during its life.
template <class Order, class Scope>
class Ordered {
  static constexpr bool orders =
      !std::is_same_v<Order, MemoryOrderRelaxed> && !std::is_same_v<Scope, MemoryScopeCaller>;

 public:
  KOKKOS_FORCEINLINE_FUNCTION Ordered() {
    if constexpr (std::is_same_v<Scope, MemoryScopeNode> || std::is_same_v<Scope, MemoryScopeSystem>) {
      KOKKOS_IF_ON_DEVICE((weft::abort("weft: a kernel's atomics reach only its device; use MemoryScopeDevice");))
    }
    if constexpr (orders && !std::is_same_v<Order, MemoryOrderAcquire>) weft::memory_fence();
  }
  Ordered(const Ordered&) = delete;
  Ordered& operator=(const Ordered&) = delete;
  KOKKOS_FORCEINLINE_FUNCTION ~Ordered() {
    if constexpr (orders && !std::is_same_v<Order, MemoryOrderRelease>) weft::memory_fence();
  }
};

// Stores `change(old)`, and returns the old value.
template <class Order, class Scope, class T, class Change>
KOKKOS_FORCEINLINE_FUNCTION T fetch_and_change(T* address, const Change& change) {
  const Ordered<Order, Scope> ordered;
  return weft::impl::fetch_and_change(address, change);
}

}  // namespace Impl

template <class Order, class Scope>
KOKKOS_FORCEINLINE_FUNCTION void atomic_thread_fence(Order /*order*/, Scope /*scope*/) {
  const Impl::Ordered<Order, Scope> ordered;
}

#define WEFT_IMPL_UNARY(name)                                       \
  template <class T, class Order, class Scope>                      \
  KOKKOS_FORCEINLINE_FUNCTION auto name(T* address, Order, Scope) { \
    const Impl::Ordered<Order, Scope> ordered;                      \
    return weft::name(address);                                     \
  }
#define WEFT_IMPL_BINARY(name)                                                                \
  template <class T, class Order, class Scope>                                                \
  KOKKOS_FORCEINLINE_FUNCTION auto name(T* address, Impl::Operand<T> operand, Order, Scope) { \
    const Impl::Ordered<Order, Scope> ordered;                                                \
    return weft::name(address, operand);                                                      \
  }
#define WEFT_IMPL_FORMS(DEFINE, name) DEFINE(atomic_##name) DEFINE(atomic_fetch_##name) DEFINE(atomic_##name##_fetch)
// clang-format off
WEFT_IMPL_FORMS(WEFT_IMPL_BINARY, add) WEFT_IMPL_FORMS(WEFT_IMPL_BINARY, sub) WEFT_IMPL_FORMS(WEFT_IMPL_BINARY, mul)
WEFT_IMPL_FORMS(WEFT_IMPL_BINARY, div) WEFT_IMPL_FORMS(WEFT_IMPL_BINARY, mod) WEFT_IMPL_FORMS(WEFT_IMPL_BINARY, min)
WEFT_IMPL_FORMS(WEFT_IMPL_BINARY, max) WEFT_IMPL_FORMS(WEFT_IMPL_BINARY, and) WEFT_IMPL_FORMS(WEFT_IMPL_BINARY, or)
WEFT_IMPL_FORMS(WEFT_IMPL_BINARY, xor) WEFT_IMPL_FORMS(WEFT_IMPL_BINARY, nand) WEFT_IMPL_FORMS(WEFT_IMPL_BINARY, lshift)
WEFT_IMPL_FORMS(WEFT_IMPL_BINARY, rshift) WEFT_IMPL_FORMS(WEFT_IMPL_UNARY, inc) WEFT_IMPL_FORMS(WEFT_IMPL_UNARY, dec)
WEFT_IMPL_UNARY(atomic_load) WEFT_IMPL_BINARY(atomic_store) WEFT_IMPL_BINARY(atomic_exchange)
#undef WEFT_IMPL_UNARY
#undef WEFT_IMPL_BINARY
#undef WEFT_IMPL_FORMS

// These two count round, through 0 to `last`.
template <class T, class Order, class Scope>
KOKKOS_FORCEINLINE_FUNCTION T atomic_fetch_inc_mod(T* address, Impl::Operand<T> last, Order /*order*/, Scope /*scope*/) {
  return Impl::fetch_and_change<Order, Scope>(address, [&](T old) { return old >= last ? T(0) : T(old + 1); });
}
// clang-format on

template <class T, class Order, class Scope>
KOKKOS_FORCEINLINE_FUNCTION T atomic_fetch_dec_mod(T* address, Impl::Operand<T> last, Order /*order*/,
                                                   Scope /*scope*/) {
  return Impl::fetch_and_change<Order, Scope>(address,
                                              [&](T old) { return old == 0 || old > last ? last : T(old - 1); });
}

// Returns the old value.
template <class T, class Order, class Scope>
KOKKOS_FORCEINLINE_FUNCTION T atomic_compare_exchange(T* address, Impl::Operand<T> expected, Impl::Operand<T> desired,
                                                      Order /*order*/, Scope /*scope*/) {
  const Impl::Ordered<Order, Scope> ordered;
  return weft::atomic_compare_exchange(address, expected, desired);
}

// Returns whether it stored; if not, `expected` becomes what it found.
template <class T, class Order, class FailureOrder, class Scope>
KOKKOS_FORCEINLINE_FUNCTION bool atomic_compare_exchange_strong(T* address, T& expected, Impl::Operand<T> desired,
                                                                Order /*order*/, FailureOrder /*failure*/,
                                                                Scope scope) {
  using Both = std::conditional_t<std::is_same_v<FailureOrder, MemoryOrderRelaxed>, Order, MemoryOrderSeqCst>;
  const T wanted = expected;
  expected = desul::atomic_compare_exchange(address, wanted, desired, Both(), scope);
  return weft::impl::is_expected(expected, wanted);
}

template <class T, class... Orders>
KOKKOS_FORCEINLINE_FUNCTION bool atomic_compare_exchange_weak(T* address, T& expected, Impl::Operand<T> desired,
                                                              Orders... orders) {
  return desul::atomic_compare_exchange_strong(address, expected, desired, orders...);
}

}  // namespace desul
// NOLINTEND(readability-identifier-naming)

#include <weft/Base/RestoreMacros.hpp>
