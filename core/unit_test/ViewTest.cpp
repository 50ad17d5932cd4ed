#include "Support.hpp"

namespace weft::test {

#ifndef WEFT_ENABLE_BOUNDS_CHECK
static_assert(sizeof(View<double*>) == 3 * sizeof(void*), "a pointer, an extent and an ownership word");
static_assert(sizeof(View<double* [3]>) == 4 * sizeof(void*), "and one stride from rank 2 on");
#endif
static_assert(std::is_nothrow_copy_constructible_v<View<double**>>);
static_assert(View<int** [2][3]>::rank == 4 && View<int** [2][3]>::rank_dynamic() == 2);
static_assert(View<int** [2][3]>::static_extent(1) == 0 && View<int** [2][3]>::static_extent(3) == 3);
static_assert(std::is_same_v<View<int* [2][3]>::const_data_type, const int* [2][3]>);
static_assert(std::is_same_v<View<const int**>::non_const_data_type, int**>);

static_assert(std::is_convertible_v<View<int*>, View<const int*, MemoryUnmanaged>>);
static_assert(std::is_convertible_v<View<int*, LayoutLeft>, View<int*, LayoutRight>>);
static_assert(std::is_convertible_v<View<int*, SharedHostPinnedSpace>, View<int*, HostSpace>>);
static_assert(!std::is_convertible_v<View<const int*>, View<int*>>);
static_assert(!std::is_convertible_v<View<int*>, View<int**>>);
static_assert(!std::is_convertible_v<View<int* [2]>, View<int* [3]>>);
static_assert(!std::is_convertible_v<View<int**, LayoutLeft>, View<int**, LayoutRight>>);
static_assert(std::is_convertible_v<View<int*>, View<int*, HostSpace>> == !impl::has_gpu);

template <class AnyView>
std::vector<std::size_t> strides_of(const AnyView& view) {
  std::vector<std::size_t> strides(AnyView::rank + 1);
  view.stride(strides.data());
  return strides;
}

using Sizes = std::vector<std::size_t>;

WEFT_DEFAULT_TEST(View, LaysOutItsElements) {
  const View<int** [4], LayoutRight, HostSpace> right("right", 2, 3);
  EXPECT_EQ(strides_of(right), (Sizes{12, 4, 1, 24}));
  EXPECT_EQ(&right(1, 2, 3) - right.data(), 23);

  const View<int** [4], LayoutLeft, HostSpace> left("left", 2, 3, 4);
  EXPECT_EQ(strides_of(left), (Sizes{1, 2, 6, 24}));
  EXPECT_EQ(&left.access(1, 1, 2, 0, 0) - left.data(), 15);

  const View<int***, LayoutStride, HostSpace> strided("strided", LayoutStride(3, 1, 3, 5, 4, 20));
  EXPECT_EQ(strides_of(strided), (Sizes{1, 5, 20, 80}));
  EXPECT_EQ(&strided(2, 1, 3) - strided.data(), 67);
  EXPECT_FALSE(strided.span_is_contiguous());
  EXPECT_EQ(strided.size(), 36U);

  const int order[] = {1, 0, 2};
  const int extents[] = {2, 3, 4};
  EXPECT_TRUE(LayoutStride::order_dimensions(3, order, extents) == LayoutStride(2, 3, 3, 1, 4, 6));
  EXPECT_EQ((View<double* [3]>::required_allocation_size(5)), 120U);
}

template <class Layout, class Space>
void expect_padding(const Sizes& strides) {
  Layout layout(2, 3, 4);
  layout.stride = 8;
  View<int***, Layout, Space> view("padded", layout);
  EXPECT_EQ(strides_of(view), strides);
  EXPECT_EQ(strides_of(create_mirror(view)), strides);
  EXPECT_EQ(strides_of(decltype(view)(view.data(), view.layout())), strides);
  EXPECT_EQ(strides_of(decltype(view)(View<int***, LayoutStride, Space>(view))), strides);
  parallel_for(RangePolicy<Space>(0, 1), WEFT_LAMBDA(int) { subview(view, 1, ALL, ALL)(2, 3) = 9; });
  EXPECT_EQ(on_host(view).data()[strides[0] + 2 * strides[1] + 3 * strides[2]], 9);
  layout.dimension[1] = 5;
  resize(view, layout);
  EXPECT_EQ(view.stride(1), 8U);
  EXPECT_EQ(on_host(view)(1, 2, 3), 9);
  EXPECT_ERROR((View<int[2][5][4], Layout, Space>("fixed", layout)), "\"fixed\"", "padding");
}

WEFT_TEST(View, PadsTheContiguousExtent) {
  expect_padding<LayoutRight, Space>({24, 8, 1, 48});
  expect_padding<LayoutLeft, Space>({1, 8, 24, 96});
}

WEFT_DEFAULT_TEST(View, KeepsAGapAfterTheFirstIndexOfLayoutRight) {
  using Right = View<int***, LayoutRight, HostSpace>;
  const View<int****, LayoutRight, HostSpace> whole("whole", 2, 3, 4, 5);
  const Right part = subview(whole, ALL, 1, ALL, ALL);
  EXPECT_EQ(&Right(part.data(), part.layout())(1, 3, 4), &whole(1, 1, 3, 4));
  EXPECT_ERROR(Right(View<int***, LayoutStride, HostSpace>(whole.data(), LayoutStride(2, 4, 3, 8, 4, 1))), "(4, 8, 1)");
}

enum Corner : std::uint8_t { second = 1 };
static_assert(impl::IntegerIndex<Corner> && impl::IntegerIndex<std::integral_constant<int, 1>> &&
              impl::IntegerIndex<impl::AtomicReference<int>> && impl::IntegerIndex<bool>);
static_assert(!impl::IntegerIndex<float> && !impl::IntegerIndex<long double> && !impl::IntegerIndex<half_t> &&
              !impl::IntegerIndex<impl::AtomicReference<double>> && !impl::IntegerIndex<int*>);

template <class Layout, class Space>
void expect_rank_eight_indexing(const Sizes& strides) {
  const View<int***** [2][1][3], Layout, Space> view("view", 2, 3, 1, 2, 2);
  EXPECT_EQ(strides_of(view), strides);
  parallel_for(RangePolicy<Space>(0, 1), WEFT_LAMBDA(int) { view(1, 2, 0, 0, 1, 1, 0, 1) = 9; });
  const auto host = on_host(view);
  EXPECT_EQ(host.data()[strides[0] + 2 * strides[1] + strides[4] + strides[5] + strides[7]], 9);
  EXPECT_EQ(std::count(host.data(), host.data() + 144, 0), 143);
}

WEFT_TEST(View, IndexesRankEightInAKernel) {
  expect_rank_eight_indexing<LayoutLeft, Space>({1, 2, 6, 6, 12, 24, 48, 48, 144});
  expect_rank_eight_indexing<LayoutRight, Space>({72, 24, 24, 12, 6, 3, 3, 1, 144});
}

WEFT_TEST(View, StartsAsZerosEvenInReusedMemory) {
  deep_copy(View<int*, Space>("dirty", 5000), 7);
  EXPECT_EQ(to_vector(View<int*, Space>("clean", 5000)), std::vector<int>(5000));
  deep_copy(View<int*, Space>("dirty", 5000), 7);
  EXPECT_EQ(to_vector(View<int*, Space>(view_alloc(Space(), "clean"), 5000)), std::vector<int>(5000));
}

WEFT_TEST(View, CountsItsOwners) {
  View<int*, Space> view("counted", 4);
  {
    const View<const int*, Space> copy = view;
    const View<int*, Space, MemoryUnmanaged> unmanaged = view;
    EXPECT_EQ(view.use_count(), 2);
    EXPECT_EQ(copy.label(), "counted");
    EXPECT_EQ(unmanaged.use_count(), 0);
    EXPECT_TRUE(copy == view);
  }
  auto& same = view;
  view = same;
  view = std::move(same);
  EXPECT_EQ(view.use_count(), 1);

  int inside = 0;
  parallel_reduce(
      RangePolicy<Space>(0, 300),
      WEFT_LAMBDA(int, int& most) {
        const auto part = subview(view, make_pair(0, 2));
        most = most < part.use_count() ? part.use_count() : most;
      },
      Max<int>(inside));
  EXPECT_LE(inside, 2) << "the lambda's own copy is counted, but none in the kernel";
  EXPECT_EQ(view.use_count(), 1);

  const auto other = view;
  view.assign_data(other.data() + 1);
  EXPECT_EQ(other.use_count(), 1);
  EXPECT_TRUE(view != other);
}

struct ThrowsWhenCopied {
  ThrowsWhenCopied() = default;
  ThrowsWhenCopied(const ThrowsWhenCopied& /*other*/) { throw Error("no copy"); }
};

WEFT_HOST_TEST(View, KeepsItsCountWhenCopyingAFunctorThrows) {
  struct Body {
    View<int*, Space> view;
    ThrowsWhenCopied trap;
    void operator()(int /*i*/) const {}
  };
  const Body body{View<int*, Space>("view", 1), {}};
  EXPECT_ERROR(parallel_for(RangePolicy<Space>(0, 9), body), "no copy");
  const auto copy = body.view;
  EXPECT_EQ(copy.use_count(), 2);
}

WEFT_TEST(View, WithAZeroExtentIsEmptyButKeepsTheOthers) {
  const View<int***, Space> view("empty", 3, 0, 5);
  EXPECT_EQ((Sizes{view.size(), view.span(), view.extent(0), view.extent(2)}), (Sizes{0, 0, 3, 5}));
  deep_copy(view, 1);
  deep_copy(create_mirror(view), view);

  const View<int* [3], Space> unallocated;
  EXPECT_EQ((Sizes{unallocated.size(), unallocated.extent(1), View<int, Space>().size()}), (Sizes{0, 3, 0}));
  EXPECT_FALSE(unallocated.is_allocated());
}

#ifndef WEFT_ENABLE_BOUNDS_CHECK
WEFT_TEST(View, MayBeMadeOverABackwardRangeThatAKernelSkips) {
  const View<int*, Space> values("values", 8);
  deep_copy(values, 1);
  int sum = 0;
  parallel_reduce(
      RangePolicy<Space>(0, 4),
      WEFT_LAMBDA(int row, int& partial) {
        const int length = 4 - 3 * row;
        const View<int*, Space> part(values.data() + row, length);
        for (int k = 0; k < length; ++k) partial += part(k);
      },
      sum);
  EXPECT_EQ(sum, 5);
  EXPECT_ERROR((View<int*, Space>(values.data(), std::stoi("-2"))), "negative");
}
#endif

WEFT_TEST(View, RejectsBadExtentsByName) {
  EXPECT_ERROR((View<int**, Space>("minus", 4, std::stoi("-3"))), "\"minus\"", "(4, -3)", "negative");
  EXPECT_ERROR((View<int*, Space>("one", std::stoi("-1"))), "\"one\"", "-1");
  EXPECT_ERROR((View<int**, Space>("few", 4)), "\"few\"", "(4)", "needs 2");
  EXPECT_ERROR((View<int*, Space>("many", 4, 5)), "\"many\"", "(4, 5)", "rank 1");
  EXPECT_ERROR((View<int* [3], Space>("fixed", 4, 5)), "\"fixed\"", "fixes extent 1 at 3");
  EXPECT_ERROR((View<int**, Space>("huge", 1LL << 40, 1LL << 40)), "\"huge\"", "overflows");
  EXPECT_ERROR((View<double*, Space>("bytes", 1LL << 61)), "\"bytes\"", "overflows");
  EXPECT_ERROR((View<int*, Space>("layout", typename Space::array_layout(std::stoi("-1")))), "\"layout\"", "-1");
  int element = 0;
  EXPECT_ERROR((View<int**, Space>(&element, 1)), "(unlabelled)", "needs 2");
}

WEFT_DEFAULT_TEST(View, TellsPointersFromLabels) {
  EXPECT_FALSE(View<double*>(nullptr, 0).is_allocated());
  std::string text = "text";
  EXPECT_EQ((View<const char*, HostSpace>(text.data(), 4).data()), text.data());
  EXPECT_EQ((View<char*, HostSpace>(text.data(), 4).data()), text.data());
  EXPECT_EQ((View<char*, HostSpace>(text.c_str(), 4).label()), "text");
  EXPECT_TRUE((View<int* [2], LayoutLeft>("layout", LayoutLeft(3)).layout() == LayoutLeft(3, 2)));
}

WEFT_TEST(View, ReportsOutOfMemoryAndGoesOn) {
  EXPECT_THROW((View<char*, Space>("petabyte", 1LL << 50)), OutOfMemory);
  EXPECT_ERROR((View<char*, Space>("petabyte", 1LL << 50)), "\"petabyte\"", "1125899906842624 bytes");
  EXPECT_EQ(to_vector(View<int*, Space>("small", 2)), std::vector<int>(2));
}

WEFT_DEFAULT_TEST(View, ConvertsOnlyWhatTheTargetTypeCanExpress) {
  using Right = View<int**, LayoutRight, HostSpace>;
  using Strided = View<int**, LayoutStride, HostSpace>;
  const Right matrix("matrix", 4, 6);
  const Strided strided = matrix;
  EXPECT_EQ(&Right(strided)(3, 5), &matrix(3, 5));
  EXPECT_EQ(&(View<int[4][6], LayoutRight, HostSpace>(matrix))(3, 5), &matrix(3, 5));
  EXPECT_FALSE((View<int* [6], LayoutRight, HostSpace>(Right())).is_allocated());

  EXPECT_ERROR((View<int**, LayoutLeft, HostSpace>(strided)), "\"matrix\"", "strides (6, 1)");
  EXPECT_ERROR((View<int*, HostSpace>(subview(matrix, ALL, 2))), "\"matrix\"", "strides (6)");
  EXPECT_ERROR((View<int* [5], LayoutRight, HostSpace>(matrix)), "(4, 6)", "(4, 5)");
  EXPECT_ERROR((View<int[4][2], LayoutRight, HostSpace>(subview(matrix, ALL, make_pair(0, 2)))), "strides (2, 1)");
  EXPECT_FALSE(is_assignable(View<int* [5], LayoutRight, HostSpace>(), matrix));
  EXPECT_TRUE(is_assignable(Right(), strided));
  EXPECT_EQ(matrix.use_count(), 2);
}

WEFT_TEST(View, ReachesPastFourBillionElementsWithIntIndices) {
  constexpr int rows = 65537;
  constexpr int columns = 65539;
  const View<char**, LayoutRight, Space> view(view_alloc("large", WithoutInitializing), rows, columns);
  EXPECT_EQ(view.size(), 4'295'229'443U);

  const auto corners = subview(view, ALL, make_pair(columns - 2, columns));
  const auto last_rows = subview(corners, make_pair(rows - 3, rows), ALL);
  deep_copy(last_rows, 5);
  parallel_for(RangePolicy<Space>(rows - 1, rows), WEFT_LAMBDA(int row) { view(row, columns - 1) += 1; });
  EXPECT_EQ(to_vector(View<char*, Space>(view.data() + view.size() - 2, 2)), (std::vector<char>{5, 6}));

  const View<char*, LayoutStride, Space> far_apart(view.data(), LayoutStride(2, view.size() - 1));
  deep_copy(far_apart, to_view<Space>(std::vector<char>{1, 2}));
  EXPECT_EQ(to_vector(subview(last_rows, 2, ALL)), (std::vector<char>{5, 2}));
}

struct Tracked {
  int value;
  int* destroyed = nullptr;
  WEFT_FUNCTION Tracked() : value(42) {}
  WEFT_FUNCTION ~Tracked() {
    if (destroyed != nullptr) *destroyed += 1;
  }
};

WEFT_TEST(View, ConstructsAndDestroysItsElements) {
  const View<int*, Space> destroyed("destroyed", 300);
  {
    const View<Tracked*, Space> view("tracked", 300);
    parallel_for(
        RangePolicy<Space>(0, 300), WEFT_LAMBDA(int i) {
          destroyed(i) = view(i).value;
          view(i).destroyed = &destroyed(i);
        });
  }
  EXPECT_EQ(to_vector(destroyed), std::vector<int>(300, 43));
}

WEFT_TEST(View, RawMemoryGrowsWithItsContents) {
  using Memory = typename Space::memory_space;
  auto* data = static_cast<int*>(allocate<Memory>("raw", 3 * sizeof(int)));
  deep_copy(View<int*, Memory>(data, 3), 8);
  EXPECT_THROW(reallocate<Memory>(data, 1LL << 50), OutOfMemory);
  data = static_cast<int*>(reallocate<Memory>(data, 9000 * sizeof(int)));
  EXPECT_EQ(to_vector(View<int*, Memory>(data, 3)), std::vector<int>(3, 8));

  EXPECT_ERROR(deallocate<Memory>(data + 1), "not allocated by Weft");
  if constexpr (impl::has_gpu) {
    EXPECT_ERROR(deallocate<SharedSpace>(data), "\"raw\"", "was allocated in");
  }
  deallocate<Memory>(data);
  EXPECT_ERROR(deallocate<Memory>(data), "already freed");
  deallocate<Memory>(nullptr);
}

}  // namespace weft::test
