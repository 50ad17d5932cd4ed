// Extents, strides, spans and layouts.
#include <cstdint>

#include "ViewText.hpp"

namespace observations::view_shapes {
using namespace view_text;

OBSERVE(Packed) {
  see_shape("rank 0", Right<int>("v"));
  see_shape("rank 1", Right<int*>("v", 5));
  see_shape("right", Right<int***>("v", 2, 3, 4));
  see_shape("left", Left<int***>("v", 2, 3, 4));
  see_shape("some fixed", Right<int* [3][4]>("v", 2));
  see_shape("fixed given too", Right<int* [3][4]>("v", 2, 3, 4));
  see_shape("all fixed", Left<int[2][3]>("v"));
  see_shape("rank 8", Right<char********>("v", 2, 1, 3, 1, 2, 2, 1, 2));
  see_shape("ones", Left<int***>("v", 1, 1, 1));
}

OBSERVE(Empty) {
  see_shape("rank 1", Right<int*>("v", 0));
  see_shape("right, first", Right<int***>("v", 0, 3, 4));
  see_shape("right, middle", Right<int***>("v", 2, 0, 4));
  see_shape("right, last", Right<int***>("v", 2, 3, 0));
  see_shape("left, first", Left<int***>("v", 0, 3, 4));
  see_shape("left, middle", Left<int***>("v", 2, 0, 4));
  see_shape("left, last", Left<int***>("v", 2, 3, 0));
}

OBSERVE(NeverAllocated) {
  see_shape("rank 0", Right<int>());
  see_shape("rank 1", Right<int*>());
  see_shape("right", Right<int***>());
  see_shape("left", Left<int***>());
  see_shape("right, some fixed", Right<int* [3][4]>());
  see_shape("left, some fixed", Left<int* [3]>());
  see_shape("all fixed", Left<int[2][3]>());
  see_shape("null pointer", Right<int*>(static_cast<int*>(nullptr), 5));
}

OBSERVE_DIFFERENCE(EmptyWithStrides, "Corners of Views") {
  see_shape("allocated", Strided<int**>("v", LayoutStride(0, 1, 3, 5)));
  see_shape("never allocated", Strided<int**>());
}

OBSERVE(PastTheRank) {
  const Right<int* [3][4]> right("v", 2);
  SEE(right.extent(3), right.extent(7), right.extent_int(2));
  SEE(right.static_extent(1), right.static_extent(2));
  SEE(right.static_extent(0));
  SEE(right.static_extent(3));
  SEE(Right<int>("v").extent(0), Right<int*>().extent(1));
  SEE(right.rank(), right.rank_dynamic());
  SEE(&right.access(1, 2, 3, 0, 0) - right.data());
}

template <class AnyView>
void see_stride_array(const char* what, const AnyView& v) {
  std::vector<long> all(AnyView::rank() + 1);
  v.stride(all.data());
  see(what, all);
}

OBSERVE(StridesIntoAnArray) {
  see_stride_array("right", Right<int***>("v", 2, 3, 4));
  see_stride_array("left", Left<int***>("v", 2, 3, 4));
  see_stride_array("rank 0", Right<int>("v"));
  see_stride_array("empty", Right<int**>("v", 0, 3));
  see_stride_array("rank 1", Right<int*>("v", 5));
  see_stride_array("strided", Strided<int**>("v", LayoutStride(2, 1, 3, 5)));
  see_stride_array("padded right", Right<int***>("v", padded(LayoutRight(2, 3, 4), 8)));
  see_stride_array("padded left", Left<int***>("v", padded(LayoutLeft(2, 3, 4), 8)));
}

OBSERVE(Strides) {
  see_shape("gaps", Strided<int**>("v", LayoutStride(2, 1, 3, 5)));
  see_shape("no gaps", Strided<int**>("v", LayoutStride(2, 3, 3, 1)));
  see_shape("every third", Strided<int*>("v", LayoutStride(4, 3)));
  see_shape("one element", Strided<int*>("v", LayoutStride(1, 3)));
  see_shape("one row", Strided<int**>("v", LayoutStride(1, 10, 3, 1)));
  see_shape("repeated", Strided<int**>("v", LayoutStride(2, 0, 3, 1)));
  const int order[] = {1, 0, 2}, sizes[] = {2, 3, 4};
  const auto ordered = LayoutStride::order_dimensions(3, order, sizes);
  see("order_dimensions", ordered.dimension, ordered.stride);
}

template <class AnyView>
void see_padded(const std::string& what, const typename AnyView::array_layout& layout) {
  int memory[200];
  const AnyView wrapped(memory, layout), allocated("v", layout);
  see_shape(what + ", wrapped", wrapped);
  see_shape(what + ", allocated", allocated);
  see_shape(what + ", from layout()", AnyView(memory, wrapped.layout()));
  see_shape(what + ", mirror", Kokkos::create_mirror(wrapped));
  see(what + ": layout().stride", wrapped.layout().stride);
  see(what + ": required_allocation_size", AnyView::required_allocation_size(layout));
}

OBSERVE_CORNER_OF_4(PaddedRight) {
  see_padded<Right<int**>>("rank 2", padded(LayoutRight(2, 3), 8));
  see_padded<Right<int***>>("rank 3", padded(LayoutRight(2, 3, 4), 8));
  see_padded<Right<int* [3]>>("some fixed", padded(LayoutRight(2, 3), 8));
  see_padded<Right<int****>>("rank 4", padded(LayoutRight(2, 3, 2, 4), 5));
  see_padded<Right<int***>>("no padding", padded(LayoutRight(2, 3, 4), 4));
  const Right<int***> v("v", padded(LayoutRight(2, 3, 4), 8));
  SEE(&v(1, 2, 3) - v.data());
}

OBSERVE(PaddedLeft) {
  see_padded<Left<int**>>("rank 2", padded(LayoutLeft(2, 3), 8));
  see_padded<Left<int***>>("rank 3", padded(LayoutLeft(2, 3, 4), 8));
  see_padded<Left<int* [3]>>("some fixed", padded(LayoutLeft(2, 3), 8));
  const Left<int***> v("v", padded(LayoutLeft(2, 3, 4), 8));
  SEE(&v(1, 2, 3) - v.data());
}

OBSERVE_DIFFERENCE(PaddedAndAllFixed, "Extents") {
  see_shape("left", Left<int[2][3]>("v", padded(LayoutLeft(2, 3), 8)));
}
OBSERVE_DIFFERENCE(PaddedAndLastFixed, "Extents") {
  see_shape("right", Right<int* [3][4]>("v", padded(LayoutRight(2, 3, 4), 8)));
}
OBSERVE(PaddedRankOne) { see_padded<Right<int*>>("right", padded(LayoutRight(3), 8)); }
OBSERVE(PaddedTooLittle) { see_shape("right", Right<int**>("v", padded(LayoutRight(2, 4), 3))); }
OBSERVE_DIFFERENCE(PaddedWithZero, "Corners of Views") {
  see_shape("right", Right<int**>("v", padded(LayoutRight(2, 4), 0)));
}

OBSERVE(LayoutWithOtherExtents) {
  auto layout = Right<int**>("v", 2, 6).layout();
  layout.dimension[1] = 4;
  see_shape("narrower", Right<int**>("w", layout));
}

OBSERVE(AllowPadding) {
  const Right<double**> v(Kokkos::view_alloc("v", Kokkos::AllowPadding), 3, 5);
  see_shape("short rows", v);
}

OBSERVE(LayoutObjects) {
  SEE(LayoutLeft().dimension);
  SEE(LayoutRight(2, 3).dimension, LayoutRight(2, 3).stride);
  SEE(LayoutStride(2, 3).dimension, LayoutStride(2, 3).stride);
  SEE(LayoutLeft(2, 3) == LayoutLeft(2, 3), LayoutLeft(2, 3) != LayoutLeft(2, 4));
  SEE(LayoutLeft(2, 3) == LayoutLeft(2, 3, 0));
  SEE(LayoutLeft(2, 3) == padded(LayoutLeft(2, 3), 8));
  SEE(LayoutStride(2, 3) == LayoutStride(2, 3), LayoutStride(2, 3) == LayoutStride(2, 4));
  SEE(bool{LayoutLeft::is_extent_constructible}, bool{LayoutStride::is_extent_constructible});
}

OBSERVE(LayoutOfAView) {
  const auto right = Right<int* [3][4]>("v", 2).layout();
  SEE(right.dimension);
  SEE(right.stride);
  SEE(right == LayoutRight(2, 3, 4));
  SEE(Left<int***>("v", 2, 3, 4).layout().stride);
  SEE(Right<int*>("v", 5).layout().stride);
  SEE(Right<int>("v").layout().dimension, Right<int>("v").layout().stride);
  const auto strided = Strided<int**>("v", LayoutStride(2, 1, 3, 5)).layout();
  SEE(strided.dimension, strided.stride);
  SEE(strided == LayoutStride(2, 1, 3, 5));
}

OBSERVE(Sizes) {
  SEE(Right<int>::required_allocation_size(), Right<int*>::required_allocation_size(0));
  SEE(Right<int*>::required_allocation_size(3), Right<char*>::required_allocation_size(3));
  SEE(Right<int* [3][4]>::required_allocation_size(2), Left<int[2][3]>::required_allocation_size());
  SEE(Right<int**>::required_allocation_size(LayoutRight(3, 3)));
#if KOKKOS_VERSION >= 50000
  SEE(Strided<int**>::required_allocation_size(LayoutStride(2, 1, 3, 5)));
#endif
  SEE(Right<int*>::shmem_size(0), Right<int*>::shmem_size(3), Right<char*>::shmem_size(3));
  SEE(Right<double**>::shmem_size(3, 5), Left<int[2][3]>::shmem_size(), Right<int>::shmem_size());
  SEE(Right<Kokkos::complex<double>*>::shmem_size(3));
  SEE(Right<Kokkos::Array<double, 5>*>::shmem_size(3));
  SEE(Right<Kokkos::Array<char, 11>*>::shmem_size(3));
  SEE(Strided<int**>::shmem_size(LayoutStride(2, 1, 3, 5)));
}

enum Plain : std::uint8_t { one = 1 };

OBSERVE(IndexTypes) {
  const auto v = numbered(Right<int**>("v", 2, 3));
  SEE(v(one, 0), v(true, 'c' - 'a'), v(std::uint8_t{1}, 1LL));
#if KOKKOS_VERSION >= 50000
  SEE(v(std::integral_constant<int, 1>(), short{2}));
  SEE(v(1.0, 2.9), v(0, 1.5F));
#endif
}

OBSERVE(TooFewExtents) { see_shape("one of two", Right<int**>("v", 2)); }
OBSERVE_DIFFERENCE(TooManyExtents, "Extents") { see_shape("two of one", Right<int*>("v", 2, 3)); }
OBSERVE(FurtherExtentOfZero) { see_shape("two of one", Right<int*>("v", 2, 0)); }
OBSERVE_DIFFERENCE(WrongFixedExtent, "Extents") { see_shape("4 for 3", Left<int* [3]>("v", 2, 4)); }
OBSERVE(LayoutWithTooFewExtents) { see("size", Right<int**>("v", LayoutRight(2)).size()); }
OBSERVE(LayoutWithTooManyExtents) { see_shape("two of one", Right<int*>("v", LayoutRight(2, 3))); }

}  // namespace observations::view_shapes
