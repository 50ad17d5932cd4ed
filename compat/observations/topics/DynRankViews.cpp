#include <Kokkos_DynRankView.hpp>

#include "../Samples.hpp"

namespace observations::dyn_rank_views {

using Kokkos::ALL, Kokkos::HostSpace, Kokkos::LayoutLeft, Kokkos::LayoutRight, Kokkos::LayoutStride;
using Right = Kokkos::DynRankView<int, LayoutRight, HostSpace>;
using Left = Kokkos::DynRankView<int, LayoutLeft, HostSpace>;
using Strided = Kokkos::DynRankView<int, LayoutStride, HostSpace>;
using Matrix = Kokkos::View<int**, LayoutRight, HostSpace>;

template <class Array>
void describe(const std::string& what, const Array& a) {
  see(what, a.rank(), extents_to(8, a), a.size(), a.span(), a.span_is_contiguous(), a.is_allocated(), a.label());
  see(what + ": strides", strides_to(static_cast<int>(a.rank()), a));
}

OBSERVE(Shapes) {
  describe("default", Right());
  describe("rank 0", Right("a"));
  describe("rank 1", Right("a", 5));
  describe("right", Right("a", 2, 3, 4));
  describe("left", Left("a", 2, 3, 4));
  describe("ones", Right("a", 1, 1));
  describe("rank 7", Right("a", 2, 1, 2, 1, 2, 1, 2));
  SEE(Kokkos::rank(Right("a", 2, 3)), Kokkos::is_dyn_rank_view<Right>::value, Kokkos::is_dyn_rank_view_v<Matrix>);
  SEE(Right::required_allocation_size(2, 3), Right::required_allocation_size(5), Right::required_allocation_size());
}

OBSERVE(StridesPastTheRank) {
  SEE(strides_to(7, Right("a", 2, 3)), strides_to(7, Left("a", 2, 3)));
  SEE(strides_to(7, Right(Matrix("m", 2, 3))));
  SEE(strides_to(7, Left(Kokkos::View<int**, LayoutLeft, HostSpace>("m", 2, 3))));
}

OBSERVE(ZeroExtents) {
  for (const Right& a : {Right("a", 0), Right("a", 3, 0), Right("a", 0, 3)})
    see("empty", a.rank(), extents_to(4, a), a.size(), a.span());
}

OBSERVE(FromLayouts) {
  describe("right", Right("a", LayoutRight(2, 3)));
  describe("strided", Strided("a", LayoutStride(2, 10, 3, 2)));
  describe("another's", Right("b", Right("a", 2, 3).layout()));
  describe("a View's", Right("b", Matrix("a", 2, 3).layout()));
  SEE(Right("a", LayoutRight(2, 0)).rank(), Right("a", LayoutRight(0)).rank(), Right("a", LayoutRight()).rank());
  SEE(Right("b", Right("a", 2, 0).layout()).rank());
  SEE(Right("a", 2, 3).layout().dimension);
}

OBSERVE(Indexing) {
  const Right a("a", 2, 3);
  const Left l("l", 2, 3);
  number_from_one(a);
  number_from_one(l);
  SEE(a(1, 0), a.access(1, 2), a.access(1, 1, 0, 0), a(1, 2, 0, 0, 0, 0, 0), l(1, 0), l(0, 2));
  const Right scalar("scalar");
  scalar() = 4;
  SEE(scalar(), scalar.access(0, 0), scalar[0]);
  int memory[6] = {1, 2, 3, 4, 5, 6};
  const Left around(memory, 3, 2);
  describe("unmanaged", around);
  SEE(around(1, 1), around.use_count());
}

OBSERVE(Conversions) {
  const Matrix m("m", 2, 3);
  const Right a = m;
  describe("of a View", a);
  SEE(m.use_count(), a.data() == m.data());
  const Kokkos::DynRankView<const int, LayoutRight, HostSpace> constant = a;
  const Strided strided = a;
  describe("strided", strided);
  SEE(m.use_count(), constant.rank());
  SEE(a == Right(m), a != Right("m", 2, 3));
  describe("of an empty View", Right(Matrix()));
  describe("of a scalar", Right(Kokkos::View<int, LayoutRight, HostSpace>("scalar")));
  describe("of a column", Strided(Kokkos::subview(m, ALL, 1)));
}

OBSERVE(Slices) {
  const Right a("a", 2, 3, 4);
  number_from_one(a);
  const auto plane = Kokkos::subview(a, 1, ALL, Kokkos::make_pair(1, 3));
  describe("plane", plane);
  SEE(plane(2, 1), a.use_count());
  describe("line", Kokkos::subdynrankview(a, ALL, 2, 3));
  describe("row", Kokkos::subview(a, 1, 2, ALL));
  describe("point", Kokkos::subview(a, 1, 2, 3));
  describe("further slices", Kokkos::subview(a, ALL, 1, ALL, ALL, ALL));
  describe("of a slice", Kokkos::subview(plane, ALL, 0));
  SEE(Kokkos::subview(a, ALL, 2, 3)[1]);
}

OBSERVE(Resize) {
  Right a("a", 2, 2);
  number_from_one(a);
  Right b = a;
  Kokkos::resize(a, 2, 2);
  SEE(a.data() == b.data(), in_memory(a));
  b = a;
  Kokkos::resize(a, 3, 3);
  describe("grown", a);
  SEE(in_memory(a), in_memory(b), b.use_count());
  Kokkos::resize(Kokkos::WithoutInitializing, a, 1, 2);
  SEE(in_memory(a));
  Right none;
  Kokkos::resize(none, 3);
  describe("from nothing", none);
}

OBSERVE(ResizeToAnotherRank) {
  Right a("a", 2, 2);
  number_from_one(a);
  Kokkos::resize(a, 2, 2, 2);
  SEE(a.rank(), in_memory(a));
  Kokkos::resize(a, 3);
  SEE(a.rank(), in_memory(a));
}

OBSERVE(Realloc) {
  Right a("a", 2, 2);
  number_from_one(a);
  const Right b = a;
  Kokkos::realloc(a, 2, 2);
  SEE(a.data() == b.data(), in_memory(a), in_memory(b), a.label());
  Kokkos::realloc(a, 3);
  describe("another rank", a);
  const Right c = a;
  Kokkos::realloc(Kokkos::WithoutInitializing, a, 3);
  SEE(a.data() == c.data());
}

OBSERVE(Copies) {
  const Right a("a", 2, 3);
  const Left l("l", 2, 3);
  const Matrix m("m", 2, 3);
  number_from_one(a);
  Kokkos::deep_copy(l, a);
  Kokkos::deep_copy(m, l);
  SEE(in_memory(l), in_memory(m));
  Kokkos::deep_copy(a, 7);
  SEE(in_memory(a));
  Kokkos::deep_copy(a, m);
  Kokkos::deep_copy(Kokkos::subview(a, ALL, 1), 0);
  SEE(in_memory(a));
  const Right scalar("scalar");
  int value = 0;
  Kokkos::deep_copy(scalar, 3);
  Kokkos::deep_copy(value, scalar);
  SEE(value);
  Kokkos::deep_copy(Right(), Right());
}

OBSERVE(CopyOfOtherExtents) {
  const Right from("from", 2, 2), to("to", 2, 3);
  number_from_one(from);
  Kokkos::deep_copy(to, from);
  SEE(in_memory(to));
}

OBSERVE(Mirrors) {
  const Right a("a", 2, 3);
  number_from_one(a);
  const auto mirror = Kokkos::create_mirror(a);
  describe("mirror", mirror);
  SEE(in_memory(mirror), Kokkos::create_mirror_view(a).data() == a.data());
  SEE(Kokkos::create_mirror_view_and_copy(HostSpace(), a).data() == a.data());
  describe("in a space", Kokkos::create_mirror(HostSpace(), a));
  describe("of a slice", Kokkos::create_mirror(Kokkos::subview(a, ALL, 1)));
  const Kokkos::DynRankView<int, LayoutRight> device("device", 2, 3);
  Kokkos::parallel_for(6, KOKKOS_LAMBDA(int i) { device(i / 3, i % 3) = i + static_cast<int>(device.rank()); });
  SEE(in_memory(Kokkos::create_mirror_view_and_copy(HostSpace(), device)));
}

OBSERVE(OfViews) {
  const Matrix inner("inner", 1, 1);
  {
    const Kokkos::DynRankView<Matrix, HostSpace> outer(Kokkos::view_alloc("outer", Kokkos::SequentialHostInit), 2);
    outer(0) = outer(1) = inner;
    see("held twice", inner.use_count());
  }
  see("released", inner.use_count());
}

}  // namespace observations::dyn_rank_views
