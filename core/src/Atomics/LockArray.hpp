// Locks, picked by address, that make an operation on an object of any size atomic.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Atomics/AtomicWord.hpp>
#include <weft/Atomics/DeviceGlobals.hpp>

namespace weft::impl {

inline constexpr std::size_t lock_count = std::size_t{1} << 16;

extern unsigned host_locks[lock_count];
// Gives the core away, since the holder of a lock may be waiting for one.
void wait_for_lock_holder() noexcept;

[[maybe_unused]] static WEFT_FORCEINLINE_FUNCTION unsigned* lock_of(const void* object) {
  const std::size_t slot = (reinterpret_cast<std::uintptr_t>(object) * 0x9E3779B97F4A7C15 >> 40) % lock_count;
#if defined(WEFT_IMPL_DEVICE_PASS)
  if (device_globals.locks == nullptr)
    WEFT_IMPL_FAIL(,
                   "weft: a kernel of the program's own has an atomic that needs a lock. Launch a lambda from "
                   "the same file first\n");
  return device_globals.locks + slot;
#elif defined(WEFT_ENABLE_SIM)
  return (before_atomic != nullptr ? device_globals.locks : host_locks) + slot;
#else
  return host_locks + slot;
#endif
}

// The lanes of an AMD wavefront run in lockstep. They stay in the loop together, or one that holds a lock could be
// parked at its exit while the others spin.
WEFT_FORCEINLINE_FUNCTION bool any_lane(bool condition) {
#ifdef WEFT_IMPL_AMD_PASS
  return __any(condition) != 0;
#else
  return condition;
#endif
}

// How many lanes are making this call as one.
WEFT_FORCEINLINE_FUNCTION int lanes_in_step() {
#ifdef WEFT_IMPL_AMD_PASS
  return __builtin_popcountll(__ballot(1) & ~std::uint64_t{0} >> (64 - warpSize));
#else
  return 1;
#endif
}

template <class Action>
WEFT_FUNCTION void with_lock(const void* object, const Action& action) {
  unsigned* const lock = lock_of(object);
  for (bool is_done = false; any_lane(!is_done);) {
    if (is_done) continue;
    if (exchange_word(lock, 1U) == 0) {
      memory_fence();
      let_others_contend();
      action();
      memory_fence();
      store_word(lock, 0U);
      is_done = true;
    } else {
#ifndef WEFT_IMPL_DEVICE_PASS
      wait_for_lock_holder();
#endif
    }
  }
}

}  // namespace weft::impl
