// Compiled with bounds checking.
#include <weft/View/Mdspan.hpp>

#include "Support.hpp"

namespace weft::test {

WEFT_DEFAULT_TEST(Bounds, AnErrorGivesTheLabelIndicesAndExtents) {
  const View<int* [3], HostSpace> view("grid", 4);
  view(3, 2) = view.access(0, 0, 0);
  EXPECT_ERROR(view(4, 0), "\"grid\"", "(4, 0)", "(4, 3)");
  EXPECT_ERROR(view(0, -1), "(0, -1)");
  EXPECT_ERROR(view.access(0, 0, 1), "(0, 0, 1)");
  EXPECT_ERROR(subview(view, 1, ALL)(3), "\"grid\"", "at (3)");
  EXPECT_ERROR(subview(view, make_pair(2, 5), 0), "\"grid\"", "[2, 5) of dimension 0");
  EXPECT_ERROR(subview(view, 0, make_pair(2, 1)), "[2, 1) of dimension 1");
  EXPECT_EQ(subview(view, make_pair(4, 4), ALL).size(), 0U);
}

WEFT_DEFAULT_TEST(Bounds, EmptyAndUnmanagedViewsAreChecked) {
  const View<int*, HostSpace> empty("empty", 0);
  EXPECT_ERROR(empty(0), "\"empty\"", "extents (0)");
  EXPECT_ERROR((View<int*, HostSpace, MemoryUnmanaged>(empty)(0)), "\"empty\"");
  EXPECT_ERROR((View<int, HostSpace>()()), "(unlabelled)");
  int elements[2] = {};
  EXPECT_ERROR((View<int*, HostSpace>(elements, 2)[2]), "(unlabelled)", "at (2)", "extents (2)");
}

TEST(Bounds, MdspansAreChecked) {
  int elements[6] = {};
  const mdspan<int, dims<2, short>> matrix(elements, 2, 3);
  EXPECT_ERROR(matrix(0, -1), "at (0, -1)", "extents (2, 3)");
  EXPECT_ERROR(matrix(65536, 0), "at (65536, 0)");
  EXPECT_ERROR(submdspan(matrix, 2, full_extent), "[2, 3)", "dimension 0, whose extent is 2");
  EXPECT_ERROR(submdspan(matrix, 0, pair(2, 1)), "[2, 1)", "dimension 1");
  EXPECT_ERROR(submdspan(matrix, 0, strided_slice{0, 2, 0}), "steps of 0");
  EXPECT_TRUE(submdspan(matrix, pair(2, 2), full_extent).empty());
}

template <class Space>
void overrun() {
  const View<int*, Space> view("short", 100);
  parallel_for(RangePolicy<Space>(0, 101), WEFT_LAMBDA(int i) { view(i) = 1; });
}

WEFT_HOST_TEST(Bounds, AnErrorLeavesAHostKernel) {
  EXPECT_ERROR(overrun<Space>(), "\"short\"", "at (100)", "extents (100)");
}

#ifdef WEFT_ENABLE_SIM
WEFT_PROCESS_TEST(Bounds, AnErrorOnSimIsAFaultThatNamesTheView) {
  initialize();
  overrun<Sim>();
  EXPECT_ERROR(fence(), "a kernel faulted", "\"short\"", "at (100)", "extents (100)");
}
#elif defined(__CUDACC__)
WEFT_PROCESS_TEST(Bounds, AnErrorOnCudaIsAFault) {
  initialize();
  EXPECT_ERROR((overrun<DefaultExecutionSpace>(), fence()), "a kernel faulted");
}
#elif defined(WEFT_ENABLE_HIP)
// ROCm ends the process on a trap, so this is only compiled.
template void overrun<HIP>();
#endif

}  // namespace weft::test
