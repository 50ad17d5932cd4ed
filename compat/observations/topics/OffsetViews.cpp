#include <Kokkos_OffsetView.hpp>

#include "../Samples.hpp"

namespace observations::offset_views {

using Kokkos::ALL, Kokkos::HostSpace, Kokkos::LayoutRight;
using Line = Kokkos::Experimental::OffsetView<int*, LayoutRight, HostSpace>;
using Grid = Kokkos::Experimental::OffsetView<int**, LayoutRight, HostSpace>;
using Matrix = Kokkos::View<int**, LayoutRight, HostSpace>;

template <class Array>
void describe(const std::string& what, const Array& a) {
  const int rank = Array::traits::rank;
  std::vector<std::int64_t> bounds;
  for (int d = 0; d < rank; ++d) bounds.insert(bounds.end(), {a.begin(d), a.end(d)});
  see(what, bounds, extents_to(rank, a), a.size(), a.span(), a.label(), a.use_count());
}

OBSERVE(Shapes) {
  const Grid a("a", {-1, 1}, {2, 5});
  describe("ranges", a);
  SEE(strides_to(2, a), a.span_is_contiguous(), a.is_allocated(), a.begins()[0], a.begins()[1], a.extent(2));
  describe("one element", Line("a", {3, 3}));
  describe("no element", Line("a", {3, 2}));
  describe("pair", Line(Kokkos::view_alloc("a"), std::pair<std::int64_t, std::int64_t>(-2, 2)));
  describe("layout", Grid(Kokkos::view_alloc("a"), LayoutRight(2, 3), {-4, 4}));
  SEE(Kokkos::Experimental::is_offset_view<Grid>::value, Kokkos::Experimental::is_offset_view_v<Matrix>);
}

OBSERVE(Empty) {
  const Grid none;
  SEE(none.is_allocated(), none.size(), none.extent(0), none.use_count(), none.label());
  SEE(none.begin(0), none.end(0), none.begins()[1]);
}

OBSERVE(BeginPastTheRank) { SEE(Line("a", {3, 4}).begin(1)); }

OBSERVE_DIFFERENCE(ReversedRange, "Errors") { SEE(Line("a", {3, 0}).size()); }

OBSERVE(Indexing) {
  const Grid a("a", {-1, 1}, {2, 5});
  number_from_one(a);
  SEE(a(-1, 2), a(0, 3), a(1, 5), a(1U, std::size_t{2}), a(static_cast<short>(-1), 5L));
  const Line line("line", {-2, 2});
  number_from_one(line);
  SEE(line(-2), line[2]);
  const Kokkos::Experimental::OffsetView<int*> device("device", {-3, 3});
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::IndexType<int>>(-3, 4), KOKKOS_LAMBDA(int i) { device(i) = i; });
  SEE(elements(device.view()), Kokkos::create_mirror_view_and_copy(HostSpace(), device)(-2));
}

OBSERVE(AroundMemory) {
  int memory[6] = {1, 2, 3, 4, 5, 6};
  const Grid a(memory, {-1, 1}, {1, 4});
  describe("lists", a);
  SEE(a(0, 1));
  describe("arrays", Line(memory, Line::begins_type{2}, Line::begins_type{8}));
  describe("empty", Line(memory, {2}, {2}));
}

OBSERVE(AroundMemoryWithReversedEnds) {
  int memory[2] = {};
  SEE(Line(memory, {2}, {1}).size());
}

OBSERVE(AroundViews) {
  const Matrix m("m", 2, 3);
  const Grid a(m, {-10, 20});
  describe("shifted", a);
  Grid b(m);
  describe("from 0", b);
  SEE(a.view().label(), a.view().data() == m.data(), a == m, b == m, m == b, a == b, a != b, a == Grid(m, {-10, 20}));
  b = a;
  describe("assigned", b);
  b = m;
  describe("assigned a View", b);
  describe("const", Grid::const_type(a));
}

OBSERVE(Slices) {
  const Grid a("a", {-1, 1}, {2, 5});
  number_from_one(a);
  const auto row = subview(a, 0, ALL);
  describe("row", row);
  const auto block = subview(a, ALL, Kokkos::make_pair(3, 5));
  describe("block", block);
  const auto column = subview(a, std::make_pair(-1, 1), 4);
  describe("column", column);
  SEE(row(2), block(1, 0), column(1), column.stride(0));
}

OBSERVE(Copies) {
  const Grid a("a", {-1, 0}, {2, 4}), b("b", {5, 6}, {0, 2});
  const Matrix m("m", 2, 3);
  number_from_one(a);
  Kokkos::deep_copy(b, a);
  Kokkos::deep_copy(m, b);
  SEE(in_memory(b), in_memory(m), b.begin(0));
  Kokkos::deep_copy(a, 7);
  SEE(in_memory(a));
  Kokkos::deep_copy(a, m);
  SEE(in_memory(a));
}

OBSERVE(CopyOfOtherExtents) { Kokkos::deep_copy(Line("to", {0, 3}), Line("from", {0, 4})); }

OBSERVE(Mirrors) {
  const Grid a("a", {-1, 0}, {2, 4});
  number_from_one(a);
  const auto mirror = Kokkos::create_mirror(a);
  describe("mirror", mirror);
  SEE(in_memory(mirror), Kokkos::create_mirror_view(a).data() == a.data());
  const auto in_a_space = Kokkos::create_mirror(HostSpace(), a);
  describe("in a space", in_a_space);
}

}  // namespace observations::offset_views
