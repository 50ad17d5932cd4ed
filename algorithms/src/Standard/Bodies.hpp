// The bodies of the reductions and scans that all algorithms share. Each serves an instance and a team alike.
#pragma once

#include <type_traits>
#include <weft/Algorithms/Standard/Sequences.hpp>

namespace weft::impl::algo {

template <class T>
struct Maybe {
  T value{};
  bool is_set = false;
};

// Joins terms with an operation that need have no identity, after a seed if there is one. The seed goes in with term
// 0, so that the operation is only ever called in a kernel.
template <class T, class Operation>
struct Fold {
  using value_type = Maybe<T>;

  Operation operation;
  Maybe<T> seed;

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FORCEINLINE_FUNCTION void append(value_type& partial, const T& term) const {
    if (partial.is_set) partial.value = algo::call(operation, static_cast<const T&>(partial.value), term);
    else partial = {term, true};
  }
  WEFT_FORCEINLINE_FUNCTION void join(value_type& into, const value_type& from) const {
    if (from.is_set) append(into, from.value);
  }
  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FORCEINLINE_FUNCTION void add(value_type& partial, Size i, const T& term) const {
    if (i == 0 && seed.is_set) append(partial, seed.value);
    append(partial, term);
  }
  WEFT_FORCEINLINE_FUNCTION const T& result(const value_type& partial) const {
    return partial.is_set ? partial.value : seed.value;
  }
};

// A sum of numbers needs no flag, and so vectorises.
template <class T>
  requires std::is_arithmetic_v<T>
struct Fold<T, Plus> {
  using value_type = T;

  Plus operation;
  Maybe<T> seed;

  WEFT_FORCEINLINE_FUNCTION void join(T& into, const T& from) const { into += from; }
  WEFT_FORCEINLINE_FUNCTION void add(T& partial, Size /*i*/, const T& term) const { partial += term; }
  WEFT_FORCEINLINE_FUNCTION T result(const T& partial) const { return seed.value + partial; }
};

template <class T, class Operation, class Terms>
struct ReduceBody : Fold<T, Operation> {
  Terms terms;

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FORCEINLINE_FUNCTION void operator()(Size i, typename Fold<T, Operation>::value_type& partial) const {
    this->add(partial, i, static_cast<T>(terms(i)));
  }
};

// Term i is read before result i is written, so the two may be the same element.
template <bool IsInclusive, class T, class Operation, class Terms, class To>
struct ScanBody : Fold<T, Operation> {
  Terms terms;
  To to;

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FORCEINLINE_FUNCTION void operator()(Size i, typename Fold<T, Operation>::value_type& partial,
                                            bool is_final) const {
    const auto term = static_cast<T>(terms(i));
    if constexpr (IsInclusive) this->add(partial, i, term);
    if (is_final) Assign()(to(i), this->result(partial));
    if constexpr (!IsInclusive) this->add(partial, i, term);
  }
};

// The lowest i for which `holds(offset + i)`, else `unbounded`.
template <class Holds>
struct FindBody {
  using value_type = Size;

  Holds holds;
  Size offset;

  WEFT_FORCEINLINE_FUNCTION void init(Size& lowest) const { lowest = unbounded; }
  WEFT_FORCEINLINE_FUNCTION void join(Size& into, const Size& from) const { into = lesser(into, from); }
  WEFT_FORCEINLINE_FUNCTION void operator()(Size i, Size& lowest) const {
    if (i < lowest && holds(offset + i)) lowest = i;
  }
};

struct Nowhere {};

// Packs the elements that `keeps` picks into `kept`, and the rest into `dropped`, in order. The total counts the kept.
template <class Keeps, class From, class Kept, class Dropped = Nowhere>
struct CompactBody {
  using value_type = Size;

  Keeps keeps;
  From from;
  Kept kept;
  Dropped dropped;

  WEFT_FORCEINLINE_FUNCTION void operator()(Size i, Size& kept_before, bool is_final) const {
    const bool is_kept = keeps(i);
    if (is_final && is_kept) Assign()(kept(kept_before), from(i));
    if constexpr (!std::is_same_v<Dropped, Nowhere>)
      if (is_final && !is_kept) Assign()(dropped(i - kept_before), from(i));
    kept_before += is_kept ? 1 : 0;
  }
};

}  // namespace weft::impl::algo
