#include "Support.hpp"

namespace weft::test {

template <class AnyView>
void number_elements(const AnyView& view) {
  const auto host = create_mirror_view(view);
  for (int i = 0; i < host.extent_int(0); ++i)
    for (int j = 0; j < host.extent_int(1); ++j) host(i, j) = 10 * (i + 1) + j;
  deep_copy(view, host);
}

template <class AnyView>
std::vector<int> row(const AnyView& view, int i) {
  return to_vector(subview(view, i, ALL));
}

WEFT_TEST(Resize, KeepsTheCommonElements) {
  View<int**, Space> view("grid", 3, 2);
  number_elements(view);
  const auto before = view;
  resize(view, 3, 2);
  EXPECT_EQ(view.data(), before.data());

  resize(view, 2, 4);
  EXPECT_EQ(view.label(), "grid");
  EXPECT_EQ(row(view, 1), (std::vector{20, 21, 0, 0}));
  EXPECT_EQ(row(before, 2), (std::vector{30, 31}));

  resize(view_alloc(Space(), WithoutInitializing), view, typename Space::array_layout(5, 1));
  EXPECT_EQ(row(view, 1), std::vector{20});
}

WEFT_TEST(Resize, TakesStridedAndUnallocatedViews) {
  View<int**, LayoutStride, Space> strided("strided", LayoutStride(2, 1, 2, 3));
  number_elements(strided);
  resize(strided, LayoutStride(3, 3, 3, 1));
  EXPECT_EQ(row(strided, 1), (std::vector{20, 21, 0}));

  View<int* [2], Space> unallocated;
  resize(unallocated, 4);
  EXPECT_EQ(row(unallocated, 3), (std::vector{0, 0}));
}

WEFT_TEST(Resize, ThatFailsLosesNothing) {
  View<int**, Space> view("kept", 2, 2);
  number_elements(view);
  const int negative = -view.extent_int(0);
  EXPECT_ERROR(resize(view, 2, negative), "\"kept\"", "negative");
  EXPECT_ERROR(resize(view, 1LL << 25, 1LL << 25), "\"kept\"", "out of");
  EXPECT_ERROR(realloc(view, 3), "\"kept\"", "needs 2");
  EXPECT_ERROR(realloc(view, 1LL << 40, 1LL << 40), "\"kept\"", "overflows");
  EXPECT_EQ(row(view, 1), (std::vector{20, 21}));
}

WEFT_TEST(Resize, ReallocKeepsTheLabelAndNoElements) {
  View<int**, Space> view("work", 2, 2);
  number_elements(view);
  const auto other = view;
  realloc(view, 2, 2);
  EXPECT_EQ(row(view, 1), (std::vector{0, 0}));
  EXPECT_EQ(view.data(), other.data());

  number_elements(view);
  realloc(Space(), view, 1, 3);
  EXPECT_EQ(row(view, 0), (std::vector{0, 0, 0}));
  EXPECT_EQ(row(other, 1), (std::vector{20, 21}));
  EXPECT_EQ(view.label(), "work");
}

struct NoDefault {
  int value;
  WEFT_FUNCTION explicit NoDefault(int x) : value(x) {}
};

WEFT_TEST(Resize, NeedsNoDefaultConstructorWithoutInitializing) {
  View<NoDefault*, Space> view(ViewAllocateWithoutInitializing("raw"), 2);
  realloc(WithoutInitializing, view, 3);
  deep_copy(view, NoDefault(8));
  resize(WithoutInitializing, view, 5);
  EXPECT_EQ(on_host(view)(2).value, 8);
}

template <class Space, class Options>
void expect_inner_views_are_freed_once(const Options& options) {
  const View<int*, Space> inner("inner", 5);
  {
    View<View<int*, Space>*, HostSpace> outer(options, 300);
    for (int i = 0; i < 300; ++i) outer(i) = i % 2 == 0 ? inner : View<int*, Space>("own", 3);
    EXPECT_EQ(inner.use_count(), 151);
    resize(options, outer, 100);
    EXPECT_EQ(inner.use_count(), 51);
    EXPECT_EQ(outer(99).use_count(), 1);
    realloc(options, outer, 100);
    EXPECT_EQ(inner.use_count(), 1);
    deep_copy(outer, inner);
    EXPECT_EQ(inner.use_count(), 101);
  }
  EXPECT_EQ(inner.use_count(), 1);
}

WEFT_TEST(Resize, FreesTheInnerViewsOfAHostViewOnce) {
  expect_inner_views_are_freed_once<Space>(view_alloc("outer"));
  expect_inner_views_are_freed_once<Space>(view_alloc("outer", SequentialHostInit));
}

}  // namespace weft::test
