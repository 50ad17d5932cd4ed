// What libraries that stand on Kokkos use of its Views beyond the manual.
#include <Kokkos_Core.hpp>
#include <mdspan/mdspan.hpp>

#include "Support.hpp"

namespace view_internals {

// Column by column, with `Gap` unused elements after each.
template <int Gap>
struct Gapped {
  using array_layout = Gapped;
  static constexpr bool is_extent_constructible = true;
  std::size_t dimension[Kokkos::ARRAY_LAYOUT_MAX_RANK];

  template <class... Sizes>
  KOKKOS_FUNCTION explicit constexpr Gapped(Sizes... sizes) : dimension{static_cast<std::size_t>(sizes)...} {}
};

}  // namespace view_internals

template <class Dimension, int Gap>
struct Kokkos::Impl::ViewOffset<Dimension, view_internals::Gapped<Gap>, void> {
  using array_layout = view_internals::Gapped<Gap>;
  using is_regular = std::true_type;
  Dimension m_dim;

  ViewOffset() = default;
  KOKKOS_FUNCTION ViewOffset(std::integral_constant<unsigned, 0>, const array_layout& given)
      : m_dim(given.dimension[0], given.dimension[1], 0, 0, 0, 0, 0, 0) {}

  KOKKOS_FUNCTION std::size_t operator()(std::size_t i, std::size_t j) const { return i + j * stride_1(); }
  KOKKOS_FUNCTION array_layout layout() const { return array_layout(m_dim.N0, m_dim.N1); }
  KOKKOS_FUNCTION std::size_t span() const { return m_dim.N1 * stride_1(); }
  KOKKOS_FUNCTION std::size_t stride(int d) const { return d == 0 ? 1 : d == 1 ? m_dim.N0 + Gap : 0; }
  WEFT_IMPL_NUMBERED_STRIDES
};

namespace view_internals {
using Kokkos::ALL, Kokkos::HostSpace, Kokkos::LayoutLeft, Kokkos::LayoutRight, Kokkos::LayoutStride, Kokkos::View;
using weft::test::tabulate, weft::test::to_vector;

template <class AnyView>
AnyView counting(const AnyView& view) {
  const View<int*, typename AnyView::device_type> flat(view.data(), view.span());
  Kokkos::deep_copy(flat, weft::test::to_view<HostSpace>(tabulate(view.span(), [](int n) { return n; })));
  return view;
}

WEFT_TEST(ViewInternals, ViewOffsetDefinesALayout) {
  const View<int* [3], Gapped<1>, Space> view("gapped", 2);
  Kokkos::deep_copy(view, 5);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 3), KOKKOS_LAMBDA(int j) { view(1, j) += j + view.impl_map().reference(0, j); });
  EXPECT_EQ(to_vector(View<int*, Space>(view.data(), view.span())), (std::vector{5, 10, 0, 5, 11, 0, 5, 12, 0}));
  EXPECT_EQ(to_vector(Kokkos::subview(view, 1, ALL)), (std::vector{10, 11, 12}));
  EXPECT_EQ(weft::test::on_host(view)(1, 2), 12);
  EXPECT_EQ((View<const int**, Gapped<1>, Space>(view.impl_track(), view.impl_map()).stride(1)), 3U);
}

template <class AnyView>
void expect_map_agrees(const AnyView& view) {
  const auto map = view.impl_map();
  EXPECT_EQ(&map.reference(1, 2, 3), view.data() + view.stride(0) + 2 * view.stride(1) + 3 * view.stride(2));
  EXPECT_EQ(map.m_impl_offset(0, 1, 0), view.stride(1));
  EXPECT_EQ(map.dimension_2(), view.extent(2));
  EXPECT_EQ(map.stride_0(), view.stride(0));
  EXPECT_TRUE(AnyView(view.impl_track(), map) == view);
}

WEFT_DEFAULT_TEST(ViewInternals, MapFindsWhatTheViewFinds) {
  LayoutRight padded(2, 3, 5);
  padded.stride = 8;
  expect_map_agrees(View<int***, LayoutRight, HostSpace>("padded", padded));
  expect_map_agrees(View<int** [4], LayoutLeft, HostSpace>("left", 2, 3));
  expect_map_agrees(View<int***, LayoutStride, HostSpace>("strided", LayoutStride(2, 5, 3, 11, 4, 1)));

  const View<int*, Space> view("label", 1);
  const auto track = view.impl_track();
  EXPECT_EQ(track.use_count(), 2);
  EXPECT_EQ(track.template get_label<void>(), "label");
  EXPECT_FALSE((View<int*, Space>(view.data(), 1).impl_track().has_record()));
}

WEFT_TEST(ViewInternals, AChangedStrideMakesASlice) {
  const auto whole = counting(View<int****, LayoutRight, Space>("whole", 2, 3, 2, 2));
  const View<int*, Space> got("got", 8);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 8), KOKKOS_LAMBDA(int n) {
        using Part = View<int***, LayoutRight, Space>;
        auto map = Part(whole.data() + whole.impl_map().m_impl_offset(0, 1, 0, 0), 2, 2, 2).impl_map();
        map.m_impl_offset.m_stride = whole.impl_map().stride_0();
        got(n) = Part(whole.impl_track(), map)(n / 4, n / 2 % 2, n % 2);
      });
  EXPECT_EQ(to_vector(got), (std::vector{4, 5, 6, 7, 16, 17, 18, 19}));
}

WEFT_DEFAULT_TEST(ViewInternals, DimensionsAndSlicesAreDescribed) {
  using Dimension = View<int** [7]>::traits::dimension;
  static_assert(Dimension::rank == 3 && Dimension::rank_dynamic == 2 && Dimension::N2 == 7 && Dimension::N3 == 1);
  static_assert(sizeof(Dimension) == 2 * sizeof(std::size_t));
  const Kokkos::Impl::SubviewExtents<3, 2> part(Dimension(4, 5, 0, 0, 0, 0, 0, 0), Kokkos::make_pair(1, 3), 4, ALL);
  const auto three = [](const auto& at) { return tabulate(3, [&](int d) { return static_cast<int>(at(d)); }); };
  EXPECT_EQ(three([&](int d) { return part.domain_offset(d); }), (std::vector{1, 4, 0}));
  EXPECT_EQ(three([&](int d) { return part.range_extent(d); }), (std::vector{2, 7, 0}));
  EXPECT_EQ(part.range_index(1), 2U);
}

WEFT_TEST(ViewInternals, SubviewTakesMemoryTraits) {
  const View<int*, Space> whole("whole", 4);
  const auto part = Kokkos::subview<Kokkos::MemoryTraits<Kokkos::Atomic>>(whole, Kokkos::make_pair(1, 3));
  static_assert(decltype(part)::memory_traits::is_atomic);
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 601), KOKKOS_LAMBDA(int i) { part(i % 2) += 1; });
  EXPECT_EQ(to_vector(whole), (std::vector{0, 301, 300, 0}));
}

WEFT_TEST(ViewInternals, DeepCopyCopiesBytes) {
  using Memory = typename Space::memory_space;
  const int given[] = {3, 4, 5};
  const View<int*, Space> view("view", 4);
  Kokkos::Impl::DeepCopy<Memory, HostSpace>(view.data(), given, sizeof given);
  Kokkos::Impl::DeepCopy<Memory, Memory, Space>(Space(), view.data() + 3, view.data(), sizeof(int));
  EXPECT_EQ(to_vector(view), (std::vector{3, 4, 5, 3}));
}

WEFT_TEST(ViewInternals, TakesTheArgumentsOfAnMdspan) {
  using Sizes = Kokkos::extents<int, Kokkos::dynamic_extent, 3>;
  using Styled =
      View<int, Sizes, Kokkos::layout_right, Kokkos::Experimental::Accessor<int, typename Space::memory_space>>;
  static_assert(std::is_same_v<typename Styled::extents_type, Sizes> &&
                std::is_same_v<typename Styled::index_type, int>);
  static_assert(std::is_same_v<typename Styled::layout_type, Kokkos::layout_right>);
  const auto view = counting(Styled("styled", 2));
  EXPECT_EQ(view.extents(), Sizes(2));
  EXPECT_EQ(view.mapping()(1, 1), 4);
  const View<int**, LayoutRight, Space> plain = view;
  EXPECT_EQ(Styled(plain).data_handle(), view.data());
  EXPECT_EQ(to_vector(Kokkos::subview(view, 1, ALL)), (std::vector{3, 4, 5}));
  EXPECT_EQ(weft::test::on_host(view)(1, 2), 5);
  static_assert(View<const float, Kokkos::dextents<int, 2>>::rank == 2);
}

WEFT_DEFAULT_TEST(ViewInternals, CommonPropertiesAreAnOption) {
  const auto common = Kokkos::common_view_alloc_prop(View<const float*>(), View<double**>());
  using T = typename decltype(common)::value_type;
  static_assert(std::is_same_v<T, double>);
  const View<T*, Space> view(Kokkos::view_alloc("common", common), 2);
  EXPECT_EQ(to_vector(view), std::vector(2, 0.0));
  EXPECT_EQ(Kokkos::rank(view), 1U);
}

using Fixed = View<int* [3], LayoutLeft, Kokkos::Serial>;
using Open = View<const int**, LayoutLeft, HostSpace, Kokkos::Experimental::EmptyViewHooks>;
static_assert(Kokkos::Impl::ViewMapping<Open::traits, Fixed::traits, void>::is_assignable);
static_assert(!Kokkos::Impl::ViewMapping<Fixed::traits, Open::traits, void>::is_assignable);
static_assert(Kokkos::Impl::ViewMapping<void, Fixed::traits, int, Kokkos::Impl::ALL_t>::type::rank == 1);
static_assert(Kokkos::is_always_assignable_v<Open, Fixed> && !Kokkos::is_always_assignable_v<Fixed::const_type, Open>);
static_assert(Kokkos::Impl::MemorySpaceAccess<HostSpace, HostSpace>::assignable);

static_assert(std::is_same_v<Fixed::host_mirror_space, HostSpace>);
static_assert(std::is_same_v<Kokkos::Impl::HostMirror<Kokkos::Serial>::Space, Kokkos::Serial>);
static_assert(std::is_same_v<decltype(create_mirror(Fixed())), decltype(create_mirror_view(Fixed()))>);
static_assert(
    std::is_same_v<decltype(create_mirror(Kokkos::Serial(), Fixed())), View<int* [3], LayoutLeft, HostSpace>>);
static_assert(
    std::is_same_v<Kokkos::Impl::MirrorViewType<HostSpace, int*, HostSpace>::view_type, View<int*, HostSpace>>);
static_assert(std::is_same_v<decltype(Fixed().to_mdspan()), Fixed::mdspan_type>);
static_assert(std::is_same_v<Fixed::mapping_type, Fixed::mdspan_type::mapping_type>);

struct Constrained {
  // clang-format off
  MDSPAN_TEMPLATE_REQUIRES(class A, class B = std::pair<int, int>, class C = void, (!std::is_same_v<A, char>))
  MDSPAN_CONDITIONAL_EXPLICIT((sizeof(A) > 4)) Constrained(A /*value*/) {}
  // clang-format on
};
static_assert(std::is_convertible_v<int, Constrained> && !std::is_constructible_v<Constrained, char>);
static_assert(std::is_constructible_v<Constrained, double> && !std::is_convertible_v<double, Constrained>);

}  // namespace view_internals
