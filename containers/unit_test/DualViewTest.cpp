#include <random>
#include <weft/Containers/DualView.hpp>
#include <weft/Parallel/Graph.hpp>

#include "Support.hpp"

namespace weft::test {

template <class Dual>
void add_on_device(Dual& dual, int amount) {
  dual.sync_device();
  parallel_for(
      RangePolicy<typename Dual::execution_space>(0, dual.extent(0)), WEFT_LAMBDA(int i) {
        const Dual copy = dual;  // NOLINT(performance-unnecessary-copy-initialization)
        copy.view_device()(i) += amount;
      });
  dual.modify_device();
}

WEFT_TEST(DualView, FollowsAVectorThroughRandomSteps) {
  using Dual = DualView<int*, Space>;
  std::mt19937 random(1);
  Dual dual("dual", 5);
  std::vector<int> twin(5);
  for (int step = 0; step < 300; ++step) {
    const std::size_t first = random() % (twin.size() + 1);
    const std::size_t last = first + random() % (twin.size() - first + 1);
    Dual part(dual, make_pair(first, last));
    switch (random() % 6) {
      case 0:
        add_on_device(part, step);
        for (std::size_t i = first; i < last; ++i) twin[i] += step;
        break;
      case 1:
        part.template sync<typename Dual::host_mirror_space>(Space());
        part.sync_host();
        for (std::size_t i = first; i < last; ++i) twin[i] = part.h_view(i - first) = step;
        part.modify_host();
        break;
      case 2:
        twin.resize(random() % 70);
        resize(dual, twin.size());
        break;
      case 3: {
        Dual other("other", twin.size());
        deep_copy(other, dual);
        dual = other;
        break;
      }
      case 4:
        dual.sync_host();
        ASSERT_EQ(to_vector(dual.view_host()), twin);
        break;
      default: dual.template sync<Space>(); ASSERT_EQ(to_vector(dual.template view<Space>()), twin);
    }
  }
}

WEFT_TEST(DualView, SharesFlagsThatAreSetOnlyIfThereAreTwoBuffers) {
  DualView<int*, Space> dual("dual", 4);
  const DualView<const int*, Space> copy = dual;
  EXPECT_EQ(dual.h_view.data() != dual.d_view.data(), has_separate_memory<Space>);
  dual.h_view(3) = 7;
  dual.template modify<HostSpace>();
  EXPECT_EQ(copy.need_sync_device(), has_separate_memory<Space>);
  EXPECT_EQ(subview(dual, make_pair(0, 1)).template need_sync<Space>(), has_separate_memory<Space>);
  EXPECT_FALSE(copy.need_sync_host());

  // A copy keeps the old elements, so syncing the new ones must not clear its flags.
  dual.resize(Space(), 9);
  dual.sync_device(Space());
  EXPECT_EQ(copy.need_sync_device(), has_separate_memory<Space>);
  copy.sync_device();
  EXPECT_EQ(to_vector(copy.d_view), (std::vector{0, 0, 0, 7}));

  dual.modify_device();
  realloc(dual, 2);
  EXPECT_FALSE(dual.need_sync_host());
  EXPECT_EQ(to_vector(dual.d_view), (std::vector{0, 0}));
  EXPECT_EQ(dual.d_view.label(), "dual");
}

WEFT_GPU_TEST(DualView, ModifiedOnBothSidesIsAnErrorThatLosesNothing) {
  if (!has_separate_memory<Space>) GTEST_SKIP() << "there is only one side";
  DualView<int*, Space> dual("charges", 2);
  dual.h_view(1) = 5;
  dual.modify_host();
  EXPECT_ERROR(dual.modify_device(), "\"charges\"", "both sides");
  dual.sync_device();
  EXPECT_EQ(to_vector(dual.d_view)[1], 5);
  dual.modify_device();
  EXPECT_ERROR(dual.modify_host(), "\"charges\"", "sync_host");
  dual.clear_sync_state();
  dual.modify_host();
  EXPECT_TRUE(dual.need_sync_device());
}

WEFT_DEFAULT_TEST(DualView, SyncOfOneStridedSliceBringsTheOthers) {
  DualView<int* [3], LayoutRight, Space> dual("dual", 2);
  auto left = subview(dual, ALL, 0);
  auto right = subview(dual, ALL, 2);
  left.h_view(1) = 4;
  left.modify_host();
  right.h_view(0) = 6;
  right.modify_host();
  left.sync_device();
  EXPECT_FALSE(dual.need_sync_device());
  EXPECT_EQ(on_host(dual.d_view)(1, 0), 4);
  EXPECT_EQ(on_host(dual.d_view)(0, 2), 6);
}

WEFT_GPU_TEST(DualView, InSharedMemoryWaitsForTheDevice) {
  DualView<int*, SharedSpace> dual("dual", 3000);
  dual.modify_host();
  EXPECT_FALSE(dual.need_sync_device());
  add_on_device(dual, 2);
  EXPECT_TRUE(dual.need_sync_host());
  dual.sync_host();
  EXPECT_EQ(dual.h_view(2999), 2);
  add_on_device(dual, 3);
  dual.sync_host(DefaultHostExecutionSpace());
  EXPECT_EQ(dual.h_view(2999), 5);
  dual.resize(4000);
  EXPECT_EQ(dual.h_view.data(), dual.d_view.data());
}

WEFT_DEFAULT_TEST(DualView, OfViewsOwnsThemOnTheHost) {
  const View<int*> inner("inner", 3);
  {
    DualView<View<int*>*> dual(view_alloc("outer", SequentialHostInit), 1);
    dual.h_view(0) = inner;
    dual.modify_host();
    dual.resize(view_alloc(SequentialHostInit), 4);
    dual.sync_device();
    parallel_for(1, WEFT_LAMBDA(int) { dual.d_view(0)(2) = 8; });
    EXPECT_EQ(to_vector(inner)[2], 8);
  }
  EXPECT_EQ(inner.use_count(), 1);
}

WEFT_DEFAULT_TEST(DualView, RefusesBadSizes) {
  DualView<int*, Space> dual("dual", 3);
  dual.h_view(2) = 1;
  EXPECT_ERROR(dual.resize(std::size_t(-2)), "\"dual\"", "-2");
  EXPECT_ERROR(dual.realloc(std::size_t(-2)), "\"dual\"", "-2");
  EXPECT_EQ(dual.h_view(2), 1);
  const typename DualView<int*, Space>::t_host longer("longer", 4);
  EXPECT_ERROR((DualView<int*, Space>(dual.d_view, longer)), "\"longer\"", "(3)", "(4)");

  DualView<int*, Space> empty;
  empty.modify_host();
  empty.sync_device();
  empty.resize(2);
  EXPECT_TRUE(empty.is_allocated());
}

WEFT_GPU_TEST(DualView, CannotBeSyncedByAGraph) {
  DualView<int*, Space> dual("dual", 1);
  EXPECT_ERROR(record_graph(Space(), [&] { dual.sync_device(Space()); }), "the sync of a DualView", "recorded");
}

WEFT_TEST(DualView, ReallocToTheSameExtentsResetsWhatCopiesShare) {
  DualView<int*, Space> dual("dual", 4);
  DualView<int*, Space> copy = dual;
  add_on_device(dual, 3);
  realloc(dual, 4);
  EXPECT_TRUE(dual.h_view == copy.h_view && dual.d_view == copy.d_view);
  EXPECT_FALSE(copy.need_sync_host());
  EXPECT_EQ(to_vector(copy.d_view), std::vector(4, 0));
  add_on_device(dual, 5);

  auto slice = subview(copy, make_pair(0, 2));
  realloc(slice, 2);
  copy.sync_host();
  EXPECT_EQ(to_vector(copy.h_view), (std::vector{0, 0, 5, 5}));
  EXPECT_EQ(to_vector(copy.d_view), (std::vector{0, 0, 5, 5}));
}

}  // namespace weft::test
