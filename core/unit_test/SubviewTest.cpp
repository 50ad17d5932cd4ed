#include <utility>

#include "Support.hpp"

namespace weft::test {

using Pair = pair<int, int>;

template <class Data, class Layout, class ResultData, class ResultLayout, class... Slices>
constexpr bool slices_to = std::is_same_v<typename Subview<View<Data, Layout>, Slices...>::data_type, ResultData> &&
                           std::is_same_v<typename Subview<View<Data, Layout>, Slices...>::array_layout, ResultLayout>;

static_assert(slices_to<int* [3], LayoutRight, int[3], LayoutRight, int, ALL_t>);
static_assert(slices_to<int* [3], LayoutRight, int*, LayoutStride, ALL_t, int>);
static_assert(slices_to<int* [3], LayoutLeft, int[3], LayoutStride, int, ALL_t>);
static_assert(slices_to<int** [3], LayoutRight, int* [3], LayoutRight, ALL_t, int, ALL_t>);
static_assert(slices_to<int***, LayoutRight, int***, LayoutRight, Pair, ALL_t, ALL_t>);
static_assert(slices_to<int***, LayoutRight, int***, LayoutStride, Pair, ALL_t, Pair>);
static_assert(slices_to<int***, LayoutLeft, int***, LayoutLeft, Pair, ALL_t, Pair>);
static_assert(slices_to<const int***, LayoutLeft, const int, LayoutLeft, int, int, int>);

// Kind 0 is an index, 1 a pair and 2 ALL.
template <int Kind>
auto slice_of_kind() {
  if constexpr (Kind == 0) return 1;
  else if constexpr (Kind == 1) return std::pair<long, unsigned>(1, 3);
  else return ALL;
}

// The slice has the right extents, begins at the right element, and steps as its source does.
void expect_slice(std::initializer_list<int> kinds, const impl::Shape& source, const impl::Shape& part,
                  std::size_t start) {
  SCOPED_TRACE(testing::PrintToString(std::vector(kinds)));
  int from = 0;
  int to = 0;
  for (const int kind : kinds) {
    if (kind != 2) start -= source.stride[from];
    if (kind != 0) {
      EXPECT_EQ(part.extent[to], kind == 1 ? 2 : source.extent[from]);
      EXPECT_EQ(part.stride[to++], source.stride[from]);
    }
    ++from;
  }
  EXPECT_EQ(part.rank, to);
  EXPECT_EQ(start, 0U);
}

template <int... Kinds, class Source>
void expect_slice(const Source& source) {
  const auto part = subview(source, slice_of_kind<Kinds>()...);
  expect_slice({Kinds...}, source.impl_mapping().shape(), part.impl_mapping().shape(), part.data() - source.data());
}

template <class Source, int... Code>
void expect_every_slice_of_rank_three(const Source& source, std::integer_sequence<int, Code...>) {
  (expect_slice<Code % 3, Code / 3 % 3, Code / 9>(source), ...);
}

WEFT_DEFAULT_TEST(Subview, OfEveryShapeFindsTheSourcesElements) {
  constexpr std::make_integer_sequence<int, 27> all;
  const View<int***, LayoutLeft, HostSpace> left("left", 6, 4, 5);
  expect_every_slice_of_rank_three(subview(left, Pair(1, 4), ALL, ALL), all);
  expect_every_slice_of_rank_three(View<int[3][4][5], LayoutRight, HostSpace>("fixed"), all);

  const View<int* [3][4][5], LayoutLeft, HostSpace> four("four", 6);
  expect_slice<2, 0, 2, 2>(four);
  expect_slice<1, 2, 0, 2>(four);
  const View<int****, LayoutRight, HostSpace> right("right", 3, 4, 5, 6);
  expect_slice<1, 0, 2, 2>(right);
  expect_slice<2, 2, 0, 2>(right);
}

WEFT_TEST(Subview, WorksInAKernel) {
  const View<int* [3], Space> points("points", 500);
  parallel_for(
      RangePolicy<Space>(0, 500), WEFT_LAMBDA(int i) {
        const auto point = subview(points, i, ALL);
        const View<int*, LayoutStride, Space> tail(subview(points, i, ALL()), make_pair(1, 3));
        point(0) = i;
        tail(1) = -i;
      });
  EXPECT_EQ(to_vector(subview(points, ALL, 0)), tabulate(500, [](int i) { return i; }));
  EXPECT_EQ(to_vector(subview(points, ALL, 2)), tabulate(500, [](int i) { return -i; }));
}

WEFT_TEST(Subview, FindsRowsOfThreeAtAnyPitch) {
  constexpr int rows = 301;
  for (int pitch = 3; pitch <= 9; ++pitch) {
    const View<int**, LayoutRight, Space> all("all", rows, pitch);
    const View<int* [3], LayoutRight, Space> points = subview(all, ALL, Pair(pitch - 3, pitch)), packed("packed", rows);
    EXPECT_EQ(points.stride(0), std::size_t(pitch));
    EXPECT_EQ(decltype(points)(points.data(), points.layout()).span(), std::size_t((rows - 1) * pitch + 3));
    parallel_for(
        RangePolicy<Space>(0, rows), WEFT_LAMBDA(int i) {
          for (int d = 0; d < 3; ++d) points(i, d) = packed(i, d) + 10 * i + d;
        });
    EXPECT_EQ(to_vector(View<int*, Space>(all.data(), all.size())), tabulate(rows * pitch, [=](int k) {
                const int d = k % pitch - (pitch - 3);
                return d < 0 ? 0 : 10 * (k / pitch) + d;
              }));
  }
}

WEFT_TEST(Subview, OwnsItsSourceAndMayBeEmptyAtTheVeryEnd) {
  View<int**, Space> view("source", 4, 5);
  const auto end = subview(view, Pair(4, 4), ALL);
  view = {};
  EXPECT_EQ(end.label(), "source");
  EXPECT_EQ((std::vector{end.size(), end.span(), end.extent(1)}), (std::vector<std::size_t>{0, 0, 5}));
  deep_copy(end, 1);
  deep_copy(create_mirror(end), end);
}

}  // namespace weft::test
