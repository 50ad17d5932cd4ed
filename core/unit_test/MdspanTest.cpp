#include <span>
#include <tuple>
#include <weft/View/Mdspan.hpp>

#include "Support.hpp"

namespace weft::test::mdspans {

constexpr std::size_t dyn = dynamic_extent;
template <int N>
using At = std::integral_constant<int, N>;
template <class Layout>
using Matrix = mdspan<int, dims<2>, Layout>;
template <class From, class To>
constexpr bool is_explicit = std::is_constructible_v<To, From> && !std::is_convertible_v<From, To>;

static_assert(std::is_empty_v<extents<int, 2, 3>> && sizeof(Matrix<layout_left>) == 3 * sizeof(int*));
static_assert(sizeof(mdspan<int, extents<int, dyn, 3, dyn>>) == 16 &&
              std::is_trivially_copyable_v<Matrix<layout_stride>>);
static_assert(extents<int, 2, dyn, 4, dyn>(3, 5) == dims<4>(std::array{2, 3, 4, 5}) && dims<1>(2) != dims<2>(2, 1));
static_assert(std::is_same_v<decltype(extents(At<2>(), 3)), extents<std::size_t, 2, dyn>>);
static_assert(std::is_convertible_v<extents<int, 2>, dims<1>> && is_explicit<dims<1>, dims<1, int>> &&
              is_explicit<dims<1>, extents<std::size_t, 2>> &&
              !std::is_constructible_v<extents<int, 2>, extents<int, 3>>);
static_assert(std::is_convertible_v<Matrix<layout_left>, Matrix<layout_stride>> &&
              is_explicit<Matrix<layout_stride>, Matrix<layout_left>> &&
              !std::is_constructible_v<Matrix<layout_left>, Matrix<layout_right>> &&
              !std::is_constructible_v<Matrix<layout_right>, mdspan<const int, dims<2>>>);
static_assert(layout_right_padded<4>::mapping(dims<3>(2, 3, 5)).strides() == std::array<std::size_t, 3>{24, 8, 1});
static_assert(layout_left_padded<>::mapping(dims<3>(5, 3, 2), 4).required_span_size() == 45);
static_assert(layout_left_padded<4>::mapping<extents<int, 8, dyn>>::is_always_exhaustive() &&
              !layout_left_padded<4>::mapping(dims<2>(5, 2)).is_exhaustive());
static_assert(layout_stride::mapping(dims<2>(2, 3), std::array{1, 2}) == layout_left::mapping(dims<2, int>(2, 3)));
static_assert(layout_stride::mapping<extents<int, 2, 3>>().stride(0) == 3 &&
              layout_right::mapping<dims<0>>().required_span_size() == 1);

using Block = mdspan<int, extents<int, 4, 5, 6>>;
using Range = std::pair<int, int>;
template <class Layout, class Sizes, class From, class... Slices>
constexpr bool gives = std::is_same_v<decltype(submdspan(From(), Slices()...)), mdspan<int, Sizes, Layout>>;
static_assert(gives<layout_right, extents<int, dyn, 6>, Block, int, Range, full_extent_t>);
static_assert(gives<layout_right_padded<30>, extents<int, 4, dyn>, Block, full_extent_t, int, Range>);
static_assert(
    gives<layout_right_padded<6>, extents<int, dyn, 5, 2>, Block, Range, full_extent_t, std::tuple<At<1>, At<3>>>);
static_assert(gives<layout_stride, extents<int, 4, dyn, 6>, Block, full_extent_t, Range, full_extent_t>);
static_assert(gives<layout_stride, extents<int, 3>, Block, int, int, strided_slice<int, At<5>, At<2>>>);
static_assert(gives<layout_left_padded<>, dims<2>, Matrix<layout_left>, Range, Range>);
static_assert(gives<layout_left, dims<1>, Matrix<layout_left_padded<>>, full_extent_t, int>);
static_assert(gives<layout_stride, dims<1>, Matrix<layout_left>, int, full_extent_t>);

// Each slice must find the very elements that its source has at the shifted indices.
template <class Mapping>
void check_slices(const Mapping& mapping, const std::array<int, 3>& strides) {
  std::vector<int> storage(mapping.required_span_size());
  const mdspan whole(storage.data(), mapping);
  const auto rows = submdspan(whole, Range(1, 3), full_extent, pair(2, 5));
  const auto plane = submdspan(whole, full_extent, 3, strided_slice{1, 5, 2});
  const auto face = submdspan(whole, std::array{1, 4}, 2, full_extent);
  ASSERT_TRUE(rows.extents() == dims<3>(2, 5, 3) && plane.extents() == dims<2>(4, 3) &&
              face.extents() == dims<2>(3, 6));
  int wrong = 0;
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 5; ++j)
      for (int k = 0; k < 6; ++k) {
        const int* const element = storage.data() + i * strides[0] + j * strides[1] + k * strides[2];
        wrong += &whole(i, j, k) != element || &whole[std::array{i, j, k}] != element;
        wrong += i >= 1 && i < 3 && k >= 2 && k < 5 && &rows(i - 1, j, k - 2) != element;
        wrong += j == 3 && k % 2 == 1 && &plane(i, k / 2) != element;
        wrong += i >= 1 && j == 2 && &face(i - 1, k) != element;
      }
  EXPECT_EQ(wrong, 0);
  EXPECT_EQ(&submdspan(whole, 3, 4, 5)(), &storage.back());
  const auto nothing = submdspan(whole, Range(4, 4), 4, Range(6, 6));
  EXPECT_TRUE(nothing.empty() && nothing.mapping().required_span_size() == 0 &&
              nothing.data_handle() == &storage.back() + 1);
}

TEST(Mdspan, LayoutsAndSlices) {
  const extents<int, 4, dyn, 6> sizes(5);
  check_slices(layout_right::mapping(sizes), {30, 6, 1});
  check_slices(layout_left::mapping(sizes), {1, 4, 20});
  check_slices(layout_right_padded<4>::mapping(sizes), {40, 8, 1});
  check_slices(layout_left_padded<>::mapping(sizes, 3), {1, 6, 30});
  const int strides[] = {7, 30, 1};
  check_slices(layout_stride::mapping(sizes, std::span(strides)), {7, 30, 1});
}

// A program's own: every element is the same one, and reading it doubles it.
struct LayoutBroadcast {
  template <class Extents>
  struct mapping {
    using extents_type = Extents;
    using layout_type = LayoutBroadcast;
    Extents sizes;
    WEFT_FUNCTION const Extents& extents() const { return sizes; }
    WEFT_FUNCTION std::size_t operator()(auto...) const { return 0; }
    WEFT_FUNCTION friend auto submdspan_mapping(const mapping& from, auto... slices) {
      const auto kept = submdspan_extents(from.sizes, slices...);
      return submdspan_mapping_result<mapping<std::remove_const_t<decltype(kept)>>>{{kept}, 0};
    }
  };
};
struct Doubling : default_accessor<int> {
  using offset_policy = Doubling;
  using reference = int;
  WEFT_FUNCTION int access(const int* data, std::size_t i) const { return 2 * data[i]; }
};

TEST(Mdspan, TakesAProgramsOwnLayoutAndAccessor) {
  int value = 21;
  const auto row =
      submdspan(mdspan(&value, LayoutBroadcast::mapping<dims<2>>{dims<2>(4, 9)}, Doubling()), 3, Range(1, 8));
  EXPECT_TRUE(row.size() == 7 && row(6) == 42);
  int four[4] = {};
  static_assert(decltype(mdspan(four))::static_extent(0) == 4 && decltype(mdspan(&value))::rank() == 0);
  EXPECT_EQ(&mdspan(four, std::array{2, 2})(1, 0), four + 2);
}

TEST(Mdspan, WhatDoesNotFitIsRejected) {
  int data[24] = {};
  const mdspan matrix(data, 4, 6);
  const auto block = submdspan(matrix, full_extent, Range(0, 2));
  EXPECT_ERROR((extents<int, 2, dyn>(3, 4)), "(3, 4)", "fixes extent 0 at 2");
  EXPECT_ERROR(mdspan(data, 2, -1), "(2, -1)");
  EXPECT_ERROR((dims<1, short>(40000)), "(40000)", "0 to 32767");
  EXPECT_ERROR((mdspan<int, extents<int, 4, 5>>(matrix)), "fixes extent 1 at 5");
  EXPECT_ERROR(Matrix<layout_right>{block}, "extents (4, 2) and strides (6, 1)", "needs strides (2, 1)");
  EXPECT_ERROR(Matrix<layout_left>{Matrix<layout_stride>(matrix)}, "needs strides (1, 4)");
  EXPECT_ERROR(Matrix<layout_right_padded<4>>{matrix}, "needs strides (8, 1)");
  EXPECT_ERROR(layout_left_padded<4>::mapping(dims<2>(1, 1), 2), "padding 2", "at 4");
  EXPECT_EQ(&Matrix<layout_right_padded<>>(Matrix<layout_stride>(block))(3, 1), data + 19);
  EXPECT_EQ(&Matrix<layout_right>(submdspan(block, Range(2, 3), full_extent))(0, 1), data + 13);
}

WEFT_DEFAULT_TEST(Mdspan, ConvertsFromAndToViews) {
  using Left = View<int* [3], LayoutLeft, HostSpace>;
  static_assert(
      std::is_same_v<decltype(Left().to_mdspan()), mdspan<int, extents<std::size_t, dyn, 3>, layout_left_padded<>>>);
  static_assert(!std::is_constructible_v<Left, Matrix<layout_right>> &&
                !std::is_constructible_v<Matrix<layout_right>, Left>);
  static_assert(std::is_convertible_v<Left, mdspan<const int, dims<2, int>, layout_left>>);
  const Left view("grid", 5);
  const auto block = subview(view, pair(1, 3), ALL);
  const Matrix<layout_left> whole = view;
  const Matrix<layout_stride> strided = block;
  EXPECT_TRUE(&whole(4, 2) == &view(4, 2) && &strided(1, 2) == &view(2, 2) && &block.to_mdspan()(1, 2) == &view(2, 2));
  EXPECT_ERROR(Matrix<layout_left>{block}.size(), "\"grid\"", "strides (1, 5)",
               "needs extents (2, 3) and strides (1, 2)");
  EXPECT_ERROR((mdspan<int, extents<int, 4, 3>, layout_left>(view).size()), "extents (5, 3)", "needs extents (4, 3)");
  EXPECT_ERROR((mdspan<int, dims<2, signed char>, layout_left>(Left("long", 50)).size()), "\"long\"", "index type");

  const Left back = strided;
  EXPECT_TRUE(&back(1, 2) == &view(2, 2) && back.extent(0) == 2 && back.use_count() == 0);
  EXPECT_ERROR((View<int**, LayoutRight, HostSpace>(strided)), "strides (1, 5)", "the View");
  EXPECT_ERROR((View<int* [2], LayoutLeft, HostSpace>(whole)), "extents (5, 3)", "needs extents (5, 2)");

  const View<int, HostSpace> one("one");
  EXPECT_EQ((View<const int, HostSpace>(one.to_mdspan(default_accessor<const int>())).data()), one.data());
  EXPECT_TRUE(Left().to_mdspan().empty() && Left("none", 0).to_mdspan().extent(1) == 3);

  // layout_right_padded has no gap after the first index.
  const View<int****, LayoutRight, HostSpace> four("four", 2, 3, 4, 5);
  const View<int***, LayoutRight, HostSpace> gapped = subview(four, ALL, 1, ALL, ALL);
  EXPECT_EQ((&mdspan<int, dims<3>, layout_stride>(gapped)(1, 2, 3)), &four(1, 1, 2, 3));
  EXPECT_ERROR(gapped.to_mdspan(), "\"four\"", "strides (60, 5, 1)");

  const mdspan<int, dims<3>, layout_right_padded<4>> padded(four.data(), 2, 3, 5);
  EXPECT_EQ((&View<int***, LayoutRight, HostSpace>(padded).to_mdspan()(1, 2, 4)), four.data() + 44);
}

WEFT_TEST(Mdspan, OfAnAtomicViewIsAtomic) {
  const View<int*, Space> counts("counts", 2);
  const auto atomic = View<int*, Space, MemoryTraits<Atomic>>(counts).to_mdspan();
  static_assert(!std::is_reference_v<decltype(atomic(0))>);
  parallel_for(RangePolicy<Space>(0, 40000), WEFT_LAMBDA(int i) { submdspan(atomic, i % 2)() += 1; });
  EXPECT_EQ(to_vector(View<int*, Space>(atomic)), (std::vector{20000, 20000}));
}

WEFT_TEST(Mdspan, WorksInKernels) {
  const View<int**, Space> view("view", 33, 7);
  const mdspan<int, dims<2>, layout_stride> captured = view;
  parallel_for(
      RangePolicy<Space>(0, 33), WEFT_LAMBDA(int i) {
        const auto odd = submdspan(captured, i, strided_slice{1, 6, 2});
        for (std::size_t j = 0; j < odd.extent(0); ++j) odd[j] = i;
        const View<int*, LayoutStride, Space> row = submdspan(view.to_mdspan(), i, full_extent);
        int local[6] = {0, 1, 2, 3, 4, 5};
        row(6) = submdspan(mdspan(local, 2, 3), 1, pair<int, int>(1, 3))(1);
      });
  const auto host = on_host(view);
  for (int i = 0; i < 33; ++i)
    for (int j = 0; j < 7; ++j) ASSERT_EQ(host(i, j), j == 6 ? 5 : j % 2 * i);
}

}  // namespace weft::test::mdspans
