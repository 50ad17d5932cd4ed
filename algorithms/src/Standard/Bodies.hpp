// The bodies of the reductions and scans that all algorithms share. Each serves an instance and a team alike.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Algorithms/Standard/Sequences.hpp>
#include <weft/Numerics/Bits.hpp>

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

// On the host, a search or a compaction takes this many elements at a time, whose tests have no branch between them
// and so vectorise. A GPU takes one, so that neighbouring lanes read neighbouring elements.
inline constexpr int host_group = 32;

// A short range may have a costly predicate, so it is shared out finely.
template <class On>
WEFT_FUNCTION unsigned group_size_for(const On& on, Size n) {
  return On::execution_space::impl_is_gpu || n < on.search_window() ? 1 : host_group;
}

// The lowest i below `size` for which `holds(offset + i)`, else `unbounded`.
template <bool OnGpu, class Holds>
struct FindBody {
  using value_type = Size;

  Holds holds;
  Size offset, size;
  unsigned group_size;

  WEFT_FORCEINLINE_FUNCTION void init(Size& lowest) const { lowest = unbounded; }
  WEFT_FORCEINLINE_FUNCTION void join(Size& into, const Size& from) const { into = lesser(into, from); }
  WEFT_FORCEINLINE_FUNCTION void operator()(Size group, Size& lowest) const {
    if constexpr (OnGpu) {
      if (group < lowest && holds(offset + group)) lowest = group;
    } else {
      Size i = group * group_size;
      const Size end = lesser(lowest, lesser<Size>(i + group_size, size));
      if (end - i == host_group) {
        int first = host_group;
        WEFT_IMPL_KEEP_LOOP
        for (int k = 0; k < host_group; ++k) {
          const int here = k | (holds(offset + i + k) ? 0 : host_group);
          first = here < first ? here : first;
        }
        i += first;
      } else {
        while (i < end && !holds(offset + i)) ++i;
      }
      if (i < end) lowest = i;
    }
  }
};

struct Nowhere {};

// Each index of the scan is a group of elements. It walks the bits of a mask, where a branch per element would be
// mispredicted.
template <bool OnGpu, class Keeps, class From, class Kept, class Dropped>
struct CompactBody {
  using value_type = Size;

  Keeps keeps;
  From from;
  Kept kept;
  Dropped dropped;
  Size size;
  unsigned group_size;

  WEFT_FORCEINLINE_FUNCTION void operator()(Size group, Size& kept_before, bool is_final) const {
    const Size first = OnGpu ? group : group * group_size;
    const unsigned length = OnGpu ? 1 : static_cast<unsigned>(lesser<Size>(group_size, size - first));
    std::uint32_t mask = 0;
    unsigned count = 0;
    if (!OnGpu && length == host_group && first + length < size) {
      WEFT_IMPL_KEEP_LOOP
      for (int k = 0; k < host_group; ++k) {
        const auto is_kept = static_cast<std::uint32_t>(keeps_before_last(first + k));
        mask |= is_kept << k;
        count += is_kept;
      }
    } else {
      WEFT_IMPL_KEEP_LOOP
      for (unsigned k = 0; k < length; ++k) {
        const auto is_kept = static_cast<std::uint32_t>(keeps(first + k));
        mask |= is_kept << k;
        count += is_kept;
      }
    }
    if (is_final) {
      put(mask, first, kept, kept_before);
      if constexpr (!std::is_same_v<Dropped, Nowhere>)
        put(mask ^ UINT32_MAX >> (32 - length), first, dropped, first - kept_before);
    }
    kept_before += count;
  }

  WEFT_FORCEINLINE_FUNCTION bool keeps_before_last(Size i) const {
    if constexpr (requires { keeps.before_last(i); }) return keeps.before_last(i);
    else return keeps(i);
  }

  template <class To>
  WEFT_FORCEINLINE_FUNCTION void put(std::uint32_t mask, Size first, const To& to, Size place) const {
    for (; mask != 0; mask &= mask - 1) Assign()(to(place++), from(first + (OnGpu ? 0 : weft::countr_zero(mask))));
  }
};

// Packs the elements that `keeps` picks into `kept`, and the rest into `dropped`, in order. Returns how many it kept.
template <class On, class Keeps, class From, class Kept, class Dropped>
WEFT_FUNCTION Size split(const On& on, Size n, const Keeps& keeps, const From& from, const Kept& kept,
                         const Dropped& dropped) {
  constexpr bool on_gpu = On::execution_space::impl_is_gpu;
  const unsigned group_size = algo::group_size_for(on, n);
  return on.scan_total(divide_up<Size>(n, group_size),
                       CompactBody<on_gpu, Keeps, From, Kept, Dropped>{keeps, from, kept, dropped, n, group_size});
}

}  // namespace weft::impl::algo
