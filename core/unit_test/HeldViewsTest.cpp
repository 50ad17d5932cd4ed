// Views in the elements of other Views.
#include "Support.hpp"

namespace weft::test::held_views {

using Inner = View<int*>;

struct Patch {
  int number = 0;
  Inner cells;
};

template <class Memory>
void expect_releases() {
  const Inner inner("inner", 3);
  {
    const View<Inner*, Memory> views("views", 4);
    const View<Patch*, Memory> patches("patches", 4);
    for (int i = 1; i < 4; ++i) views(i) = patches(i).cells = inner;
    EXPECT_EQ(inner.use_count(), 7) << Memory::name();
  }
  EXPECT_EQ(inner.use_count(), 1) << Memory::name();
}

WEFT_DEFAULT_TEST(HeldViews, AreReleasedFromAnyMemoryThatTheHostReaches) {
  expect_releases<HostSpace>();
  expect_releases<SharedSpace>();
  expect_releases<SharedHostPinnedSpace>();
  if constexpr (!has_separate_memory<Space>) expect_releases<typename Space::memory_space>();
}

template <class Memory, class Space>
void expect_counts_when_read_back() {
  const Inner inner("inner", 3), other("other", 3);
  const View<Patch*, Space> device("device", 2);
  {
    const View<Patch*, Memory> host("host", 2);
    host(1) = {7, inner};
    deep_copy(device, host);
    const int owners = inner.use_count();
    EXPECT_EQ(owners, has_separate_memory<Space> ? 2 : 3);
    {
      const View<Patch*, Memory> second("second", 2);
      second(0).cells = second(1).cells = other;
      deep_copy(second, device);
      EXPECT_EQ(second(1).number, 7);
      EXPECT_EQ(second(1).cells.label(), "inner");
      EXPECT_EQ(inner.use_count(), owners + 1);
      EXPECT_EQ(other.use_count(), 1);
    }
    EXPECT_EQ(inner.use_count(), owners);
    deep_copy(host, device);
    EXPECT_EQ(inner.use_count(), owners);
  }
  EXPECT_EQ(inner.use_count(), has_separate_memory<Space> ? 1 : 2);
}

WEFT_TEST(HeldViews, AreCountedWhenReadBack) {
  expect_counts_when_read_back<HostSpace, Space>();
  expect_counts_when_read_back<SharedHostPinnedSpace, Space>();
}

WEFT_DEFAULT_TEST(HeldViews, AreOwnedByACopiedMirror) {
  const Inner inner("inner", 3);
  const View<Patch*> patches("patches", 2);
  const View<Inner*> views("views", 2);
  const auto host_patches = create_mirror_view(patches);
  const auto host_views = create_mirror_view(views);
  host_patches(0).cells = host_views(0) = inner;
  deep_copy(patches, host_patches);
  deep_copy(views, host_views);
  const int owners = inner.use_count();
  {
    const auto copied_patches = create_mirror_view_and_copy(HostSpace(), patches);
    const auto copied_views = create_mirror_view_and_copy(HostSpace(), views);
    EXPECT_EQ(inner.use_count(), owners + (impl::has_gpu ? 2 : 0));
    copied_patches(0).cells = copied_views(0) = inner;
  }
  EXPECT_EQ(inner.use_count(), owners);
}

WEFT_GPU_TEST(HeldViews, SurviveBeingReorderedOnTheDeviceOrFreedBehindIt) {
  if constexpr (has_separate_memory<Space>) {
    const View<Inner*, Space> device("device", 3);
    const auto host = create_mirror_view(device);
    for (int i = 0; i < 3; ++i) host(i) = Inner(std::string(1, static_cast<char>('a' + i)), 1);
    deep_copy(device, host);
    parallel_for(
        RangePolicy<Space>(0, 1), WEFT_LAMBDA(int) {
          const Inner first = device(0);  // NOLINT(performance-unnecessary-copy-initialization)
          device(0) = device(1);
          device(1) = first;
        });
    fence();
    host(2) = {};
    deep_copy(host, device);
    EXPECT_EQ(host(0).label() + host(1).label(), "ba");
    EXPECT_EQ(host(0).use_count() + host(1).use_count(), 2);
    EXPECT_EQ(host(2).use_count(), 0);
  }
}

struct WithItsOwnCells {
  View<int*, HostSpace> cells{"cells", 2};
};

WEFT_DEFAULT_TEST(HeldViews, AreMadeAnewForEachElementByRealloc) {
  View<WithItsOwnCells*, HostSpace> outer(view_alloc("outer", SequentialHostInit), 3);
  const auto other = outer;
  const auto old = outer(0).cells;
  realloc(view_alloc(SequentialHostInit), outer, 3);
  EXPECT_EQ(outer.data(), other.data());
  EXPECT_EQ(old.use_count(), 1);
  EXPECT_EQ(other(0).cells.use_count(), 1);
}

#ifdef WEFT_ENABLE_SIM
struct Marker {
  int* destroyed = nullptr;
  ~Marker() { atomic_inc(destroyed); }
};

struct LastKernel : Tool {
  int device = -1;
  std::uint64_t begin(const ActivityInfo& info) noexcept override {
    if (info.activity == Activity::parallel_for) device = info.instance.device;
    return 0;
  }
};

WEFT_PROCESS_TEST(Elements, AreDestroyedOnTheirOwnDevice) {
  const ScopeGuard guard(InitializationSettings().set_sim_devices(2));
  const Sim other = Sim::on_device(1);
  const View<int> destroyed(view_alloc("destroyed", other));
  View<Marker*> markers(view_alloc("markers", other), 300);
  parallel_for(RangePolicy(other, 0, 300), WEFT_LAMBDA(int i) { markers(i).destroyed = destroyed.data(); });
  LastKernel last;
  set_tool(&last);
  markers = {};
  set_tool(nullptr);
  EXPECT_EQ(last.device, 1);
  int count = 0;
  deep_copy(count, destroyed);
  EXPECT_EQ(count, 300);
}
#endif

}  // namespace weft::test::held_views
