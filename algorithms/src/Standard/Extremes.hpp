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

  WEFT_FORCEINLINE_FUNCTION Size last_index() const { return index; }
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
  WEFT_FORCEINLINE_FUNCTION bool yields(const Located<T>& held, const Located<T>& later) const {
    return prefers(later.value, held.value);
  }

  WEFT_IMPL_FOR_EITHER_SIDE
  template <class T>
  WEFT_FORCEINLINE_FUNCTION void offer(Located<T>& held, const Located<T>& later) const {
    if (yields(held, later)) held = later;
  }

  template <class T>
  WEFT_FORCEINLINE_FUNCTION bool prefers(const T& later, const T& earlier) const {
    if constexpr (Wanted == Extreme::first_greatest) return static_cast<bool>(algo::call(before, earlier, later));
    else return static_cast<bool>(algo::call(before, later, earlier)) == (Wanted == Extreme::first_least);
  }
};

// For the host. Each index stands for one thread's share of the elements.
template <class Held, class Picker, class Terms>
struct ExtremesOfShares : Fold<Held, Picker> {
  Terms terms;
  Size size, share;

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FORCEINLINE_FUNCTION void operator()(Size which, Maybe<Held>& partial) const {
    Size i = which * share;
    const Size end = lesser(i + share, size);
    Held held = terms(i++);
    while (i < end) {
      // Few groups hold a new extreme, unless the data is sorted. Then all do, and are not looked over first.
      const bool is_settled = held.last_index() < i - host_group;
      while (is_settled && end - i >= host_group && !has_new_extreme(held, i)) i += host_group;
      WEFT_IMPL_GCC_UNROLL(4)
      for (const Size group_end = lesser<Size>(i + host_group, end); i < group_end; ++i)
        this->operation.offer(held, terms(i));
    }
    this->append(partial, held);
  }

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FORCEINLINE_FUNCTION bool has_new_extreme(const Held& held, Size first) const {
    unsigned found = 0;
    WEFT_IMPL_KEEP_LOOP
    for (int k = 0; k < host_group; ++k) found |= this->operation.yields(held, terms(first + k)) ? 1U : 0U;
    return found != 0;
  }
};

// With no elements its indices are 0.
template <class On, class Terms, class Picker>
WEFT_FUNCTION auto extremes_of(const On& on, Size n, const Terms& terms, const Picker& pick) {
  using Held = value_t<Terms>;
  if constexpr (On::execution_space::impl_is_gpu) {
    return algo::fold(on, n, terms, pick, Maybe<Held>());
  } else {
    const Size share = divide_up<Size>(greater<Size>(n, 1), on.participants());
    const ExtremesOfShares<Held, Picker, Terms> body{{pick, {}}, terms, n, share};
    return Held(body.result(on.reduce(divide_up(n, share), body)));
  }
}

template <Extreme Wanted, class In, class Before>
WEFT_FUNCTION auto extreme_element(const auto& on, const In& in, const Before& before) {
  using T = typename In::value_type;
  const Pick<Wanted, std::decay_t<Before>> pick{before};
  return in.at(algo::extremes_of(on, in.size, algo::map(Locate<T>(), in, Indices()), pick).index);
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

  WEFT_FORCEINLINE_FUNCTION Size last_index() const { return greater(least.index, greatest.index); }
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

  // Both are asked, since a branch between them would keep a loop from vectorising.
  template <class T>
  WEFT_FORCEINLINE_FUNCTION bool yields(const BothExtremes<T>& held, const BothExtremes<T>& later) const {
    const bool is_less = least.yields(held.least, later.least);
    const bool is_greater = greatest.yields(held.greatest, later.greatest);
    return is_less || is_greater;
  }

  template <class T>
  WEFT_FORCEINLINE_FUNCTION void offer(BothExtremes<T>& held, const BothExtremes<T>& later) const {
    least.offer(held.least, later.least);
    greatest.offer(held.greatest, later.greatest);
  }
};

template <class In, class Before = Less>
WEFT_FUNCTION auto minmax_element(const auto& on, const In& in, const Before& before = {}) {
  using T = typename In::value_type;
  const PickBoth<std::decay_t<Before>> pick{{before}, {before}};
  const auto both = algo::extremes_of(on, in.size, algo::map(LocateBoth<T>(), in, Indices()), pick);
  return weft::make_pair(in.at(both.least.index), in.at(both.greatest.index));
}

}  // namespace weft::impl::algo
