// The containers' lesser-used names.
#include <Kokkos_Functional.hpp>
#include <Kokkos_ScatterView.hpp>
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
