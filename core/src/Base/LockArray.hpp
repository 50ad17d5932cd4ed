// Locks, picked by address, that make an operation on an object of any size atomic.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/Base/AtomicWord.hpp>

namespace weft::impl {

inline constexpr std::size_t lock_count = std::size_t{1} << 16;

extern unsigned host_locks[lock_count];
// Gives the core away, since the holder of a lock may be waiting for one.
void wait_for_lock_holder();

// Without relocatable device code, each translation unit has device variables of its own. So each registers its pointer
// to the device's locks, and the GPU back end sets those that are new before it launches a kernel.
class LockPointer {
 public:
  explicit LockPointer(unsigned** device_symbol);
  LockPointer(const LockPointer&) = delete;
  LockPointer& operator=(const LockPointer&) = delete;
  ~LockPointer();

  // How many have ever been made.
  static std::uint64_t registered() { return __atomic_load_n(&registered_, __ATOMIC_RELAXED); }
  // Calls `set(symbol, context)` for those made after the first `already_set`, and returns the new number.
  static std::uint64_t set_after(std::uint64_t already_set, void (*set)(unsigned** symbol, void* context),
                                 void* context);

 private:
  static std::uint64_t registered_;

  unsigned** symbol_;
  std::uint64_t number_;
  LockPointer* older_;
};

#if defined(WEFT_IMPL_DEVICE_COMPILER) || defined(WEFT_ENABLE_SIM)
static WEFT_IMPL_DEVICE unsigned* device_locks = nullptr;
static LockPointer device_locks_registration(&device_locks);
#endif

static WEFT_FORCEINLINE_FUNCTION unsigned* lock_of(const void* object) {
  const std::size_t slot = (reinterpret_cast<std::uintptr_t>(object) * 0x9E3779B97F4A7C15 >> 40) % lock_count;
#if defined(WEFT_IMPL_DEVICE_PASS)
  return device_locks + slot;
#elif defined(WEFT_ENABLE_SIM)
  return (before_atomic != nullptr ? device_locks : host_locks) + slot;
#else
  return host_locks + slot;
#endif
}

// The lanes of an AMD wavefront run in lockstep. They stay in the loop together, or one that holds a lock could be
// parked at its exit while the others spin.
WEFT_FORCEINLINE_FUNCTION bool any_lane(bool condition) {
#ifdef __HIP_DEVICE_COMPILE__
  return __any(condition) != 0;
#else
  return condition;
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
