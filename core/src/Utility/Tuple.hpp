// A tuple for kernels: an aggregate, and far cheaper to compile than std::tuple.
#pragma once

#include <cstddef>
#include <utility>
#include <weft/Base/Macros.hpp>

namespace weft::impl {

template <std::size_t Position, class T>
struct TupleElement {
  T value;
};

template <class Positions, class... Types>
struct IndexedTuple;
template <std::size_t... Positions, class... Types>
struct IndexedTuple<std::index_sequence<Positions...>, Types...> : TupleElement<Positions, Types>... {};

template <class... Types>
using Tuple = IndexedTuple<std::index_sequence_for<Types...>, Types...>;

template <std::size_t Position, class T>
WEFT_FUNCTION constexpr T& element(TupleElement<Position, T>& tuple) {
  return tuple.value;
}
template <std::size_t Position, class T>
WEFT_FUNCTION constexpr const T& element(const TupleElement<Position, T>& tuple) {
  return tuple.value;
}

}  // namespace weft::impl
