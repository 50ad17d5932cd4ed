// resize and realloc.
#include "ViewText.hpp"

namespace observations::resizing {
using namespace view_text;
using Kokkos::realloc, Kokkos::resize, Kokkos::view_alloc, Kokkos::WithoutInitializing;

using Matrix = View<int**, LayoutRight>;

// `change` is given a numbered View of 2 by 3, which another shares.
template <class Change>
void see_change(const std::string& what, bool is_initialized, const Change& change) {
  Matrix a = numbered(Matrix("a", 2, 3));
  const Matrix other = a;
  change(a);
  Kokkos::fence();
  see(what + ": still shared", a.data() == other.data());
  see(what + ": label, owners", a.label(), a.use_count());
  see(what + ": extents, strides", extents(a), strides(a));
  if (is_initialized) see(what + ": elements", rows(a));
  see(what + ": the other", rows(other));
}
#define SEE_CHANGE(is_initialized, ...) see_change(#__VA_ARGS__, is_initialized, [](Matrix& a) { __VA_ARGS__; })

OBSERVE(Resize) {
  SEE_CHANGE(true, resize(a, 2, 3));
  SEE_CHANGE(true, resize(a, 3, 4));
  SEE_CHANGE(true, resize(a, 1, 2));
  SEE_CHANGE(true, resize(a, 3, 2));
  SEE_CHANGE(true, resize(a, 0, 3));
  SEE_CHANGE(true, resize(WithoutInitializing, a, 2, 3));
  SEE_CHANGE(true, resize(WithoutInitializing, a, 2, 2));
  SEE_CHANGE(true, resize(view_alloc(Kokkos::DefaultExecutionSpace()), a, 3, 3));
}

OBSERVE(ResizeToALayout) {
  SEE_CHANGE(true, resize(a, LayoutRight(2, 3)));
  SEE_CHANGE(true, resize(a, a.layout()));
  SEE_CHANGE(true, resize(a, LayoutRight(3, 2)));
  SEE_CHANGE(false, resize(a, padded(LayoutRight(2, 3), 8)));
  SEE_CHANGE(false, resize(a, padded(LayoutRight(3, 3), 8)));
}

OBSERVE(Realloc) {
  SEE_CHANGE(true, realloc(a, 2, 3));
  SEE_CHANGE(true, realloc(a, 3, 2));
  SEE_CHANGE(true, realloc(a, 0, 3));
  SEE_CHANGE(true, realloc(WithoutInitializing, a, 2, 3));
  SEE_CHANGE(false, realloc(WithoutInitializing, a, 1, 3));
  SEE_CHANGE(true, realloc(view_alloc(Kokkos::DefaultExecutionSpace()), a, 2, 3));
}

OBSERVE(ReallocToALayout) {
  SEE_CHANGE(true, realloc(a, LayoutRight(2, 3)));
  SEE_CHANGE(true, realloc(a, a.layout()));
  SEE_CHANGE(false, realloc(a, padded(LayoutRight(2, 3), 8)));
}

OBSERVE_DIFFERENCE(ReallocToAnotherLayout, "Corners of Views") { SEE_CHANGE(true, realloc(a, LayoutRight(3, 2))); }

OBSERVE(Unallocated) {
  Matrix a, b, c, d;
  resize(a, 2, 1);
  realloc(b, 2, 1);
  SEE(rows(a), rows(b));
  see_owner("resized", a);
  see_owner("reallocated", b);
  resize(c, 0, 0);
  realloc(d, 0, 0);
  SEE(c.use_count(), d.use_count(), c.is_allocated(), d.is_allocated());
}

OBSERVE_DIFFERENCE(UnallocatedWithFixedExtents, "Corners of Views") {
  View<int[3]> a, b;
  resize(a, 3);
  realloc(b, 3);
  SEE(a.is_allocated(), b.is_allocated());
}

OBSERVE(SomeFixed) {
  auto a = numbered(View<int* [2], LayoutRight>("a", 2));
  const auto other = a;
  resize(a, 2);
  SEE(a.data() == other.data());
  realloc(a, 2);
  SEE(a.data() == other.data(), rows(other));
  resize(a, 3, 2);
  SEE(rows(a));
}

OBSERVE_DIFFERENCE(FixedExtentGivenToo, "Corners of Views") {
  View<int* [2], LayoutRight> a("a", 2);
  const auto other = a;
  realloc(a, 2, 2);
  SEE(a.data() == other.data());
}

OBSERVE(Wrapped) {
  const Matrix owner = numbered(Matrix("owner", 2, 3));
  Matrix a(owner.data(), 2, 3);
  resize(a, 2, 3);
  see_owner("same extents", a);
  realloc(a, 2, 3);
  SEE(a.data() == owner.data(), rows(owner));
  resize(a, 3, 3);
  see_owner("other extents", a);
}

OBSERVE(ABlock) {
  const Matrix whole = numbered(Matrix("whole", 3, 4));
  Matrix block = Kokkos::subview(whole, Pair(0, 2), Pair(1, 3));
  resize(block, 2, 2);
  see("same extents", block.data() == whole.data() + 1, strides(block));
  realloc(block, 2, 2);
  SEE(rows(whole));
  resize(block, 3, 2);
  see("other extents", block.label(), strides(block), whole.use_count());
}

OBSERVE(WithStrides) {
  auto a = numbered(Strided<int**>("a", LayoutStride(2, 1, 2, 2)));
  const auto other = a;
  resize(a, LayoutStride(2, 1, 2, 2));
  SEE(a.data() == other.data());
  resize(a, LayoutStride(2, 2, 2, 1));
  SEE(a.data() == other.data(), strides(a), rows(a));
  const auto third = a;
  realloc(a, LayoutStride(2, 2, 2, 1));
  SEE(a.data() == third.data(), rows(third));
}

}  // namespace observations::resizing
