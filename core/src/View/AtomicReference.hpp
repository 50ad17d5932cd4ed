// What indexing a View with the `Atomic` trait gives.
#pragma once

#include <type_traits>
#include <weft/Atomics/Atomic.hpp>

namespace weft::impl {

// An element of a View with the `Atomic` trait. Every access is one relaxed atomic operation.
template <class T>
class AtomicReference {
 public:
  using value_type = std::remove_const_t<T>;  // The element's type, without const.

  // Refers to that element, and does not own it.
  WEFT_FUNCTION explicit AtomicReference(T& element) : address_(&element) {}
  AtomicReference(const AtomicReference&) = default;

  // Loads the element.
  WEFT_FUNCTION operator value_type() const { return weft::atomic_load(address_); }

  // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment): as for std::atomic_ref
  // Stores the value in the element, and returns it.
  WEFT_FUNCTION value_type operator=(const value_type& value) const {
    weft::atomic_store(writable(), value);
    return value;
  }
  WEFT_FUNCTION value_type operator=(const AtomicReference& other) const {
    return *this = static_cast<value_type>(other);
  }
  // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

  // Steps the element by 1, and returns the new value.
  WEFT_FUNCTION value_type operator++() const { return weft::atomic_inc_fetch(writable()); }
  WEFT_FUNCTION value_type operator--() const { return weft::atomic_dec_fetch(writable()); }
  // Steps the element by 1, and returns the old value.
  WEFT_FUNCTION value_type operator++(int) const { return weft::atomic_fetch_inc(writable()); }
  WEFT_FUNCTION value_type operator--(int) const { return weft::atomic_fetch_dec(writable()); }

  // Applies the operator to the element, and returns the new value.
  WEFT_FUNCTION value_type operator+=(const value_type& x) const { return weft::atomic_add_fetch(writable(), x); }
  WEFT_FUNCTION value_type operator-=(const value_type& x) const { return weft::atomic_sub_fetch(writable(), x); }
  WEFT_FUNCTION value_type operator*=(const value_type& x) const { return weft::atomic_mul_fetch(writable(), x); }
  WEFT_FUNCTION value_type operator/=(const value_type& x) const { return weft::atomic_div_fetch(writable(), x); }
  WEFT_FUNCTION value_type operator%=(const value_type& x) const { return weft::atomic_mod_fetch(writable(), x); }
  WEFT_FUNCTION value_type operator&=(const value_type& x) const { return weft::atomic_and_fetch(writable(), x); }
  WEFT_FUNCTION value_type operator|=(const value_type& x) const { return weft::atomic_or_fetch(writable(), x); }
  WEFT_FUNCTION value_type operator^=(const value_type& x) const { return weft::atomic_xor_fetch(writable(), x); }
  WEFT_FUNCTION value_type operator<<=(unsigned bits) const { return weft::atomic_lshift_fetch(writable(), bits); }
  WEFT_FUNCTION value_type operator>>=(unsigned bits) const { return weft::atomic_rshift_fetch(writable(), bits); }

 private:
  WEFT_FUNCTION value_type* writable() const {
    static_assert(!std::is_const_v<T>, "weft::View: its elements are const");
    return address_;
  }

  T* address_;
};

}  // namespace weft::impl
