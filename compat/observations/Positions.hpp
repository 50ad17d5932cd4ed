// What the programs on the standard algorithms share: functions to pass them, and a way to print an iterator.
#pragma once

#include <Kokkos_StdAlgorithms.hpp>

#include "Samples.hpp"

namespace observations {

namespace KE = Kokkos::Experimental;

template <class AnyView, class Iterator>
KOKKOS_FUNCTION int position(const AnyView& view, const Iterator& iterator) {
  return static_cast<int>(iterator - KE::begin(view));
}

struct IsEven {
  KOKKOS_FUNCTION bool operator()(int x) const { return x % 2 == 0; }
};
struct SameTens {
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return a / 10 == b / 10; }
};
struct FewerTens {
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return a / 10 < b / 10; }
};
// Shows the order of a predicate's arguments.
struct IsOneBelow {
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return a + 1 == b; }
};
struct Negated {
  KOKKOS_FUNCTION int operator()(int x) const { return -x; }
};
struct Difference {
  KOKKOS_FUNCTION int operator()(int a, int b) const { return a - b; }
};
struct Product {
  KOKKOS_FUNCTION int operator()(int a, int b) const { return a * b; }
};
struct EitherBits {
  KOKKOS_FUNCTION int operator()(int a, int b) const { return a | b; }
};
struct Doubles {
  KOKKOS_FUNCTION void operator()(int& x) const { x *= 2; }
};
struct Seven {
  KOKKOS_FUNCTION int operator()() const { return 7; }
};

}  // namespace observations
