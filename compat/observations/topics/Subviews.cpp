#include <utility>

#include "ViewText.hpp"

namespace observations::subviews {
using namespace view_text;

template <class Source, class... Slices>
void see_slice(const std::string& what, const Source& source, Slices... slices) {
  const auto part = Kokkos::subview(source, slices...);
  see(what + ": type", type_of(part));
  see(what + ": start", part.data() - source.data());
  see_shape(what, part);
}
#define SEE_SLICE(...) see_slice(#__VA_ARGS__, __VA_ARGS__)

template <class Matrix>
void see_rank_two() {
  const Matrix a("a", 4, 6);
  const Pair some(1, 3);
  SEE_SLICE(a, 1, 2);
  SEE_SLICE(a, 1, ALL);
  SEE_SLICE(a, ALL, 1);
  SEE_SLICE(a, 1, some);
  SEE_SLICE(a, some, ALL);
  SEE_SLICE(a, ALL, some);
}
OBSERVE(RightRankTwo) { see_rank_two<Right<int**>>(); }
OBSERVE(LeftRankTwo) { see_rank_two<Left<int**>>(); }

template <class Block>
void see_rank_three() {
  const Block a("a", 4, 5, 6);
  const Pair some(1, 3);
  SEE_SLICE(a, 1, ALL, ALL);
  SEE_SLICE(a, ALL, 1, ALL);
  SEE_SLICE(a, ALL, ALL, 1);
  SEE_SLICE(a, 1, some, some);
  SEE_SLICE(a, some, 1, some);
  SEE_SLICE(a, some, ALL, ALL);
  SEE_SLICE(a, ALL, some, ALL);
  SEE_SLICE(a, ALL, ALL, some);
  SEE_SLICE(a, some, ALL, some);
}
OBSERVE(RightRankThree) { see_rank_three<Right<int***>>(); }
OBSERVE(LeftRankThree) { see_rank_three<Left<int***>>(); }

template <class Block>
void see_rank_four() {
  const Block a("a", 3, 4, 5, 6);
  SEE_SLICE(a, ALL, 1, ALL, ALL);
  SEE_SLICE(a, ALL, ALL, 1, ALL);
}
OBSERVE(RightRankFour) { see_rank_four<Right<int****>>(); }
OBSERVE(LeftRankFour) { see_rank_four<Left<int****>>(); }

OBSERVE(FixedExtents) {
  const Right<int* [5][6]> right("a", 4);
  const Left<int[4][6]> left("a");
  SEE_SLICE(right, 1, ALL, ALL);
  SEE_SLICE(right, ALL, 1, ALL);
  SEE_SLICE(right, 1, Pair(1, 3), ALL);
  SEE_SLICE(right, 1, ALL, 1);
  SEE_SLICE(left, ALL, 1);
  SEE_SLICE(left, Pair(1, 3), ALL);
  SEE_SLICE(left, ALL, Pair(1, 3));
}

OBSERVE(OfStridedAndPadded) {
  const Strided<int**> strided("a", LayoutStride(4, 2, 3, 10));
  SEE_SLICE(strided, 1, 2);
  SEE_SLICE(strided, ALL, 2);
  const Right<int***> right("a", padded(LayoutRight(4, 3, 5), 8));
  SEE_SLICE(right, 1, ALL, ALL);
  SEE_SLICE(right, Pair(1, 3), ALL, ALL);
  const Left<int***> left("a", padded(LayoutLeft(4, 3, 5), 8));
  SEE_SLICE(left, ALL, ALL, 1);
}

OBSERVE(Empty) {
  const Right<int**> a("a", 4, 6);
  SEE_SLICE(a, Pair(2, 2), ALL);
  SEE_SLICE(a, Pair(4, 4), ALL);
  see_owner("empty", Kokkos::subview(a, Pair(2, 2), ALL));
  SEE_SLICE(Right<int**>(), ALL, ALL);
}

OBSERVE_DIFFERENCE(OneRowOrNoColumn, "Corners of Views") {
  const Right<int**> a("a", 4, 6);
  SEE_SLICE(a, Pair(1, 2), Pair(1, 3));
  SEE_SLICE(a, ALL, Pair(2, 2));
  SEE_SLICE(a, 1, Pair(6, 6));
}

OBSERVE(KindsOfSlice) {
  const Right<int*> a("a", 6);
  SEE_SLICE(a, std::pair<long, long>(1, 3));
  SEE_SLICE(a, Kokkos::make_pair(std::size_t{1}, std::size_t{3}));
  SEE_SLICE(a, Kokkos::ALL());
  SEE_SLICE(a, 2U);
}

OBSERVE(Owners) {
  Right<int**> a = numbered(Right<int**>("a", 4, 6));
  const auto row = Kokkos::subview(a, 1, ALL);
  const Strided<const int*> column(a, ALL, 2);
  see_owner("row", row);
  a = {};
  see_owner("after the source has gone", column);
  SEE(row(2), column(3));
  const View<int*, HostSpace, Kokkos::MemoryTraits<Kokkos::Atomic | Kokkos::Aligned>> atomic("b", 3);
  using Traits = decltype(Kokkos::subview(atomic, Pair(1, 2)))::memory_traits;
  SEE(Traits::is_atomic, Traits::is_aligned, Traits::is_unmanaged);
}

}  // namespace observations::subviews
