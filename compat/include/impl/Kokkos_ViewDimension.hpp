// Extents and slices, in the form in which Kokkos hands them to a layout's ViewOffset.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstddef>
#include <type_traits>
#include <weft/View/Indexing/Slice.hpp>
#include <weft/View/KokkosForward.hpp>

namespace Kokkos::Impl {

// The members N0 to N7. Each is a constant unless the View's type leaves it to run time.
#define WEFT_IMPL_NUMBERED_EXTENT(d)                                          \
  template <std::size_t Fixed>                                                \
  struct WeftExtent##d {                                                      \
    static constexpr std::size_t ArgN##d = Fixed, N##d = Fixed;               \
    constexpr WeftExtent##d() = default;                                      \
    WEFT_FUNCTION explicit constexpr WeftExtent##d(std::size_t /*extent*/) {} \
  };                                                                          \
  template <>                                                                 \
  struct WeftExtent##d<0> {                                                   \
    static constexpr std::size_t ArgN##d = 0;                                 \
    std::size_t N##d = 0;                                                     \
  };
WEFT_IMPL_NUMBERED_EXTENT(0)
WEFT_IMPL_NUMBERED_EXTENT(1)
WEFT_IMPL_NUMBERED_EXTENT(2)
WEFT_IMPL_NUMBERED_EXTENT(3)
WEFT_IMPL_NUMBERED_EXTENT(4)
WEFT_IMPL_NUMBERED_EXTENT(5)
WEFT_IMPL_NUMBERED_EXTENT(6)
WEFT_IMPL_NUMBERED_EXTENT(7)
#undef WEFT_IMPL_NUMBERED_EXTENT

#define WEFT_IMPL_EXTENT_BASE(d) WeftExtent##d<weft::impl::Extents<Fixed..., 1, 1, 1, 1, 1, 1, 1, 1>::fixed(d)>

template <std::size_t... Fixed>
struct ViewDimension : WEFT_IMPL_EXTENT_BASE(0),
                       WEFT_IMPL_EXTENT_BASE(1),
                       WEFT_IMPL_EXTENT_BASE(2),
                       WEFT_IMPL_EXTENT_BASE(3),
                       WEFT_IMPL_EXTENT_BASE(4),
                       WEFT_IMPL_EXTENT_BASE(5),
                       WEFT_IMPL_EXTENT_BASE(6),
                       WEFT_IMPL_EXTENT_BASE(7) {
  using impl_extents = weft::impl::Extents<Fixed...>;
  static constexpr unsigned rank = impl_extents::rank;
  static constexpr unsigned rank_dynamic = impl_extents::rank_dynamic;

  template <std::size_t N>
  struct prepend {
    using type = ViewDimension<N, Fixed...>;
  };
  template <std::size_t N>
  struct append {
    using type = ViewDimension<Fixed..., N>;
  };

  constexpr ViewDimension() = default;
  WEFT_FORCEINLINE_FUNCTION constexpr ViewDimension(std::size_t n0, std::size_t n1, std::size_t n2, std::size_t n3,
                                                    std::size_t n4, std::size_t n5, std::size_t n6, std::size_t n7)
      : WEFT_IMPL_EXTENT_BASE(0){n0},
        WEFT_IMPL_EXTENT_BASE(1){n1},
        WEFT_IMPL_EXTENT_BASE(2){n2},
        WEFT_IMPL_EXTENT_BASE(3){n3},
        WEFT_IMPL_EXTENT_BASE(4){n4},
        WEFT_IMPL_EXTENT_BASE(5){n5},
        WEFT_IMPL_EXTENT_BASE(6){n6},
        WEFT_IMPL_EXTENT_BASE(7) {
    n7
  }
  {
  }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t extent(unsigned d) const noexcept {
    const std::size_t all[] = {this->N0, this->N1, this->N2, this->N3, this->N4, this->N5, this->N6, this->N7};
    return d < weft::impl::max_rank ? all[d] : 0;
  }
  WEFT_FUNCTION static constexpr std::size_t static_extent(unsigned d) noexcept {
    return d < rank ? impl_extents::fixed(static_cast<int>(d)) : 1;
  }
};

#undef WEFT_IMPL_EXTENT_BASE

// Where slices start in each dimension of the source, and the extent and the source of each dimension that they keep.
template <unsigned DomainRank, unsigned RangeRank>
struct SubviewExtents {
  template <std::size_t... Fixed, class... Slices>
  WEFT_FUNCTION SubviewExtents([[maybe_unused]] const ViewDimension<Fixed...>& source, Slices... slices) {
    static_assert(sizeof...(Slices) == DomainRank && (0U + ... + unsigned{!weft::impl::Index<Slices>}) == RangeRank,
                  "Kokkos::Impl::SubviewExtents: give one slice per dimension, and as many ranges as the result has");
    [[maybe_unused]] unsigned d = 0, kept = 0;
    ((take(d, weft::impl::interval_of(slices, source.extent(d)), !weft::impl::Index<Slices>, kept), ++d), ...);
  }

  WEFT_FUNCTION std::size_t domain_offset(unsigned d) const { return d < DomainRank ? first_[d] : 0; }
  WEFT_FUNCTION std::size_t range_extent(unsigned k) const { return k < RangeRank ? extent_[k] : 0; }
  WEFT_FUNCTION unsigned range_index(unsigned k) const { return k < RangeRank ? source_[k] : ~0U; }

 private:
  WEFT_FUNCTION void take(unsigned d, weft::impl::Interval interval, bool is_kept, unsigned& kept) {
    first_[d] = interval.first;
    if (!is_kept) return;
    extent_[kept] = interval.last - interval.first;
    source_[kept++] = d;
  }

  std::size_t first_[DomainRank + 1] = {};
  std::size_t extent_[RangeRank + 1] = {};
  unsigned source_[RangeRank + 1] = {};
};

}  // namespace Kokkos::Impl

#include <weft/Base/RestoreMacros.hpp>
