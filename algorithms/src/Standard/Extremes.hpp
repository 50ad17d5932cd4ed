// The algorithms that find the least element, the greatest, or both.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Algorithms/Standard/Primitives.hpp>
#include <weft/Utility/Pair.hpp>

namespace weft::impl::algo {

template <class T>
struct Located {
  T value;
  Size index;
};

template <class T>
struct Locate {
  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FORCEINLINE_FUNCTION Located<T> operator()(const T& value, Size index) const { return {value, index}; }
};

enum class Extreme : std::uint8_t { first_least, first_greatest, last_greatest };

// Ties go by index, so the order of the two does not matter.
template <Extreme Wanted, class Before>
struct Pick {
  Before before;

  template <class T>
  WEFT_FORCEINLINE_FUNCTION const Located<T>& operator()(const Located<T>& a, const Located<T>& b) const {
    if (a.index < b.index) return prefers(b.value, a.value) ? b : a;
    return prefers(a.value, b.value) ? a : b;
  }

  template <class T>
  WEFT_FORCEINLINE_FUNCTION bool prefers(const T& later, const T& earlier) const {
    if constexpr (Wanted == Extreme::first_greatest) return static_cast<bool>(algo::call(before, earlier, later));
    else return static_cast<bool>(algo::call(before, later, earlier)) == (Wanted == Extreme::first_least);
  }
};

// With no elements the index is the unset seed's, 0.
template <Extreme Wanted, class In, class Before>
WEFT_FUNCTION auto extreme_element(const auto& on, const In& in, const Before& before) {
  using T = typename In::value_type;
  const Pick<Wanted, std::decay_t<Before>> pick{before};
  return in.at(algo::fold(on, in.size, algo::map(Locate<T>(), in, Indices()), pick, Maybe<Located<T>>()).index);
}

template <class Before = Less>
WEFT_FUNCTION auto min_element(const auto& on, const auto& in, const Before& before = {}) {
  return algo::extreme_element<Extreme::first_least>(on, in, before);
}

template <class Before = Less>
WEFT_FUNCTION auto max_element(const auto& on, const auto& in, const Before& before = {}) {
  return algo::extreme_element<Extreme::first_greatest>(on, in, before);
}

template <class T>
struct BothExtremes {
  Located<T> least, greatest;
};

template <class T>
struct LocateBoth {
  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FORCEINLINE_FUNCTION BothExtremes<T> operator()(const T& value, Size index) const {
    return {{value, index}, {value, index}};
  }
};

template <class Before>
struct PickBoth {
  Pick<Extreme::first_least, Before> least;
  Pick<Extreme::last_greatest, Before> greatest;

  WEFT_IMPL_FOR_EITHER_SIDE
  template <class T>
  WEFT_FORCEINLINE_FUNCTION BothExtremes<T> operator()(const BothExtremes<T>& a, const BothExtremes<T>& b) const {
    return {least(a.least, b.least), greatest(a.greatest, b.greatest)};
  }
};

template <class In, class Before = Less>
WEFT_FUNCTION auto minmax_element(const auto& on, const In& in, const Before& before = {}) {
  using T = typename In::value_type;
  const PickBoth<std::decay_t<Before>> pick{{before}, {before}};
  const auto both = algo::fold(on, in.size, algo::map(LocateBoth<T>(), in, Indices()), pick, Maybe<BothExtremes<T>>());
  return weft::make_pair(in.at(both.least.index), in.at(both.greatest.index));
}

}  // namespace weft::impl::algo
