// The rules for Views that hold when the version reported is before 5.
#include <Kokkos_Core.hpp>

#include "Support.hpp"

namespace views_of_kokkos_4 {
using Kokkos::LayoutRight, Kokkos::View;

static_assert(KOKKOS_VERSION < 50000);
static_assert(Kokkos::MemoryRandomAccess::is_unmanaged == (KOKKOS_VERSION < 40700));

WEFT_TEST(ViewsOfKokkos4, AnExtentThatIsLeftOutIsOne) {
  EXPECT_EQ(weft::test::to_vector(View<int*, Space>("none")), std::vector{0});
  EXPECT_EQ((View<int**, LayoutRight, Space>("layout", LayoutRight(3)).size()), 3U);
  View<int**, Space> view("matrix", 2, 3);
  EXPECT_EQ((View<int**, Space>(view.data(), 6).extent(1)), 1U);
  Kokkos::resize(view, 5);
  EXPECT_EQ(view.size(), 5U);
}

WEFT_DEFAULT_TEST(ViewsOfKokkos4, SizeIsTheProductOfTheExtents) {
  const View<int*, Space> null(static_cast<int*>(nullptr), 5);
  EXPECT_EQ(null.size(), 5U);
  EXPECT_TRUE(null.empty());
  EXPECT_EQ((View<int[2][3], Space>().size()), 6U);
}

WEFT_DEFAULT_TEST(ViewsOfKokkos4, AllocationSizesAreWholeWords) {
  EXPECT_EQ(View<char*>::required_allocation_size(9), 16U);
  EXPECT_EQ(View<int*>::required_allocation_size(0), 0U);
  EXPECT_EQ(View<int*>::shmem_size(3), 24U);
}

WEFT_DEFAULT_TEST(ViewsOfKokkos4, ALayoutHasPaddingOnlyIfItsViewHas) {
  using Matrix = View<int**, LayoutRight, Space>;
  const Matrix wide("wide", 2, 6);
  LayoutRight layout = wide.layout();
  layout.dimension[1] = 4;
  EXPECT_EQ(Matrix("narrow", layout).stride(0), 4U);
  EXPECT_EQ(Kokkos::create_mirror(Kokkos::subview(wide, Kokkos::ALL, Kokkos::make_pair(0, 4))).stride(0), 6U);
}

WEFT_TEST(ViewsOfKokkos4, AViewThatWasMovedFromStillOwns) {
  View<int*, Space> first = weft::test::to_view<Space>(std::vector{1, 2}), second;
  second = std::move(first);
  // NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
  EXPECT_EQ((View<int*, Space>(std::move(second)).use_count()), 3);
  second = {};
  EXPECT_EQ(first.use_count(), 1);
  EXPECT_EQ(weft::test::to_vector(first), (std::vector{1, 2}));
  // NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
}

}  // namespace views_of_kokkos_4
