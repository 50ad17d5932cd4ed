// The algorithms of <numeric>. They accumulate in the type of the initial value, or without one in that of the terms.
#pragma once

#include <type_traits>
#include <weft/Algorithms/Standard/Primitives.hpp>

namespace weft::impl::algo {

WEFT_IMPL_FOR_EITHER_SIDE
template <class T>
WEFT_FUNCTION Maybe<T> seed_of(const T& initial) {
  return {initial, true};
}

template <class In>
WEFT_FUNCTION auto reduce(const auto& on, const In& in) {
  return algo::fold(on, in.size, in, Plus(), Maybe<typename In::value_type>());
}

template <class Join = Plus>
WEFT_FUNCTION auto reduce(const auto& on, const auto& in, const auto& initial, const Join& join = {}) {
  return algo::fold(on, in.size, in, join, algo::seed_of(initial));
}

WEFT_FUNCTION auto transform_reduce(const auto& on, const auto& in, const auto& initial, const auto& join,
                                    const auto& operation) {
  return algo::fold(on, in.size, algo::map(operation, in), join, algo::seed_of(initial));
}

WEFT_FUNCTION auto transform_reduce(const auto& on, const auto& a, const auto& b, const auto& initial, const auto& join,
                                    const auto& operation) {
  algo::require_room(on, b, a);
  return algo::fold(on, a.size, algo::map(operation, a, b), join, algo::seed_of(initial));
}

WEFT_FUNCTION auto transform_reduce(const auto& on, const auto& a, const auto& b, const auto& initial) {
  return algo::transform_reduce(on, a, b, initial, Plus(), Times());
}

// `terms` are made from `from`.
template <bool IsInclusive, class To, class Terms, class Join, class T>
WEFT_FUNCTION auto write_scan(const auto& on, const auto& from, const To& to, const Terms& terms, const Join& join,
                              const Maybe<T>& seed) {
  algo::require_room(on, to, from);
  on.scan(from.size, ScanBody<IsInclusive, T, std::decay_t<Join>, Terms, To>{{join, seed}, terms, to});
  return to.at(from.size);
}

template <class Join = Plus>
WEFT_FUNCTION auto exclusive_scan(const auto& on, const auto& from, const auto& to, const auto& initial,
                                  const Join& join = {}) {
  return algo::write_scan<false>(on, from, to, from, join, algo::seed_of(initial));
}

template <class From, class Join = Plus>
WEFT_FUNCTION auto inclusive_scan(const auto& on, const From& from, const auto& to, const Join& join = {}) {
  return algo::write_scan<true>(on, from, to, from, join, Maybe<typename From::value_type>());
}

WEFT_FUNCTION auto inclusive_scan(const auto& on, const auto& from, const auto& to, const auto& join,
                                  const auto& initial) {
  return algo::write_scan<true>(on, from, to, from, join, algo::seed_of(initial));
}

WEFT_FUNCTION auto transform_exclusive_scan(const auto& on, const auto& from, const auto& to, const auto& initial,
                                            const auto& join, const auto& operation) {
  return algo::write_scan<false>(on, from, to, algo::map(operation, from), join, algo::seed_of(initial));
}

WEFT_FUNCTION auto transform_inclusive_scan(const auto& on, const auto& from, const auto& to, const auto& join,
                                            const auto& operation) {
  const auto terms = algo::map(operation, from);
  return algo::write_scan<true>(on, from, to, terms, join, Maybe<value_t<decltype(terms)>>());
}

WEFT_FUNCTION auto transform_inclusive_scan(const auto& on, const auto& from, const auto& to, const auto& join,
                                            const auto& operation, const auto& initial) {
  return algo::write_scan<true>(on, from, to, algo::map(operation, from), join, algo::seed_of(initial));
}

template <class From, class To, class Subtract = Minus>
WEFT_FUNCTION auto adjacent_difference(const auto& on, const From& from, const To& to, const Subtract& subtract = {}) {
  algo::require_room(on, to, from);
  if (from.size == 0) return to.first;
  // In place, an element must be read before its left neighbour is overwritten.
  algo::transfer<Order::backward>(on, to.after(1), from.after(1), algo::map(subtract, from.after(1), from));
  algo::assign(on, 1, to, from);
  return to.at(from.size);
}

}  // namespace weft::impl::algo
