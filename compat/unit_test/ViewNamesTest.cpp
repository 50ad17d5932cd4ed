// The less common names around Views and mdspan.
#include <KokkosExp_InterOp.hpp>
#include <array>
#include <mdspan/mdarray.hpp>
#include <stdexcept>

#include "Support.hpp"

namespace view_names {
using Kokkos::HostSpace, Kokkos::LayoutLeft, Kokkos::LayoutRight, Kokkos::View;
using Kokkos::Experimental::mdarray, Kokkos::Experimental::python_view_type_t;
using weft::test::to_vector;
using Two = Kokkos::dextents<int, 2>;

WEFT_TEST(ViewNames, IsMadeFromExtentsOrAMapping) {
  using Matrix = View<int**, LayoutRight, Space>;
  const typename Matrix::extents_type sizes(2, 3);
  const Matrix plain("plain", sizes);
  EXPECT_EQ(plain.extents(), sizes);
  EXPECT_TRUE(plain.is_exhaustive() && plain.is_strided() && plain.is_unique());
  const Matrix padded(Kokkos::view_alloc("padded"), typename Matrix::mapping_type(sizes, 4));
  EXPECT_EQ(padded.stride(0), 4U);
  EXPECT_FALSE(padded.is_exhaustive() || Matrix::is_always_exhaustive());
  EXPECT_TRUE(Matrix(padded.data_handle(), padded.mapping()) == padded);

  using Fixed = View<int[2][3], LayoutRight, Space>;
  EXPECT_ERROR(Fixed("fixed", typename Fixed::mapping_type({}, 4)), "(4, 1)", "(3, 1)");
}

WEFT_DEFAULT_TEST(ViewNames, ScratchIsMadeOverAnyMemory) {
  alignas(8) char memory[192];
  const Kokkos::ScratchMemorySpace<Kokkos::Serial> scratch(memory, 64, memory + 128, 64);
  EXPECT_EQ(scratch.get_shmem(3), memory);
  EXPECT_EQ(scratch.get_shmem(8, 1), memory + 128);
  EXPECT_EQ(scratch.get_shmem(62), nullptr);
  EXPECT_EQ(scratch.set_team_thread_mode(1, 4, 2).get_shmem(4), memory + 144);
}

WEFT_TEST(ViewNames, AMemorySpaceAllocatesForAnInstance) {
  const typename Space::memory_space memory;
  const View<int*, Space> view(static_cast<int*>(memory.allocate(Space(), "raw", 3 * sizeof(int), 0)), 3);
  Kokkos::deep_copy(view, 9);
  EXPECT_EQ(to_vector(view), std::vector(3, 9));
  memory.deallocate("raw", view.data(), 3 * sizeof(int), 0);
}

WEFT_TEST(ViewNames, CopiesContiguousViewsInAKernel) {
  const View<int*, Space> to("to", 3), from = weft::test::to_view<Space>(std::vector{4, 5, 6});
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 1),
      KOKKOS_LAMBDA(int) { Kokkos::Experimental::local_deep_copy_contiguous(to, from); });
  EXPECT_EQ(to_vector(to), to_vector(from));
}

WEFT_DEFAULT_TEST(ViewNames, AtChecksItsIndices) {
  int memory[6] = {0, 1, 2, 3, 4, 5};
  const Kokkos::mdspan<int, Two> matrix(memory, 2, 3);
  EXPECT_EQ(matrix.at(1, 2), 5);
  EXPECT_EQ(matrix.at(std::array{1, 0}), 3);
  EXPECT_THROW(matrix.at(2, 0), std::out_of_range);
  EXPECT_THROW(matrix.at(std::array{0, -1}), std::out_of_range);
}

WEFT_DEFAULT_TEST(ViewNames, AnMdarrayOwnsItsElements) {
  mdarray<int, Two, Kokkos::layout_left> first(2, 3);
  first(1, 1) = 7;
  const auto copy = first;
  const Kokkos::mdspan<int, Two, Kokkos::layout_left> window = first;
  window(0, 2) = 8;
  EXPECT_EQ(first.container(), (std::vector{0, 0, 0, 7, 8, 0}));
  EXPECT_EQ(copy(1, 1) + copy(0, 2), 7);
  EXPECT_EQ((mdarray<int, Two>(Two(2, 2), std::vector{1, 2, 3, 4})(1, 0)), 3);
  EXPECT_EQ((mdarray<int, Two>(Two(2, 2), std::allocator<int>()).container().size()), 4U);
  EXPECT_EQ((mdarray<int, Two>(Two(1, 2), std::vector{1, 2}, std::allocator<int>())(0, 1)), 2);
  EXPECT_EQ((mdarray<int, Two>(mdarray<int, Kokkos::extents<int, 2, 5>>()).extent(1)), 5);
  EXPECT_ERROR((mdarray<int, Two>(Two(2, 3), std::vector{1, 2})), "2 elements", "needs 6");
}

WEFT_TEST(ViewNames, AnMdarrayOfFixedSizeWorksInAKernel) {
  const View<int*, Space> traces("traces", 3);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 3), KOKKOS_LAMBDA(int i) {
        mdarray<int, Kokkos::extents<int, 2, 2>, Kokkos::layout_right, Kokkos::Array<int, 4>> small;
        small(1, 1) = i;
        traces(i) = small(0, 0) + small.data()[3];
      });
  EXPECT_EQ(to_vector(traces), (std::vector{0, 1, 2}));
}

WEFT_DEFAULT_TEST(ViewNames, PythonTypesSpellOutTheirProperties) {
  using Atomic = Kokkos::MemoryTraits<Kokkos::Atomic>;
  static_assert(
      std::is_same_v<python_view_type_t<const View<int*, Kokkos::Serial>>, View<int*, LayoutRight, HostSpace>>);
  static_assert(std::is_same_v<python_view_type_t<Kokkos::DynRankView<int, LayoutLeft, Kokkos::Serial, Atomic>>,
                               Kokkos::DynRankView<int, LayoutLeft, HostSpace, Atomic>>);
  const View<int*, Space> view("view", 2);
  EXPECT_EQ(Kokkos::Experimental::as_python_type(view).data(), view.data());
}

}  // namespace view_names
