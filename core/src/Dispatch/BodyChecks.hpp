// What the body of each pattern must take, at the top level and inside a team. Each check gives one sentence, and
// false, if it does not. `Body` is a BodyOf.
#pragma once

#include <weft/Dispatch/Body.hpp>

namespace weft::impl {

// `Rest` are the body's arguments after the indices.
template <class Body, class... Rest>
constexpr bool check_index_parameters() {
  constexpr bool are_integers = Body::template takes_integers<Rest...>();
  static_assert(are_integers,
                "weft: the body must take each index as an integer, not as a floating-point type or bool");
  return are_integers;
}

template <class Body>
constexpr bool check_for_body() {
  constexpr bool callable = Body::template takes<>;
  static_assert(callable || Body::is_nested,
                "weft::parallel_for: the body must be const-callable as body(i), with an index per dimension or a "
                "team's member_type, or as body(tag, i) with a work tag");
  static_assert(callable || !Body::is_nested,
                "weft::parallel_for: inside a team, the body must be const-callable as body(i), with an index per "
                "dimension");
  if constexpr (callable) return check_index_parameters<Body>();
  else return false;
}

// An array's accumulator is a pointer, which the body may copy.
template <class Body, bool IsArray, class... Accumulators>
constexpr bool check_reduce_body() {
  constexpr bool callable = Body::template takes<Accumulators...>;
  static_assert(callable,
                "weft::parallel_reduce: the body must be const-callable as body([tag,] i, partial...), with a "
                "reference to each result's type");
  if constexpr (!callable) {
    return false;
  } else if constexpr (IsArray) {
    return check_index_parameters<Body, Accumulators...>();
  } else {
    constexpr bool updates = !Body::AfterIndices::template it_or_later_discards_updates<Accumulators...>() &&
                             !Body::template deduces_a_copy<Accumulators...>();
    static_assert(updates, "weft::parallel_reduce: the body must take its partial result by non-const reference");
    if constexpr (updates) return check_index_parameters<Body, Accumulators...>();
    else return false;
  }
}

template <class Body, class T>
constexpr bool check_scan_body() {
  constexpr bool callable = Body::template takes<T, const bool>;
  static_assert(callable,
                "weft::parallel_scan: the body must be const-callable as body([tag,] i, partial, is_final), with a "
                "reference to the total's type");
  if constexpr (!callable) {
    return false;
  } else {
    constexpr bool updates = !Body::AfterIndices::template discards_updates<T, const bool>() &&
                             !Body::template deduces_a_copy<T, const bool>();
    static_assert(updates, "weft::parallel_scan: the body must take its partial result by non-const reference");
    if constexpr (updates) return check_index_parameters<Body, T, const bool>();
    else return false;
  }
}

// `T` is what scan_accumulator_t finds, for a scan that has no total.
template <class T>
constexpr bool check_scan_accumulator() {
  constexpr bool known = !std::is_void_v<T> && !std::is_array_v<T> && !std::is_const_v<T>;
  static_assert(known,
                "weft::parallel_scan: the body must be const-callable as body([tag,] i, T& partial, bool is_final); "
                "a generic one needs a total or a value_type");
  return known;
}

// For the function that sets a value before it is broadcast.
template <class Functor, class T>
constexpr bool check_value_setter() {
  constexpr bool updates =
      is_callable<Functor, void, T> && !ParameterAfter<Functor, void>::template discards_updates<T>();
  static_assert(updates,
                "weft: the body of a single or a team_broadcast must be const-callable as body(value), and take that "
                "value by non-const reference");
  return updates;
}

}  // namespace weft::impl
