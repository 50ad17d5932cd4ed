// From indices to offsets. All arithmetic is 64-bit.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <weft/Base/Integer.hpp>
#include <weft/Base/KokkosRules.hpp>
#include <weft/Memory/Layout.hpp>
#include <weft/View/Indexing/Extents.hpp>

namespace weft::impl {

// Stores the run-time extents, then the strides that the layout does not imply. For LayoutLeft and LayoutRight that is
// the pitch, the stride next to the contiguous dimension, so that a block cut from a larger View keeps its layout. From
// rank 3 on LayoutRight stores its first stride too, which lets trailing extents of 1 stand for a lower rank; and it
// stores no pitch if the type fixes the last extent, which would cost kernels a constant. Loops over the rank fold away
// when compiled. CustomLayout.hpp has the mapping of every other layout.
template <class Layout, class ExtentList>
class Mapping {
  static constexpr int rank = ExtentList::rank;
  static constexpr int rank_dynamic = ExtentList::rank_dynamic;
  static constexpr bool is_left = std::is_same_v<Layout, LayoutLeft>;
  static constexpr bool is_strided = std::is_same_v<Layout, LayoutStride>;
  static constexpr bool has_free_stride = !is_strided && rank > 1 && rank_dynamic > 0;
  static constexpr bool stores_first_stride = has_free_stride && !is_left && rank > 2;
  static constexpr bool stores_pitch = has_free_stride && (!stores_first_stride || rank_dynamic == rank);
  static constexpr int stored = rank_dynamic + (is_strided ? rank : int{stores_pitch} + int{stores_first_stride});

  // Rows of three store their pitch divided by 3, modulo 2^64, which is exact for any pitch and 1 if there is no
  // padding. g++ gives a loop a second version for strides of 1, in which it loads whole vectors of such rows. It does
  // that only for rows of three or of a power of two, and those have no inverse.
  static constexpr bool divides_pitch = stores_pitch && !is_left && rank == 2 && ExtentList::fixed(1) == 3;
  static constexpr std::size_t pitch_unit = divides_pitch ? 3 : 1;
  static constexpr std::size_t inverse_of_unit = divides_pitch ? ~std::size_t{0} / 3 * 2 + 1 : 1;

 public:
  static constexpr bool has_strides = true;

  WEFT_FUNCTION constexpr Mapping() {
    if constexpr (is_strided)
      for (int d = 0; d < rank; ++d) values_[rank_dynamic + d] = product(d + 1, rank);
    else pad(Layout());
  }

  // Takes what it stores from `shape`, and assumes the rest; see `describes`.
  WEFT_FORCEINLINE_FUNCTION explicit constexpr Mapping(const Shape& shape) {
    for (int d = 0; d < rank_dynamic; ++d) values_[d] = shape.extent[d];
    if constexpr (is_strided)
      for (int d = 0; d < rank; ++d) values_[rank_dynamic + d] = shape.stride[d];
    if constexpr (stores_pitch) set_pitch(shape.stride[from_contiguous(1)]);
    if constexpr (stores_first_stride) values_[stored - 1] = shape.stride[0];
  }

  // Leaves out padding that it cannot store; see `has_padding_of`.
  WEFT_FUNCTION explicit constexpr Mapping(const Layout& layout) {
    for (int d = 0; d < rank_dynamic; ++d) values_[d] = layout.dimension[d];
    if constexpr (is_strided)
      for (int d = 0; d < rank; ++d) values_[rank_dynamic + d] = layout.stride[d];
    else pad(layout);
  }

  // For a shape of another layout, in which a dimension of extent 1 may have any stride.
  WEFT_FORCEINLINE_FUNCTION static constexpr Mapping nearest_to(const Shape& shape) {
    Mapping result(shape);
    if constexpr (stores_pitch && rank > 2)
      for (int k = rank - 1; k > 0; --k)
        if (shape.extent[from_contiguous(k)] > 1) result.set_pitch(shape.stride[from_contiguous(k)]);
    if constexpr (stores_first_stride)
      result.values_[stored - 1] = greater(shape.stride[0], result.pitch() * result.product(1, rank - 1));
    return result;
  }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t extent(int d) const {
    if (d < rank_dynamic) return values_[d];
    return d < rank ? ExtentList::fixed(d) : 1;
  }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t stride(int d) const {
    if (d >= rank) return 0;
    if constexpr (is_strided) return values_[rank_dynamic + d];
    else if constexpr (is_left) return d == 0 ? 1 : pitch() * product(1, d);
    else return d == rank - 1 ? 1 : d == 0 ? first_stride() : pitch() * product(d + 1, rank - 1);
  }

  template <class... Indices>
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t offset(Indices... indices) const {
    [[maybe_unused]] const std::size_t index[] = {static_cast<std::size_t>(indices)..., 0};
    return offset_of(index, std::make_integer_sequence<int, rank>());
  }

  WEFT_FUNCTION constexpr std::size_t size() const { return product(0, rank); }

  WEFT_FUNCTION constexpr std::size_t span() const {
    std::size_t last = 0;
    for (int d = 0; d < rank; ++d) last += (extent(d) - 1) * stride(d);
    return size() == 0 ? 0 : last + 1;
  }

  // The stride that one more dimension would have, after the slowest.
  WEFT_FUNCTION constexpr std::size_t outer_stride() const {
    int slowest = is_left && rank > 0 ? rank - 1 : 0;
    for (int d = 1; d < rank && is_strided; ++d)
      if (stride(d) * extent(d) > stride(slowest) * extent(slowest)) slowest = d;
    return stride(slowest) * extent(slowest);
  }

  WEFT_FORCEINLINE_FUNCTION constexpr Shape shape() const {
    Shape result{rank};
    for (int d = 0; d < rank; ++d) {
      result.extent[d] = extent(d);
      result.stride[d] = stride(d);
    }
    return result;
  }

  // Whether this mapping has the extents of `other` and finds every element where `other` does.
  WEFT_FUNCTION constexpr bool describes(const Shape& other) const {
    bool same = true;
    for (int d = 0; d < rank; ++d)
      same = same && extent(d) == other.extent[d] && (stride(d) == other.stride[d] || extent(d) == 1 || size() == 0);
    return same;
  }

  WEFT_FORCEINLINE_FUNCTION constexpr bool has_padding_of([[maybe_unused]] const Layout& layout) const {
    if constexpr (is_strided || rank < 2 || stores_pitch) return true;
    else
      return layout.stride == unspecified || size() == 0 ||
             (layout.impl_pitch(pitch()) == pitch() && layout.impl_first_stride <= stride(0));
  }

  WEFT_FUNCTION constexpr Layout layout() const {
    Layout result;
    for (int d = 0; d < rank; ++d) {
      result.dimension[d] = extent(d);
      if constexpr (is_strided) result.stride[d] = stride(d);
    }
    if constexpr (!is_strided) result.stride = rank > 1 ? pitch() : 1;
    if constexpr (stores_first_stride)
      if (first_stride() != pitch() * product(1, rank - 1)) result.impl_first_stride = first_stride();
    // Programs for Kokkos 4 change the extents of a layout, and expect no padding unless the View had some.
    if constexpr (follows_kokkos_4 && !is_strided)
      if (result.impl_first_stride == 0 && (rank < 2 || pitch() == extent(from_contiguous(0))))
        result.stride = unspecified;
    return result;
  }

 private:
  // The dimension that is `k` places from the contiguous one.
  WEFT_FORCEINLINE_FUNCTION static constexpr int from_contiguous(int k) { return is_left ? k : rank - 1 - k; }

  WEFT_FORCEINLINE_FUNCTION constexpr void pad([[maybe_unused]] const Layout& layout) {
    if constexpr (stores_pitch) set_pitch(layout.impl_pitch(extent(from_contiguous(0))));
    if constexpr (has_free_stride && !is_left) {
      const std::size_t first =
          greater(pitch() * product(1, rank - 1), layout.stride == unspecified ? 0 : layout.impl_first_stride);
      if constexpr (stores_first_stride) values_[stored - 1] = first;
      else set_pitch(first);
    }
  }

  WEFT_FORCEINLINE_FUNCTION constexpr void set_pitch(std::size_t elements) {
    values_[rank_dynamic] = elements * inverse_of_unit;
  }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t product(int first, int last) const {
    std::size_t result = 1;
    for (int d = first; d < last; ++d) result *= extent(d);
    return result;
  }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t pitch() const {
    if constexpr (stores_pitch) return values_[rank_dynamic] * pitch_unit;
    else if constexpr (rank > 1) return extent(from_contiguous(0));
    else return 1;
  }

  // Of LayoutRight.
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t first_stride() const {
    if constexpr (stores_first_stride) return values_[stored - 1];
    else return pitch() * product(1, rank - 1);
  }

  // Horner's rule over the dimensions after the first, so that no stride has to be multiplied out.
  template <int First, int... Rest>
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t offset_of(const std::size_t* index,
                                                            std::integer_sequence<int, First, Rest...>) const {
    if constexpr (is_strided) {
      return ((index[0] * stride(0)) + ... + (index[Rest] * stride(Rest)));
    } else if constexpr (rank == 1) {
      return index[0];
    } else if constexpr (divides_pitch) {
      return index[0] * values_[rank_dynamic] * pitch_unit + index[1];
    } else {
      std::size_t rest = 0;
      if constexpr (is_left) ((rest = rest * extent(rank - Rest) + index[rank - Rest]), ...);
      else ((rest = rest * (Rest == rank - 1 ? pitch() : extent(Rest)) + index[Rest]), ...);
      return is_left ? index[0] + pitch() * rest : index[0] * first_stride() + rest;
    }
  }
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t offset_of(const std::size_t*, std::integer_sequence<int>) const {
    return 0;
  }

  std::size_t values_[stored > 0 ? stored : 1] = {};
};

}  // namespace weft::impl
