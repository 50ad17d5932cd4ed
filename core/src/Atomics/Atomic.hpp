// Relaxed atomic operations on objects of any type. Each is one instruction where the processor has it; else a
// compare-and-swap loop, for a type of 1, 2, 4, 8 or (on some processors) 16 bytes that is aligned to its size; else it
// takes a lock. They are atomic among the threads of the host, or of one device, but not between the two.
#pragma once

#include <type_traits>
#include <weft/Atomics/AtomicDoubleWord.hpp>
#include <weft/Atomics/AtomicWord.hpp>
#include <weft/Atomics/LockArray.hpp>
#include <weft/Numerics/NotANumber.hpp>

namespace weft {
namespace impl {

template <class T>
inline constexpr bool is_one_word = sizeof(T) <= 8 && sizeof(T) == alignof(T);

template <class T>
using word_of_t = typename UnsignedOf<sizeof(T)>::type;

// The operand of an atomic on a `T*`. It converts, and takes no part in deduction. It is passed by value, since nvcc
// allows a kernel no reference to a constexpr variable.
template <class T>
using value_of_t = std::remove_cv_t<T>;

template <class T>
WEFT_FORCEINLINE_FUNCTION word_of_t<T>* word_at(T* address) {
  return reinterpret_cast<word_of_t<T>*>(const_cast<value_of_t<T>*>(address));
}

template <class T>
WEFT_FORCEINLINE_FUNCTION word_of_t<T> to_word(const T& value) {
  word_of_t<T> word;
  __builtin_memcpy(&word, static_cast<const void*>(&value), sizeof word);
  return word;
}

template <class T>
WEFT_FORCEINLINE_FUNCTION T from_word(word_of_t<T> word) {
  T value;
  __builtin_memcpy(static_cast<void*>(&value), &word, sizeof word);
  return value;
}

// As a compare-and-exchange decides it.
template <class T>
WEFT_FORCEINLINE_FUNCTION bool is_expected(const T& found, const T& expected) {
  if constexpr (is_one_word<T>) return to_word(found) == to_word(expected);
  else return found == expected;
}

// g++ takes a bare prefetch for a call that may throw, and then keeps the kernel's functor out of registers.
WEFT_FORCEINLINE_FUNCTION void fetch_for_writing([[maybe_unused]] const void* address) noexcept {
#ifndef WEFT_IMPL_DEVICE_PASS
  __builtin_prefetch(address, 1);
#endif
}

// Replaces the object with `change(old)`, and returns the old value.
template <AtomicOp Op = AtomicOp::other, class T, class Change>
WEFT_FORCEINLINE_FUNCTION T fetch_and_change(T* address, const Change& change) {
  [[maybe_unused]] const OneTurn turn;
  if constexpr (is_one_word<T>) {
    // A sum nearly always changes the value, so it takes the cache line for writing at once. A minimum seldom does.
    constexpr bool expects_change = Op == AtomicOp::add || Op == AtomicOp::sub;
    if constexpr (expects_change) fetch_for_writing(address);
    for (word_of_t<T> seen = load_word(word_at(address));;) {
      const word_of_t<T> expected = seen;
      const word_of_t<T> desired = to_word<T>(change(from_word<T>(expected)));
      if (expects_change || desired != expected) seen = compare_exchange_word(word_at(address), expected, desired);
      if (seen == expected) [[likely]]
        return from_word<T>(expected);
    }
  } else if constexpr (is_double_word<T>) {
    return fetch_and_change_double_word(address, change);
  } else {
    T old;
    with_lock(address, [&] {
      old = *address;
      *address = change(old);
    });
    return old;
  }
}

}  // namespace impl

// Gives atomic_fetch_NAME, which returns the old value; atomic_NAME_fetch, the new; and atomic_NAME, nothing.
// `result` is the new value, in terms of `old` and `operand`.
#define WEFT_IMPL_ATOMIC_OPERATION(name, op, Operand, result)                                              \
  template <class T>                                                                                       \
  WEFT_FORCEINLINE_FUNCTION impl::value_of_t<T> atomic_fetch_##name(T* address, const Operand operand) {   \
    using Value = impl::value_of_t<T>;                                                                     \
    constexpr auto kind = impl::AtomicOp::op;                                                              \
    if constexpr (impl::has_instruction<kind, Value> && impl::works_on_any_memory<kind, Value>) {          \
      return impl::fetch_by_instruction<kind>(const_cast<Value*>(address), operand);                       \
    } else {                                                                                               \
      if constexpr (impl::has_instruction<kind, Value>)                                                    \
        if (impl::instruction_works_at(const_cast<Value*>(address))) [[likely]]                            \
          return impl::fetch_by_instruction<kind>(const_cast<Value*>(address), operand);                   \
      return impl::fetch_and_change<kind>(const_cast<Value*>(address),                                     \
                                          [&](const Value& old) { return static_cast<Value>(result); });   \
    }                                                                                                      \
  }                                                                                                        \
  template <class T>                                                                                       \
  WEFT_FORCEINLINE_FUNCTION impl::value_of_t<T> atomic_##name##_fetch(T* address, const Operand operand) { \
    const impl::value_of_t<T> old = weft::atomic_fetch_##name(address, operand);                           \
    return static_cast<impl::value_of_t<T>>(result);                                                       \
  }                                                                                                        \
  template <class T>                                                                                       \
  WEFT_FORCEINLINE_FUNCTION void atomic_##name(T* address, const Operand operand) {                        \
    weft::atomic_fetch_##name(address, operand);                                                           \
  }

namespace impl {

// Some types have only the compound operators.
template <class T>
WEFT_FORCEINLINE_FUNCTION T sum_of(T sum, const T& operand) {
  if constexpr (requires { sum + operand; }) sum = static_cast<T>(sum + operand);
  else sum += operand;
  return sum;
}

// The operand replaces an object that it ties with, or that is a NaN. An operand that is a NaN replaces nothing.
template <class T>
WEFT_FORCEINLINE_FUNCTION T kept_or_replaced(bool is_beaten, const T& old, const T& operand) {
  return is_beaten || is_nan(operand) ? old : operand;
}

}  // namespace impl

// Adds `operand` to the object, as one relaxed atomic step. The `atomic_fetch_` form returns the old value, and the
// `_fetch` form the new.
WEFT_IMPL_ATOMIC_OPERATION(add, add, impl::value_of_t<T>, impl::sum_of(old, operand))
// Subtracts `operand` from the object, as one relaxed atomic step. The `atomic_fetch_` form returns the old value, and
// the `_fetch` form the new.
WEFT_IMPL_ATOMIC_OPERATION(sub, sub, impl::value_of_t<T>, old - operand)
// Multiplies the object by `operand`, as one relaxed atomic step. The `atomic_fetch_` form returns the old value, and
// the `_fetch` form the new.
WEFT_IMPL_ATOMIC_OPERATION(mul, other, impl::value_of_t<T>, (old * operand))
// Divides the object by `operand`, as one relaxed atomic step. The `atomic_fetch_` form returns the old value, and the
// `_fetch` form the new.
WEFT_IMPL_ATOMIC_OPERATION(div, other, impl::value_of_t<T>, old / operand)
// Replaces the object with `old % operand`, as one relaxed atomic step. The `atomic_fetch_` form returns the old value,
// and the `_fetch` form the new.
WEFT_IMPL_ATOMIC_OPERATION(mod, other, impl::value_of_t<T>, old % operand)
// Keeps the lesser of the object and `operand`, as one relaxed atomic step. An operand that is a NaN is ignored, and an
// object that is one is replaced. The `atomic_fetch_` form returns the old value, and the `_fetch` form the new.
WEFT_IMPL_ATOMIC_OPERATION(min, min, impl::value_of_t<T>, impl::kept_or_replaced(old < operand, old, operand))
// Keeps the greater of the object and `operand`, as one relaxed atomic step. An operand that is a NaN is ignored, and
// an object that is one is replaced. The `atomic_fetch_` form returns the old value, and the `_fetch` form the new.
WEFT_IMPL_ATOMIC_OPERATION(max, max, impl::value_of_t<T>, impl::kept_or_replaced(operand < old, old, operand))
// Replaces the object with `old ^ operand`, as one relaxed atomic step. The `atomic_fetch_` form returns the old value,
// and the `_fetch` form the new.
WEFT_IMPL_ATOMIC_OPERATION(xor, bit_xor, impl::value_of_t<T>, old ^ operand)
// Replaces the object with `old & operand`, as one relaxed atomic step. The `atomic_fetch_` form returns the old value,
// and the `_fetch` form the new.
WEFT_IMPL_ATOMIC_OPERATION(and, bit_and, impl::value_of_t<T>, (old & operand))
// Replaces the object with `old | operand`, as one relaxed atomic step. The `atomic_fetch_` form returns the old value,
// and the `_fetch` form the new.
WEFT_IMPL_ATOMIC_OPERATION(or, bit_or, impl::value_of_t<T>, old | operand)
// Replaces the object with `~(old & operand)`, as one relaxed atomic step. The `atomic_fetch_` form returns the old
// value, and the `_fetch` form the new.
WEFT_IMPL_ATOMIC_OPERATION(nand, other, impl::value_of_t<T>, ~(old& operand))
// Replaces the object with `old << operand`, as one relaxed atomic step. The `atomic_fetch_` form returns the old
// value, and the `_fetch` form the new.
WEFT_IMPL_ATOMIC_OPERATION(lshift, other, unsigned, old << operand)
// Replaces the object with `old >> operand`, as one relaxed atomic step. The `atomic_fetch_` form returns the old
// value, and the `_fetch` form the new.
WEFT_IMPL_ATOMIC_OPERATION(rshift, other, unsigned, old >> operand)

#undef WEFT_IMPL_ATOMIC_OPERATION

#define WEFT_IMPL_ATOMIC_STEP(name, operation)                                      \
  template <class T>                                                                \
  WEFT_FORCEINLINE_FUNCTION impl::value_of_t<T> atomic_fetch_##name(T* address) {   \
    return weft::atomic_fetch_##operation(address, impl::value_of_t<T>(1));         \
  }                                                                                 \
  template <class T>                                                                \
  WEFT_FORCEINLINE_FUNCTION impl::value_of_t<T> atomic_##name##_fetch(T* address) { \
    return weft::atomic_##operation##_fetch(address, impl::value_of_t<T>(1));       \
  }                                                                                 \
  template <class T>                                                                \
  WEFT_FORCEINLINE_FUNCTION void atomic_##name(T* address) {                        \
    weft::atomic_fetch_##name(address);                                             \
  }

// Adds 1 to the object, as one relaxed atomic step. The `atomic_fetch_` form returns the old value, and the `_fetch`
// form the new.
WEFT_IMPL_ATOMIC_STEP(inc, add)
// Subtracts 1 from the object, as one relaxed atomic step. The `atomic_fetch_` form returns the old value, and the
// `_fetch` form the new.
WEFT_IMPL_ATOMIC_STEP(dec, sub)

#undef WEFT_IMPL_ATOMIC_STEP

// Reads the object, as one relaxed atomic step. One of 16 bytes may be read by compare-and-swap, so it must be in
// writable memory.
template <class T>
WEFT_FORCEINLINE_FUNCTION impl::value_of_t<T> atomic_load(T* address) {
  using Value = impl::value_of_t<T>;
  if constexpr (impl::is_one_word<Value>) {
    return impl::from_word<Value>(impl::load_word(impl::word_at(address)));
  } else if constexpr (impl::is_double_word<Value>) {
    return impl::fetch_and_change(const_cast<Value*>(address), [](const Value& old) { return old; });
  } else {
    [[maybe_unused]] const impl::OneTurn turn;
    Value value;
    impl::with_lock(const_cast<Value*>(address), [&] { value = *const_cast<Value*>(address); });
    return value;
  }
}

// Stores `value` and returns the old value, as one relaxed atomic step.
template <class T>
WEFT_FORCEINLINE_FUNCTION impl::value_of_t<T> atomic_exchange(T* address, const impl::value_of_t<T> value) {
  using Value = impl::value_of_t<T>;
  if constexpr (impl::is_one_word<Value>)
    return impl::from_word<Value>(impl::exchange_word(impl::word_at(address), impl::to_word(value)));
  else return impl::fetch_and_change(const_cast<Value*>(address), [&](const Value&) { return value; });
}

// Writes the object, as one relaxed atomic step.
template <class T>
WEFT_FORCEINLINE_FUNCTION void atomic_store(T* address, const impl::value_of_t<T> value) {
  if constexpr (impl::is_one_word<impl::value_of_t<T>>) impl::store_word(impl::word_at(address), impl::to_word(value));
  else weft::atomic_exchange(address, value);
}

// Stores `desired` if the object is `expected`, as one relaxed atomic step, and returns the old value. A type of up to
// 8 bytes that is aligned to its size is compared bit for bit, and any other with `==`.
template <class T>
WEFT_FORCEINLINE_FUNCTION impl::value_of_t<T> atomic_compare_exchange(T* address, const impl::value_of_t<T> expected,
                                                                      const impl::value_of_t<T> desired) {
  using Value = impl::value_of_t<T>;
  if constexpr (impl::is_one_word<Value>)
    return impl::from_word<Value>(
        impl::compare_exchange_word(impl::word_at(address), impl::to_word(expected), impl::to_word(desired)));
  else
    return impl::fetch_and_change(const_cast<Value*>(address),
                                  [&](const Value& old) { return old == expected ? desired : old; });
}

// As `atomic_compare_exchange`, but returns whether it stored. It never fails spuriously.
template <class T>
WEFT_FORCEINLINE_FUNCTION bool atomic_compare_exchange_strong(T* address, const impl::value_of_t<T> expected,
                                                              const impl::value_of_t<T> desired) {
  return impl::is_expected(weft::atomic_compare_exchange(address, expected, desired), expected);
}

}  // namespace weft
