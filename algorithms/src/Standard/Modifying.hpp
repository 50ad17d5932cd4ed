// The algorithms that copy, overwrite and reorder elements.
#pragma once

#include <weft/Algorithms/Standard/Primitives.hpp>

namespace weft::impl::algo {

// As in the standard library, a negative count means none.
WEFT_FUNCTION auto first_n(const auto& on, const auto& range, Size n) {
  algo::require_size(on, range, n);
  return range.part(0, greater(n, Size{0}));
}

// `end` is a Takes::end operand.
WEFT_FUNCTION auto room_before(const auto& on, const auto& end, const auto& from) {
  algo::require_room(on, end, from);
  return end.part(-from.size, 0);
}

WEFT_FUNCTION void for_each(const auto& on, const auto& range, const auto& function) {
  on.each(range.size, algo::map(function, range));
}

WEFT_FUNCTION auto for_each_n(const auto& on, const auto& range, Size n, const auto& function) {
  const auto part = algo::first_n(on, range, n);
  algo::for_each(on, part, function);
  return part.at(part.size);
}

WEFT_FUNCTION auto copy(const auto& on, const auto& from, const auto& to) {
  algo::transfer<Order::forward>(on, to, from, from);
  return to.at(from.size);
}

WEFT_FUNCTION auto copy_n(const auto& on, const auto& from, Size n, const auto& to) {
  return algo::copy(on, algo::first_n(on, from, n), to);
}

WEFT_FUNCTION auto move(const auto& on, const auto& from, const auto& to) {
  algo::transfer<Order::forward>(on, to, from, algo::moved(from));
  return to.at(from.size);
}

WEFT_FUNCTION auto copy_backward(const auto& on, const auto& from, const auto& end) {
  const auto to = algo::room_before(on, end, from);
  algo::transfer<Order::backward>(on, to, from, from);
  return to.first;
}

WEFT_FUNCTION auto move_backward(const auto& on, const auto& from, const auto& end) {
  const auto to = algo::room_before(on, end, from);
  algo::transfer<Order::backward>(on, to, from, algo::moved(from));
  return to.first;
}

WEFT_FUNCTION auto shift_left(const auto& on, const auto& range, Size n) {
  require_not_negative(on, "the shift", n);
  return n == 0 ? range.at(range.size) : algo::move(on, range.after(n), range);
}

WEFT_FUNCTION auto shift_right(const auto& on, const auto& range, Size n) {
  require_not_negative(on, "the shift", n);
  const auto to = range.after(n);
  if (n > 0) algo::transfer<Order::backward>(on, to, range.part(0, to.size), algo::moved(range));
  return to.first;
}

WEFT_FUNCTION void fill(const auto& on, const auto& range, const auto& value) {
  algo::assign(on, range.size, range, algo::constant(value));
}

WEFT_FUNCTION auto fill_n(const auto& on, const auto& range, Size n, const auto& value) {
  const auto part = algo::first_n(on, range, n);
  algo::fill(on, part, value);
  return part.at(part.size);
}

WEFT_FUNCTION void generate(const auto& on, const auto& range, const auto& generator) {
  algo::assign(on, range.size, range, algo::map(generator));
}

WEFT_FUNCTION auto generate_n(const auto& on, const auto& range, Size n, const auto& generator) {
  const auto part = algo::first_n(on, range, n);
  algo::generate(on, part, generator);
  return part.at(part.size);
}

// Gives `to` one of `values` for each element of `from`.
WEFT_FUNCTION auto write_all(const auto& on, const auto& from, const auto& to, const auto& values) {
  algo::require_room(on, to, from);
  algo::assign(on, from.size, to, values);
  return to.at(from.size);
}

WEFT_FUNCTION auto transform(const auto& on, const auto& from, const auto& to, const auto& operation) {
  return algo::write_all(on, from, to, algo::map(operation, from));
}

WEFT_FUNCTION auto transform(const auto& on, const auto& a, const auto& b, const auto& to, const auto& operation) {
  algo::require_room(on, b, a);
  return algo::write_all(on, a, to, algo::map(operation, a, b));
}

struct AssignIf {
  template <class To, class T>
  WEFT_FORCEINLINE_FUNCTION void operator()(bool holds, To&& to, const T& value) const {
    if (holds) Assign()(to, value);
  }
};

struct AssignEither {
  template <class To, class A, class B>
  WEFT_FORCEINLINE_FUNCTION void operator()(bool holds, To&& to, const A& if_so, const B& if_not) const {
    if (holds) Assign()(to, if_so);
    else Assign()(to, if_not);
  }
};

WEFT_FUNCTION void replace(const auto& on, const auto& range, const auto& old_value, const auto& new_value) {
  on.each(range.size, algo::map(AssignIf(), algo::equals(range, old_value), range, algo::constant(new_value)));
}

WEFT_FUNCTION void replace_if(const auto& on, const auto& range, const auto& predicate, const auto& new_value) {
  on.each(range.size, algo::map(AssignIf(), algo::test(predicate, range), range, algo::constant(new_value)));
}

WEFT_FUNCTION auto copy_replacing(const auto& on, const auto& from, const auto& to, const auto& is_replaced,
                                  const auto& new_value) {
  algo::require_room(on, to, from);
  on.each(from.size, algo::map(AssignEither(), is_replaced, to, algo::constant(new_value), from));
  return to.at(from.size);
}

WEFT_FUNCTION auto replace_copy(const auto& on, const auto& from, const auto& to, const auto& old_value,
                                const auto& new_value) {
  return algo::copy_replacing(on, from, to, algo::equals(from, old_value), new_value);
}

WEFT_FUNCTION auto replace_copy_if(const auto& on, const auto& from, const auto& to, const auto& predicate,
                                   const auto& new_value) {
  return algo::copy_replacing(on, from, to, algo::test(predicate, from), new_value);
}

WEFT_FUNCTION auto swap_ranges(const auto& on, const auto& a, const auto& b) {
  algo::require_room(on, b, a);
  on.each(a.size, algo::map(Swap(), a, b));
  return b.at(a.size);
}

WEFT_FUNCTION void reverse(const auto& on, const auto& range) {
  on.each(range.size / 2, algo::map(Swap(), range, algo::reversed(range, range.size)));
}

WEFT_FUNCTION auto reverse_copy(const auto& on, const auto& from, const auto& to) {
  return algo::write_all(on, from, to, algo::reversed(from, from.size));
}

WEFT_FUNCTION void require_pivot(const auto& on, const auto& range, Size pivot) {
  require_not_negative(on, "the position to rotate about", pivot);
  algo::require_size(on, range, pivot);
}

// Three reversals touch each element twice, as a temporary would, and need no memory.
WEFT_FUNCTION auto rotate(const auto& on, const auto& range, Size pivot) {
  algo::require_pivot(on, range, pivot);
  if (pivot > 0 && pivot < range.size) {
    algo::reverse(on, range.part(0, pivot));
    algo::reverse(on, range.after(pivot));
    algo::reverse(on, range);
  }
  return range.at(range.size - pivot);
}

WEFT_FUNCTION auto rotate_copy(const auto& on, const auto& from, Size pivot, const auto& to) {
  algo::require_pivot(on, from, pivot);
  algo::require_room(on, to, from);
  algo::assign(on, from.size - pivot, to, from.after(pivot));
  algo::assign(on, pivot, to.after(from.size - pivot), from);
  return to.at(from.size);
}

}  // namespace weft::impl::algo
