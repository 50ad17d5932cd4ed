// From a list of weights, Kokkos 4 gives a std::vector of instances, and Kokkos 5 a std::array.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <Kokkos_Macros.hpp>
#include <array>
#include <vector>
#include <weft/Dispatch/PartitionSpace.hpp>

namespace Kokkos::Impl {

// An array that code written for Kokkos 4 can keep in a vector.
template <class Space, std::size_t Size>
struct Partition : std::array<Space, Size> {
  operator std::vector<Space>() const { return std::vector<Space>(this->begin(), this->end()); }
};

}  // namespace Kokkos::Impl

template <class Space, std::size_t Size>
struct std::tuple_size<Kokkos::Impl::Partition<Space, Size>> : std::integral_constant<std::size_t, Size> {};
template <std::size_t Position, class Space, std::size_t Size>
struct std::tuple_element<Position, Kokkos::Impl::Partition<Space, Size>> : std::type_identity<Space> {};

namespace Kokkos {

using weft::partition_space;

namespace Experimental {

using weft::partition_space;

// More specialised than Weft's, so it is chosen wherever both are found.
template <class Space, class First, class... Rest>
  requires(weft::is_execution_space_v<Space> && std::is_arithmetic_v<First> && (std::is_arithmetic_v<Rest> && ...))
auto partition_space(const Space& whole, First first, Rest... rest) {
  Impl::Partition<Space, 1 + sizeof...(Rest)> parts{weft::partition_space(whole, first, rest...)};
#if KOKKOS_VERSION < 50000
  return static_cast<std::vector<Space>>(parts);
#else
  return parts;
#endif
}

}  // namespace Experimental
}  // namespace Kokkos

#include <weft/Base/RestoreMacros.hpp>
