// What the algorithms hand to kernels. A sequence is an object whose `(i)` gives element i, or does the work of
// index i. These few take the place of lambdas, which nvcc cannot launch from functions that serve both sides.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>
#include <weft/Algorithms/Standard/Iterator.hpp>
#include <weft/Utility/Swap.hpp>
#include <weft/Utility/Tuple.hpp>

namespace weft::impl::algo {

using Size = std::ptrdiff_t;

template <class Sequence>
using value_t = std::remove_cvref_t<decltype(std::declval<const Sequence&>()(0))>;

template <class Iterator>
struct IteratorValue : std::type_identity<std::remove_cv_t<typename Iterator::value_type>> {};
template <class T>
struct IteratorValue<T*> : std::type_identity<std::remove_cv_t<T>> {};

// One of the caller's ranges.
template <class Iterator>
struct Operand {
  using value_type = typename IteratorValue<Iterator>::type;

  Iterator first;
  Size size;               // `unbounded` if only `first` was given
  const ViewOwner* owner;  // for the label in errors; null if iterators were given

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FORCEINLINE_FUNCTION decltype(auto) operator()(Size i) const { return first[i]; }

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FUNCTION Iterator at(Size i) const { return first + i; }

  WEFT_FUNCTION Operand part(Size begin, Size end) const { return {at(begin), end - begin, owner}; }
  WEFT_FUNCTION Operand after(Size count) const { return part(lesser(count, size), size); }
};

inline constexpr Size unbounded = PTRDIFF_MAX;

template <class T>
struct Constant {
  T value;
  WEFT_FORCEINLINE_FUNCTION const T& operator()(Size /*i*/) const { return value; }
};

template <class T>
WEFT_FUNCTION Constant<std::decay_t<const T>> constant(const T& value) {
  return {value};
}

struct Indices {
  WEFT_FORCEINLINE_FUNCTION Size operator()(Size i) const { return i; }
};

template <class Sequence>
struct Reversed {
  Sequence forward;
  Size size;
  WEFT_FORCEINLINE_FUNCTION decltype(auto) operator()(Size i) const { return forward(size - 1 - i); }
};

template <class Sequence>
WEFT_FUNCTION Reversed<Sequence> reversed(const Sequence& forward, Size size) {
  return {forward, size};
}

template <class Sequence>
struct Moved {
  Sequence source;
  WEFT_FORCEINLINE_FUNCTION decltype(auto) operator()(Size i) const {
    if constexpr (std::is_reference_v<decltype(source(i))>)
      return static_cast<std::remove_reference_t<decltype(source(i))>&&>(source(i));
    else return source(i);
  }
};

template <class Sequence>
WEFT_FUNCTION Moved<Sequence> moved(const Sequence& source) {
  return {source};
}

// Calls the user's code, which may exist on one side only. A reference in the result could dangle, so it is copied.
WEFT_IMPL_FOR_EITHER_SIDE
template <class Callable, class... Arguments>
WEFT_FORCEINLINE_FUNCTION auto call(const Callable& function, Arguments&&... arguments) {
  constexpr bool callable = requires { function(static_cast<Arguments&&>(arguments)...); };
  static_assert(callable, "weft: an algorithm's predicate or operation must be const-callable with the elements");
  if constexpr (callable) return function(static_cast<Arguments&&>(arguments)...);
}

template <class Callable, class Positions, class... Sequences>
struct Mapped;

template <class Callable, std::size_t... K, class... Sequences>
struct Mapped<Callable, std::index_sequence<K...>, Sequences...> {
  Callable function;
  Tuple<Sequences...> sequences;

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FORCEINLINE_FUNCTION auto operator()([[maybe_unused]] Size i) const {
    return algo::call(function, impl::element<K>(sequences)(i)...);
  }
};

// Element i is `function(sequences(i)...)`.
WEFT_IMPL_FOR_EITHER_SIDE
template <class Callable, class... Sequences>
WEFT_FUNCTION Mapped<std::decay_t<Callable>, std::index_sequence_for<Sequences...>, Sequences...> map(
    const Callable& function, const Sequences&... sequences) {
  return {function, {{sequences}...}};
}

// The negation is a value and not a type, so an algorithm and its opposite share a kernel.
template <class Sequence>
struct Test {
  Sequence answers;
  bool is_negated;
  WEFT_FORCEINLINE_FUNCTION bool operator()(Size i) const { return static_cast<bool>(answers(i)) != is_negated; }
  WEFT_FUNCTION Test operator!() const { return {answers, !is_negated}; }
};

template <class Predicate, class... Sequences>
WEFT_FUNCTION auto test(const Predicate& predicate, const Sequences&... sequences) {
  return Test<decltype(algo::map(predicate, sequences...))>{algo::map(predicate, sequences...), false};
}

// Storage that holds no objects between uses. Assigning to `(i)` constructs one, and `taken()(i)` moves it out and
// destroys it.
template <class T>
struct Buffer {
  struct Slot {
    T* address;
    WEFT_IMPL_FOR_EITHER_SIDE
    template <class Value>
    WEFT_FORCEINLINE_FUNCTION Slot& operator=(Value&& value) {
      ::new (static_cast<void*>(address)) T(static_cast<Value&&>(value));
      return *this;
    }
  };

  struct Taken {
    T* data;
    WEFT_IMPL_FOR_EITHER_SIDE
    WEFT_FORCEINLINE_FUNCTION T operator()(Size i) const {
      T value(static_cast<T&&>(data[i]));
      data[i].~T();
      return value;
    }
  };

  T* data;
  WEFT_FORCEINLINE_FUNCTION Slot operator()(Size i) const { return {data + i}; }
  WEFT_FUNCTION Taken taken() const { return {data}; }
};

#define WEFT_IMPL_OPERATOR(Name, symbol)                                      \
  struct Name {                                                               \
    WEFT_IMPL_FOR_EITHER_SIDE                                                 \
    template <class A, class B>                                               \
    WEFT_FORCEINLINE_FUNCTION auto operator()(const A& a, const B& b) const { \
      return a symbol b;                                                      \
    }                                                                         \
  };

// A value of another signedness, as in count(sizes, 0), compares as it would in the standard library's headers.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-compare"
WEFT_IMPL_OPERATOR(Equal, ==)
WEFT_IMPL_OPERATOR(Less, <)
#pragma GCC diagnostic pop
WEFT_IMPL_OPERATOR(Plus, +)
WEFT_IMPL_OPERATOR(Minus, -)
WEFT_IMPL_OPERATOR(Times, *)

#undef WEFT_IMPL_OPERATOR

template <class Sequence, class T>
WEFT_FUNCTION auto equals(const Sequence& sequence, const T& value) {
  return algo::test(Equal(), sequence, algo::constant(value));
}

struct Assign {
  WEFT_IMPL_FOR_EITHER_SIDE
  template <class To, class From>
  WEFT_FORCEINLINE_FUNCTION void operator()(To&& to, From&& from) const {
    constexpr bool assignable = requires { to = static_cast<From&&>(from); };
    static_assert(assignable, "weft: an algorithm's destination must be non-const, and assignable from its values");
    if constexpr (assignable) to = static_cast<From&&>(from);
  }
};

struct Swap {
  WEFT_IMPL_FOR_EITHER_SIDE
  template <class A, class B>
  WEFT_FORCEINLINE_FUNCTION void operator()(A& a, B& b) const {
    using weft::kokkos_swap;
    kokkos_swap(a, b);
  }

  template <class T>
  WEFT_FORCEINLINE_FUNCTION void operator()(AtomicReference<T> a, AtomicReference<T> b) const {
    const T held = a;
    a = b;
    b = held;
  }
};

}  // namespace weft::impl::algo
