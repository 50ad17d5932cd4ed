// The containers' lesser-used names.
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_DynamicView.hpp>
#include <Kokkos_Functional.hpp>
#include <Kokkos_OffsetView.hpp>
#include <Kokkos_Random.hpp>
#include <Kokkos_SIMD.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_UnorderedMap.hpp>
#include <sorting/Kokkos_SortPublicAPI.hpp>
#include <std_algorithms/Kokkos_Reverse.hpp>

#include "Support.hpp"

WEFT_DEFAULT_TEST(ContainerNames, ComparatorsOrderASort) {
  const auto keys = weft::test::to_view<Space>(std::vector{2, 3, 1});
  Kokkos::sort(keys, Kokkos::greater<int>());
  EXPECT_EQ(weft::test::to_vector(keys), (std::vector{3, 2, 1}));
  Kokkos::Experimental::reverse(Space(), keys);
  EXPECT_EQ(weft::test::to_vector(keys), (std::vector{1, 2, 3}));
  EXPECT_TRUE(Kokkos::less_equal<int>()(1, 1) && !Kokkos::less<int>()(1, 1) && Kokkos::pod_not_equal_to<int>()(1, 2));
}

WEFT_DEFAULT_TEST(ContainerNames, ArrayProxiesWriteThrough) {
  constexpr std::size_t unsized = ~std::size_t{0};
  std::vector numbers{0, 1, 2, 3, 4, 5};
  Kokkos::Array<int, unsized, Kokkos::Array<>::strided> odd(&numbers[1], 3, 2);
  odd = Kokkos::Array<int, 2>{7, 8};
  Kokkos::Array<int, unsized, Kokkos::Array<>::contiguous> first(numbers.data(), 1);
  first = odd;
  EXPECT_EQ(numbers, (std::vector{7, 7, 2, 8, 4, 5}));
}

template <class Source>
constexpr bool mirrors_as_named =
    std::is_same_v<decltype(Kokkos::create_mirror(Source())), typename Source::host_mirror_type> &&
    std::is_same_v<decltype(Kokkos::create_mirror_view(Kokkos::WithoutInitializing, Source())),
                   typename Source::host_mirror_type>;

WEFT_DEFAULT_TEST(ContainerNames, DynRankViewTakesALowerRank) {
  using Any = Kokkos::DynRankView<int>;
  static_assert(mirrors_as_named<Any> && mirrors_as_named<Kokkos::DynRankView<int, Kokkos::HostSpace>>);
  static_assert(mirrors_as_named<Kokkos::Experimental::DynamicView<int*>>);
  const Kokkos::View<int**> column("column", 3, 1);
  Kokkos::deep_copy(column, 4);
  const Any line(column, 1);
  EXPECT_EQ(line.rank(), 1U);
  EXPECT_EQ(line.ConstDownCast().data(), column.data());
  EXPECT_ERROR(Any(column, 0), "\"column\"", "from 1 to 2");
  EXPECT_ERROR(Any(column, 3), "given 3");

  const Kokkos::Subdynrankview<Any, int> element = Kokkos::subview(line, 2);
  int value = 0;
  Kokkos::deep_copy(Space(), value, element);
  Space().fence();
  EXPECT_EQ(value, 4);
}

WEFT_DEFAULT_TEST(ContainerNames, OffsetViewAnswersAsItsView) {
  using Line = Kokkos::Experimental::OffsetView<int*, Kokkos::HostSpace>;
  static_assert(mirrors_as_named<Line> && mirrors_as_named<Kokkos::Experimental::OffsetView<int**>>);
  Line line("line", Kokkos::Experimental::IndexRange<int>{-1, 1}, KOKKOS_INVALID_INDEX_RANGE);
  int numbers[] = {5, 6, 7};
  line.assign_data(numbers);
  EXPECT_EQ(line(-1) + line.to_mdspan()[2], 12);
  EXPECT_EQ(line.begin(Kokkos::Experimental::rank(line)), KOKKOS_INVALID_OFFSET);
  EXPECT_EQ(Line::required_allocation_size(line.mapping().extents().extent(0)), sizeof numbers);
  EXPECT_EQ(Kokkos::Experimental::OffsetView<int[4]>("fixed").end(0), 4);
}

WEFT_DEFAULT_TEST(ContainerNames, MapsBitsAndHashes) {
  using Map = Kokkos::UnorderedMap<int, int, Kokkos::HostSpace>;
  static_assert(Map::modifiable_map_type::is_modifiable_map && Map::const_map_type::is_const_map &&
                !Map::has_const_key);
  Map map(4);
  Kokkos::UnorderedMapInsertResult result;
  result.set_existing(map.insert(1, 2, Map::default_op_type()).index(), true);
  EXPECT_TRUE(result.existing() && result.freed_existing() && result.index() == map.find(1));
  EXPECT_TRUE(map.rehash(500, false) && map.exists(1));

  const Kokkos::pod_hash<double> hash;
  EXPECT_TRUE(hash(0.0, 1) == hash(-0.0, 1) && hash(0.0, 1) != hash(0.0, 2));

  const Kokkos::Bitset<Space> all(40);
  all.set();
  Kokkos::ConstBitset<Space> copy = Kokkos::Bitset<Space>(40);
  Kokkos::deep_copy(copy, all);
  EXPECT_EQ(copy.count(), 40U);

  using Pool = Kokkos::Random_XorShift1024_Pool<Space>;
  static_assert(std::is_same_v<typename Pool::generator_type::pool_type, Pool> &&
                Kokkos::is_device_v<typename Pool::device_type>);
}

WEFT_DEFAULT_TEST(ContainerNames, SimdReducesAWhereExpression) {
  namespace KE = Kokkos::Experimental;
  const KE::simd<double, 4> halves([](std::size_t i) { return static_cast<double>(i) + 0.5; });
  static_assert(noexcept(KE::reduce_min(-halves)) && KE::basic_simd<int, KE::simd_abi::ForSpace<Space>>::size() >= 1);
  EXPECT_EQ(KE::reduce_min(where(halves > 1.0, halves)), 1.5);
  EXPECT_EQ(KE::round_half_to_nearest_even(KE::reduce_max(where(halves < 3.0, halves))), 2);
}

namespace scatter_names {

using namespace Kokkos::Experimental;
template <class Layout>
using Copies = ScatterView<double* [3], Layout, Kokkos::Serial, ScatterSum, ScatterDuplicated>;
static_assert(std::is_same_v<Copies<Kokkos::LayoutRight>::internal_data_type, double** [3]>);
static_assert(std::is_same_v<Copies<Kokkos::LayoutLeft>::internal_view_type::data_type, double***>);
static_assert(is_scatter_view_v<const Copies<Kokkos::LayoutLeft>> && !is_scatter_view<int>::value);
static_assert(
    std::is_same_v<Kokkos::Impl::Experimental::DefaultDuplication<Kokkos::Serial>::type, ScatterNonDuplicated>);
static_assert(std::is_same_v<decltype(Copies<Kokkos::LayoutLeft>().access()),
                             ScatterAccess<double* [3], ScatterSum, Kokkos::Serial, Kokkos::LayoutLeft,
                                           ScatterDuplicated, ScatterNonAtomic, ScatterNonAtomic>>);

}  // namespace scatter_names
