// `where(mask, value)`: some lanes of a simd, or a number if a `bool` is true.
#pragma once

#include <weft/Simd/Memory.hpp>
#include <weft/Simd/Reduce.hpp>

namespace weft {

// The lanes of a value that a mask has on, for reading; `where` makes one. It refers to the value, which must outlive
// it, and has its own copy of the mask.
template <class Mask, class Value>
class const_where_expression {
 public:
  // Copies `mask`, and refers to `value`.
  WEFT_FORCEINLINE_FUNCTION const_where_expression(const Mask& mask, const Value& value) : mask_(mask), value_(value) {}

  // Stores each lane `i` that is on to `to[i]`. The memory of the others is not touched.
  template <class U, class... Flags>
  WEFT_FORCEINLINE_FUNCTION void copy_to(U* to, simd_flags<Flags...> = {}) const {
    if constexpr (!std::is_arithmetic_v<Value>) value_.copy_to(to, mask_);
    else if (mask_) *to = static_cast<U>(value_);
  }

  // Stores each lane `i` that is on to `to[indices[i]]`. Where lanes have the same index, the last one's value stays.
  template <class U, class Position, class Abi>
  WEFT_FORCEINLINE_FUNCTION void scatter_to(U* to, const basic_simd<Position, Abi>& indices) const {
    weft::unchecked_scatter_to(value_, to, mask_, indices);
  }

  // The whole value, with the lanes that are off.
  WEFT_FORCEINLINE_FUNCTION const Value& value() const { return value_; }
  WEFT_FORCEINLINE_FUNCTION const Mask& impl_mask() const { return mask_; }

 private:
  Mask mask_;
  const Value& value_;
};

// The lanes of a value that a mask has on, for reading and writing; `where` makes one. The other lanes never change.
template <class Mask, class Value>
class where_expression : public const_where_expression<Mask, Value> {
 public:
  // Copies `mask`, and refers to `value`.
  WEFT_FORCEINLINE_FUNCTION where_expression(const Mask& mask, Value& value)
      : const_where_expression<Mask, Value>(mask, value) {}

  // NOLINTBEGIN(misc-unconventional-assign-operator): there is nothing to chain
  // Sets the lanes that are on: to those of a simd, or all to one number.
  template <class U>
    requires(!std::is_arithmetic_v<U>)
  WEFT_FORCEINLINE_FUNCTION void operator=(const U& other) const {
    assign(other);
  }
  template <class U>
    requires std::is_arithmetic_v<U>
  WEFT_FORCEINLINE_FUNCTION void operator=(U number) const {
    assign(number);
  }
  // NOLINTEND(misc-unconventional-assign-operator)

  // That operation on the lanes that are on. A lane that is off takes no part, so it cannot divide by zero or overflow.
  WEFT_FORCEINLINE_FUNCTION void operator+=(const Value& x) const { *this = this->value() + chosen(x, 0); }
  WEFT_FORCEINLINE_FUNCTION void operator-=(const Value& x) const { *this = this->value() - chosen(x, 0); }
  WEFT_FORCEINLINE_FUNCTION void operator*=(const Value& x) const { *this = this->value() * chosen(x, 1); }
  WEFT_FORCEINLINE_FUNCTION void operator/=(const Value& x) const { *this = this->value() / chosen(x, 1); }

  // Loads each lane `i` that is on from `from[i]`. The memory of the others is not read.
  template <class U, class... Flags>
  WEFT_FORCEINLINE_FUNCTION void copy_from(const U* from, simd_flags<Flags...> = {}) const {
    if constexpr (!std::is_arithmetic_v<Value>) *this = Value(from, this->impl_mask());
    else if (this->impl_mask()) *this = *from;
  }

  // Loads each lane `i` that is on from `from[indices[i]]`. The others read nothing.
  template <class U, class Position, class Abi>
  WEFT_FORCEINLINE_FUNCTION void gather_from(const U* from, const basic_simd<Position, Abi>& indices) const {
    *this = weft::unchecked_gather_from<Value>(from, this->impl_mask(), indices);
  }

 private:
  template <class U>
  WEFT_FORCEINLINE_FUNCTION void assign(const U& other) const {
    const_cast<Value&>(this->value()) = chosen(other, this->value());
  }

  template <class U>
  WEFT_FORCEINLINE_FUNCTION Value chosen(const U& on, const Value& off) const {
    return weft::condition(this->impl_mask(), static_cast<Value>(on), off);
  }
};

// The lanes of `value` that `mask` has on, to read or assign to. It refers to `value`.
template <class T, class Abi, class M>
WEFT_FORCEINLINE_FUNCTION where_expression<basic_simd_mask<T, Abi>, basic_simd<T, Abi>> where(
    const basic_simd_mask<M, Abi>& mask, basic_simd<T, Abi>& value) {
  return {basic_simd_mask<T, Abi>(mask), value};
}

// The lanes of a constant `value` that `mask` has on, to read. It refers to `value`.
template <class T, class Abi, class M>
WEFT_FORCEINLINE_FUNCTION const_where_expression<basic_simd_mask<T, Abi>, basic_simd<T, Abi>> where(
    const basic_simd_mask<M, Abi>& mask, const basic_simd<T, Abi>& value) {
  return {basic_simd_mask<T, Abi>(mask), value};
}

// Takes a number as a simd of one lane, which is on if `mask` is true, for code that is written once for both.
template <class T>
  requires std::is_arithmetic_v<T>
WEFT_FORCEINLINE_FUNCTION where_expression<bool, T> where(bool mask, T& value) {
  return {mask, value};
}
template <class T>
  requires std::is_arithmetic_v<T>
WEFT_FORCEINLINE_FUNCTION const_where_expression<bool, T> where(bool mask, const T& value) {
  return {mask, value};
}

// Joins the lanes that are on. The further arguments are those of `reduce` with a mask.
template <class Mask, class Value, class... Rest>
WEFT_FORCEINLINE_FUNCTION auto reduce(const const_where_expression<Mask, Value>& some, Rest... rest) {
  return weft::reduce(some.value(), some.impl_mask(), rest...);
}

// The least of the lanes that are on; with none, the identity of `Min`.
template <class Mask, class Value>
WEFT_FORCEINLINE_FUNCTION auto reduce_min(const const_where_expression<Mask, Value>& some) noexcept {
  return weft::reduce_min(some.value(), some.impl_mask());
}

// The greatest of the lanes that are on; with none, the identity of `Max`.
template <class Mask, class Value>
WEFT_FORCEINLINE_FUNCTION auto reduce_max(const const_where_expression<Mask, Value>& some) noexcept {
  return weft::reduce_max(some.value(), some.impl_mask());
}

// Another name for `reduce_min` of the lanes that are on.
template <class Mask, class Value>
WEFT_FORCEINLINE_FUNCTION auto hmin(const const_where_expression<Mask, Value>& some) {
  return weft::reduce_min(some);
}

// Another name for `reduce_max` of the lanes that are on.
template <class Mask, class Value>
WEFT_FORCEINLINE_FUNCTION auto hmax(const const_where_expression<Mask, Value>& some) {
  return weft::reduce_max(some);
}

}  // namespace weft
