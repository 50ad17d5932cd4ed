// deep_copy and local_deep_copy.
#include <cmath>

#include "ViewText.hpp"

namespace observations::copies {
using namespace view_text;
using Kokkos::deep_copy, Kokkos::subview;

using Vector = View<int*>;
using Matrix = View<int**, LayoutRight>;

OBSERVE(BetweenLayoutsAndTypes) {
  const Matrix from = numbered(Matrix("from", 2, 3));
  const View<int**, LayoutLeft> left("left", 2, 3);
  deep_copy(left, from);
  SEE(rows(left), left.use_count(), from.use_count(), left.label());
  const View<double**, LayoutRight> real("real", 2, 3);
  deep_copy(real, from);
  SEE(rows(real));
  deep_copy(real, -2.75);
  deep_copy(from, real);
  SEE(rows(from));
}

OBSERVE(Fills) {
  const Matrix a("a", 3, 4);
  deep_copy(a, 7);
  deep_copy(subview(a, ALL, 1), 0);
  deep_copy(subview(a, Pair(1, 3), Pair(2, 4)), -1);
  deep_copy(Kokkos::DefaultExecutionSpace(), subview(a, 0, 0), 5);
  SEE(rows(a));
}

OBSERVE_DIFFERENCE(NegativeZero, "`deep_copy`") {
  const View<double> zero("zero");
  deep_copy(zero, -0.0);
  double read = 1;
  deep_copy(read, zero);
  SEE(std::signbit(read));
}

OBSERVE(GapsAreLeftAlone) {
  const Matrix from = numbered(Matrix("from", 3, 4)), to("to", 3, 4);
  deep_copy(subview(to, ALL, Pair(1, 3)), subview(from, ALL, Pair(0, 2)));
  SEE(rows(to));
}

OBSERVE(CompleteOnReturn) {
  const View<int*, Kokkos::SharedHostPinnedSpace> a("a", 1000), b("b", 1000);
  Kokkos::parallel_for(1000, KOKKOS_LAMBDA(int i) { a(i) = i; });
  deep_copy(b, a);
  SEE(b(999));
  Kokkos::parallel_for(1000, KOKKOS_LAMBDA(int i) { a(i) = -i; });
  deep_copy(Vector(), Vector());
  SEE(a(999));
  deep_copy(a, 3);
  SEE(a(999));
}

OBSERVE(NoElements) {
  deep_copy(Vector(), 1);
  deep_copy(Vector(), Vector());
  deep_copy(Vector("a", 0), Vector());
  deep_copy(Matrix("a", 0, 3), Matrix("b", 0, 3));
  deep_copy(View<int>(), 1);
  deep_copy(View<int>(), View<int>());
  see("goes on", true);
}

OBSERVE_DIFFERENCE(UnallocatedToVariable, "Errors") {
  int value = 5;
  deep_copy(value, View<int>());
  SEE(value);
}

OBSERVE_DIFFERENCE(UnallocatedScalarViews, "Errors") {
  const View<int> a("a");
  deep_copy(a, View<int>());
  see("goes on", true);
}

OBSERVE_DIFFERENCE(UnallocatedWithOtherExtents, "`deep_copy`") {
  deep_copy(Matrix(), Matrix("b", 0, 3));
  see("goes on", true);
}

OBSERVE(EmptyWithOtherExtents) {
  deep_copy(Matrix("a", 0, 2), Matrix("b", 0, 3));
  see("goes on", true);
}

OBSERVE(OtherExtents) { deep_copy(Matrix("a", 2, 3), Matrix("b", 3, 2)); }
OBSERVE(FromUnallocated) { deep_copy(Vector("a", 2), Vector()); }
OBSERVE(ToUnallocated) { deep_copy(Kokkos::DefaultExecutionSpace(), Vector(), Vector("a", 2)); }

OBSERVE(ToItself) {
  const Matrix a = numbered(Matrix("a", 2, 3));
  deep_copy(a, a);
  SEE(rows(a));
  deep_copy(subview(a, ALL, 1), subview(a, ALL, 1));
  SEE(rows(a));
}

OBSERVE(Interleaved) {
  const Matrix a = numbered(Matrix("a", 3, 4));
  deep_copy(subview(a, ALL, 0), subview(a, ALL, 3));
  SEE(rows(a));
  deep_copy(subview(a, ALL, Pair(2, 4)), subview(a, ALL, Pair(0, 2)));
  SEE(rows(a));
}

OBSERVE_DIFFERENCE(Overlapping, "`deep_copy`") {
  const Vector a = numbered(Vector("a", 8));
  deep_copy(subview(a, Pair(2, 8)), subview(a, Pair(0, 6)));
  SEE(elements(a));
}

OBSERVE_DIFFERENCE(OverlappingWithGaps, "`deep_copy`") {
  const Matrix a = numbered(Matrix("a", 2, 4));
  deep_copy(subview(a, ALL, Pair(1, 4)), subview(a, ALL, Pair(0, 3)));
  SEE(rows(a));
}

OBSERVE_DIFFERENCE(TransposedInPlace, "`deep_copy`") {
  const Matrix a = numbered(Matrix("a", 2, 2));
  deep_copy(View<int**, LayoutLeft>(a.data(), 2, 2), a);
  SEE(rows(a));
}

OBSERVE(Repeated) {
  const Vector row = numbered(Vector("row", 3));
  const Matrix a("a", 2, 3);
  deep_copy(a, View<int**, LayoutStride>(row.data(), LayoutStride(2, 0, 3, 1)));
  SEE(rows(a));
}

OBSERVE(FillWithOwnElement) {
  const Right<int*> a = numbered(Right<int*>("a", 4));
  deep_copy(a, a(2));
  SEE(elements(a));
}

OBSERVE(InAKernel) {
  using Team = Kokkos::TeamPolicy<>::member_type;
  using Kokkos::Experimental::local_deep_copy;
  const Matrix a = numbered(Matrix("a", 4, 3));
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<>(1, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
        local_deep_copy(team, subview(a, 0, ALL), subview(a, 3, ALL));
        local_deep_copy(team, subview(a, 1, ALL), -1);
      });
  SEE(rows(a));
  Kokkos::parallel_for(
      1, KOKKOS_LAMBDA(int) {
        local_deep_copy(subview(a, ALL, 0), subview(a, ALL, 2));
        local_deep_copy(subview(a, ALL, 1), 0);
        local_deep_copy(Vector(), 1);
      });
  SEE(rows(a));
}

}  // namespace observations::copies
