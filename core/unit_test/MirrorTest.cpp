#include "Support.hpp"

namespace weft::test {

WEFT_TEST(Mirror, IsSeparateOnlyWhenItMustBe) {
  const View<int* [2], Space> view("view", 3);
  deep_copy(view, 6);

  const typename View<int* [2], Space>::HostMirror fresh = create_mirror(view);
  EXPECT_NE(fresh.data(), view.data());
  EXPECT_EQ(fresh.label(), "view_mirror");
  EXPECT_EQ(fresh(2, 1), 0);

  EXPECT_EQ(create_mirror_view(view).data() == view.data(), !has_separate_memory<Space>);
  EXPECT_EQ(create_mirror_view(WithoutInitializing, view).data() == view.data(), !has_separate_memory<Space>);
  EXPECT_EQ(create_mirror_view(Space(), view).data(), view.data());
  EXPECT_EQ(create_mirror_view(view_alloc(typename Space::memory_space()), view).data(), view.data());
  EXPECT_NE(create_mirror(WithoutInitializing, Space(), view).data(), view.data());
  EXPECT_EQ(create_mirror_view_and_copy(view)(2, 1), 6);
  EXPECT_EQ(create_mirror_view_and_copy(view_alloc(Space(), HostSpace()), view)(2, 1), 6);
}

WEFT_TEST(Mirror, OfAConstViewCanBeCopiedInto) {
  const View<const int*, Space> view = to_view<Space>(std::vector{4, 5});
  const auto mirror = create_mirror_view(view);
  deep_copy(mirror, view);
  EXPECT_EQ(mirror(1), 5);
  EXPECT_EQ(create_mirror_view(Space(), view).data(), view.data());
}

WEFT_GPU_TEST(Mirror, OfViewsOnTheDeviceDoesNotReleaseThem) {
  const View<View<int*>*, HostSpace> host("host", 1);
  host(0) = View<int*>("inner", 3);
  const auto device = create_mirror_view_and_copy(Space(), host);
  EXPECT_EQ(create_mirror_view_and_copy(HostSpace(), device)(0).size(), 3U);
  EXPECT_EQ(host(0).use_count(), has_separate_memory<Space> ? 1 : 2);
}

WEFT_TEST(Mirror, KeepsStridesAndPadding) {
  const View<int**, LayoutLeft, Space> matrix("matrix", 7, 3);
  EXPECT_EQ(create_mirror(subview(matrix, make_pair(1, 3), ALL)).stride(1), 7U);
  EXPECT_EQ(create_mirror(subview(matrix, 2, ALL)).stride(0), 7U);
}

WEFT_DEFAULT_TEST(Mirror, OfSharedMemoryIsThatMemoryOnceItsWorkIsDone) {
  const View<int*, SharedSpace> shared("shared", 2000);
  parallel_for(2000, WEFT_LAMBDA(int i) { shared(i) = i; });
  EXPECT_EQ(create_mirror_view(shared).data(), shared.data());
  EXPECT_EQ(create_mirror_view_and_copy(shared)(1999), 1999);
}

}  // namespace weft::test
