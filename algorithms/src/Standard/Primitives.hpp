// The few steps that the algorithms are made of, over either executor.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/Algorithms/Standard/Bodies.hpp>
#include <weft/Algorithms/Standard/Checks.hpp>

namespace weft::impl::algo {

WEFT_FUNCTION void assign(const auto& on, Size n, const auto& to, const auto& from) {
  on.each(n, algo::map(Assign(), to, from));
}

template <class T, class Operation, class Terms>
WEFT_FUNCTION T fold(const auto& on, Size n, const Terms& terms, const Operation& operation, const Maybe<T>& seed) {
  const ReduceBody<T, std::decay_t<Operation>, Terms> body{{operation, seed}, terms};
  return body.result(on.reduce(n, body));
}

WEFT_FUNCTION Size count_true(const auto& on, Size n, const auto& holds) {
  return algo::fold(on, n, holds, Plus(), Maybe<Size>());
}

// The lowest i below n for which `holds(i)`, else n. Each window is as long as all before it, so the work follows the
// answer, and the number of reductions its logarithm.
template <class On, class Holds>
WEFT_FUNCTION Size first_true(const On& on, Size n, const Holds& holds) {
  constexpr bool on_gpu = On::execution_space::impl_is_gpu;
  const Size least = on.search_window();
  for (Size done = 0; done < n;) {
    const Size window = lesser(n - done, done + least);
    const unsigned group_size = algo::group_size_for(on, window);
    const Size found =
        on.reduce(divide_up<Size>(window, group_size), FindBody<on_gpu, Holds>{holds, done, window, group_size});
    if (found < window) return done + found;
    done += window;
  }
  return n;
}

// Returns how many went to `kept`. A destination need only have room for its share; if it is shorter than the source,
// they are counted first.
template <class From, class Keeps, class Kept, class Dropped = Nowhere>
WEFT_FUNCTION Size compact(const auto& on, const From& from, const Keeps& keeps, const Kept& kept,
                           const Dropped& dropped = {}) {
  constexpr bool has_dropped = !std::is_same_v<Dropped, Nowhere>;
  Size room = kept.size;
  if constexpr (has_dropped) room = lesser(room, dropped.size);
  if (room < from.size) {
    const Size count = algo::count_true(on, from.size, keeps);
    algo::require_size(on, kept, count, from.owner);
    if constexpr (has_dropped) algo::require_size(on, dropped, from.size - count, from.owner);
  }
  return algo::split(on, from.size, keeps, from, kept, dropped);
}

struct Addresses {
  std::intptr_t first, step;
};

template <class Iterator>
WEFT_FUNCTION Addresses addresses_of(const Operand<Iterator>& operand) {
  constexpr std::intptr_t bytes = sizeof(typename Operand<Iterator>::value_type);
  if constexpr (std::is_pointer_v<Iterator>) return {reinterpret_cast<std::intptr_t>(operand.first), bytes};
  else return {reinterpret_cast<std::intptr_t>(operand.first.operator->()), bytes * operand.first.impl_stride()};
}

// Whether the first n elements of each could be overlapping pieces of one range. Columns of a matrix are not.
template <class A, class B>
WEFT_FUNCTION bool may_overlap([[maybe_unused]] const Operand<A>& a, [[maybe_unused]] const Operand<B>& b, Size n) {
  if constexpr ((std::is_pointer_v<A> || OverView<A>) && (std::is_pointer_v<B> || OverView<B>)) {
    const Addresses x = algo::addresses_of(a), y = algo::addresses_of(b);
    const std::intptr_t apart = greater(x.first, y.first) - lesser(x.first, y.first);
    return x.step == y.step && apart < n * x.step && apart % x.step == 0;
  } else {
    return n > 0;
  }
}

enum class Order : std::uint8_t { forward, backward };

// Gives `to` the `values` that are made from `from`, with the effect of a loop in that order if the two overlap.
template <Order InOrder, class To, class From>
WEFT_FUNCTION void transfer(const auto& on, const To& to, const From& from, const auto& values) {
  using T = typename To::value_type;
  const Size n = from.size;
  algo::require_room(on, to, from);
  if constexpr (std::is_same_v<T, typename From::value_type>) {
    if (algo::may_overlap(to, from, n)) {
      if constexpr (InOrder == Order::forward) on.template assign_staged<T>(n, to, values);
      else on.template assign_staged<T>(n, algo::reversed(to, n), algo::reversed(values, n));
      return;
    }
  }
  algo::assign(on, n, to, values);
}

}  // namespace weft::impl::algo
