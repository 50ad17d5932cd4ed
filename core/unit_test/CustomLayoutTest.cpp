#include <weft/View/Mdspan.hpp>

#include "Support.hpp"

namespace weft::test::custom_layouts {

// Square tiles, one after the other. It has no strides, and gaps unless the tiles fit exactly.
struct Tiled : LayoutBase<Tiled> {
  using LayoutBase::LayoutBase;
  std::size_t side = 4;

  struct mapping {
    std::size_t side = 1, down = 0, across = 0;

    mapping() = default;
    WEFT_FUNCTION explicit mapping(const Tiled& tiled)
        : side(tiled.side),
          down((tiled.dimension[0] + side - 1) / side),
          across((tiled.dimension[1] + side - 1) / side) {}

    WEFT_FUNCTION std::size_t operator()(std::size_t i, std::size_t j) const {
      return ((i / side * across + j / side) * side + i % side) * side + j % side;
    }
    WEFT_FUNCTION std::size_t span() const { return down * across * side * side; }
    WEFT_FUNCTION Tiled layout() const {
      Tiled result;
      result.side = side;
      return result;
    }
  };
};

// Rows that start 16 elements apart.
struct Spaced : LayoutBase<Spaced> {
  using LayoutBase::LayoutBase;

  struct mapping {
    std::size_t rows = 0;

    mapping() = default;
    WEFT_FUNCTION explicit mapping(const Spaced& spaced) : rows(spaced.dimension[0]) {}

    WEFT_FUNCTION std::size_t operator()(std::size_t i, std::size_t j) const { return 16 * i + j; }
    WEFT_FUNCTION std::size_t span() const { return 16 * rows; }
    WEFT_FUNCTION std::size_t stride(int d) const { return d == 0 ? 16 : 1; }
  };
};

Tiled tiled(int rows, int columns, int side) {
  Tiled layout(rows, columns);
  layout.side = side;
  return layout;
}

template <class AnyView>
AnyView numbered(const AnyView& view) {
  using Box = MDRangePolicy<typename AnyView::execution_space, Rank<2>>;
  parallel_for(
      Box({0, 0}, {view.extent(0), view.extent(1)}), WEFT_LAMBDA(int i, int j) { view(i, j) = 100 * i + j + 1; });
  fence();
  return view;
}

// Read by a kernel, so that no copy under test has a part in it.
template <class AnyView>
std::vector<int> elements(const AnyView& view) {
  using Space = typename AnyView::execution_space;
  const int columns = view.extent_int(1);
  const View<int*, Space> flat("flat", view.size());
  parallel_for(
      RangePolicy<Space>(0, flat.size()),
      WEFT_LAMBDA(int n) { flat(n) = static_cast<int>(view(n / columns, n % columns)); });
  return to_vector(flat);
}

std::vector<int> numbers(int rows, int columns) {
  return tabulate(static_cast<std::size_t>(rows) * columns,
                  [&](int n) { return 100 * (n / columns) + n % columns + 1; });
}

template <class AnyView>
std::vector<int> memory_of(const AnyView& view) {
  return to_vector(View<int*, typename AnyView::device_type>(view.data(), view.span()));
}

WEFT_TEST(CustomLayout, PutsElementsWhereTheMappingSays) {
  const auto view = numbered(View<int**, Tiled, Space>("tiled", tiled(3, 3, 2)));
  EXPECT_EQ(view.size(), 9U);
  EXPECT_FALSE(view.span_is_contiguous());
  EXPECT_EQ(memory_of(view), (std::vector{1, 2, 101, 102, 3, 0, 103, 0, 201, 202, 0, 0, 203, 0, 0, 0}));
  EXPECT_EQ((View<int**, Tiled, Space>::required_allocation_size(5, 3)), 32 * sizeof(int));
  EXPECT_EQ((View<int**, Tiled, Space>().span()), 0U);
  EXPECT_ERROR((View<int**, Tiled, Space>("bad", 2, view.extent_int(0) - 6)), "\"bad\"", "negative");
}

WEFT_TEST(CustomLayout, ConvertsWithinItsLayout) {
  const auto fixed = numbered(View<int* [5], Tiled, Space>("fixed", tiled(3, 5, 2)));
  const View<const int**, Tiled, Space> open = fixed;
  EXPECT_EQ(open.layout().side, 2U);
  EXPECT_EQ(elements(open), numbers(3, 5));
  EXPECT_EQ(fixed.use_count(), 2);
  using Narrow = View<const int* [4], Tiled, Space>;
  EXPECT_FALSE(is_assignable(Narrow(), open));
  EXPECT_ERROR(Narrow{open}, "\"fixed\"", "(3, 5)");
  static_assert(!std::is_convertible_v<View<int**, Tiled, Space>, View<int**, LayoutStride, Space>>);
  static_assert(!std::is_convertible_v<View<int**, LayoutStride, Space>, View<int**, Spaced, Space>>);
}

WEFT_TEST(CustomLayout, WithStridesIsSlicedAndConverted) {
  const auto view = numbered(View<int**, Spaced, Space>("spaced", 4, 5));
  EXPECT_EQ(view.span(), 64U);
  EXPECT_EQ(to_vector(subview(view, pair(1, 4), 2)), (std::vector{103, 203, 303}));
  const View<int**, LayoutStride, Space> strided = view;
  EXPECT_EQ(strided.stride(0), 16U);
  EXPECT_EQ(elements(strided), numbers(4, 5));
  EXPECT_EQ(view.to_mdspan().stride(0), 16U);
}

WEFT_TEST(CustomLayout, IsTakenFromScratch) {
  using Tile = View<int**, Tiled, typename Space::scratch_memory_space>;
  using Policy = TeamPolicy<Space>;
  const View<int*, Space> got("got", 2);
  parallel_for(
      Policy(2, 1).set_scratch_size(0, PerTeam(Tile::shmem_size(2, 5))),
      WEFT_LAMBDA(const typename Policy::member_type& team) {
        const Tile tile(team.team_scratch(0), 2, 5);
        tile(1, 4) = team.league_rank() + 5;
        got(team.league_rank()) = tile.data()[20];
      });
  EXPECT_EQ(to_vector(got), (std::vector{5, 6}));
}

template <class To, class From>
void expect_copied(const To& to, const From& from) {
  deep_copy(to, numbered(from));
  EXPECT_EQ(elements(to), numbers(from.extent_int(0), from.extent_int(1)));
}

template <class ToSpace, class FromSpace>
void expect_every_copy(int rows, int columns) {
  using To = View<int**, Tiled, ToSpace>;
  const View<int**, Tiled, FromSpace> from("from", rows, columns);
  expect_copied(To("same", rows, columns), from);
  expect_copied(To("other tiles", tiled(rows, columns, 2)), from);
  expect_copied(View<double**, LayoutLeft, ToSpace>("left", rows, columns), from);
  expect_copied(To("tiled", rows, columns), View<short**, Spaced, FromSpace>("spaced", rows, columns));
}

WEFT_TEST(CustomLayout, IsCopiedBetweenAnyLayoutsAndSpaces) {
  for (const auto& [rows, columns] : {std::pair(8, 12), std::pair(67, 7), std::pair(0, 3)}) {
    expect_every_copy<Space, Space>(rows, columns);
    expect_every_copy<Space, HostSpace>(rows, columns);
    expect_every_copy<HostSpace, Space>(rows, columns);
  }
  EXPECT_ERROR(deep_copy(View<int**, Tiled, Space>("to", 2, 3), View<int**, Space>("from", 3, 2)), "(2, 3)", "(3, 2)");
}

WEFT_TEST(CustomLayout, IsCopiedOntoItsOwnMemory) {
  const auto view = numbered(View<int**, Tiled, Space>("tiled", 8, 8));
  const View<int**, LayoutRight, Space> rows(view.data(), 8, 8);
  deep_copy(rows, view);
  EXPECT_EQ(memory_of(view), numbers(8, 8));
}

WEFT_TEST(CustomLayout, FillsAndCopiesLeaveTheGaps) {
  const View<int*, Space> memory("memory", 16);
  deep_copy(memory, -1);
  const View<int**, Tiled, Space> view(memory.data(), tiled(3, 3, 2));
  deep_copy(view, 0);
  EXPECT_EQ(to_vector(memory), (std::vector{0, 0, 0, 0, 0, -1, 0, -1, 0, 0, -1, -1, 0, -1, -1, -1}));
  const auto mirror = create_mirror(view);
  deep_copy(mirror, 7);
  deep_copy(view, mirror);
  EXPECT_EQ(to_vector(memory), (std::vector{7, 7, 7, 7, 7, -1, 7, -1, 7, 7, -1, -1, 7, -1, -1, -1}));
  EXPECT_EQ(elements(create_mirror_view_and_copy(HostSpace(), view)), std::vector(9, 7));
}

template <class AnyView>
void expect_resized(AnyView view) {
  const int* const before = numbered(view).data();
  resize(view, view.layout());
  EXPECT_EQ(view.data(), before);
  resize(view, 6, 2);
  EXPECT_EQ(elements(view), (std::vector{1, 2, 101, 102, 201, 202, 301, 302, 401, 402, 0, 0}));
  realloc(view, 6, 2);
  EXPECT_EQ(elements(view), std::vector(12, 0));
}

WEFT_TEST(CustomLayout, IsResized) {
  expect_resized(View<int**, Tiled, Space>("tiled", tiled(5, 7, 2)));
  expect_resized(View<int**, Spaced, Space>("spaced", 5, 7));
  auto view = numbered(View<int**, Tiled, Space>("tiled", 5, 7));
  resize(view, tiled(5, 7, 3));
  EXPECT_EQ(view.span(), 54U);
  EXPECT_EQ(elements(view), numbers(5, 7));
}

}  // namespace weft::test::custom_layouts
