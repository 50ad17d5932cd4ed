// From indices to offsets. All arithmetic is 64-bit.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <weft/Base/Integer.hpp>
#include <weft/View/Extents.hpp>
#include <weft/View/Layout.hpp>

namespace weft::impl {

// Stores the run-time extents, then the strides that the layout does not imply. LayoutLeft and LayoutRight have one
// such stride, so that a block cut from a larger View keeps its layout. Loops over the rank fold away when compiled.
template <class Layout, class ExtentList>
class Mapping {
  static constexpr int rank = ExtentList::rank;
  static constexpr int rank_dynamic = ExtentList::rank_dynamic;
  static constexpr bool is_left = std::is_same_v<Layout, LayoutLeft>;
  static constexpr bool is_strided = std::is_same_v<Layout, LayoutStride>;
  static constexpr bool is_padded = !is_strided && rank > 1 && rank_dynamic > 0;
  static constexpr int padded_dimension = is_left ? 1 : 0;
  static constexpr int stored = rank_dynamic + (is_strided ? rank : int{is_padded});

 public:
  constexpr Mapping() = default;

  // Takes what it stores from `shape`, and assumes the rest; see `describes`.
  WEFT_FORCEINLINE_FUNCTION explicit constexpr Mapping(const Shape& shape) {
    for (int d = 0; d < rank_dynamic; ++d) values_[d] = shape.extent[d];
    if constexpr (is_strided)
      for (int d = 0; d < rank; ++d) values_[rank_dynamic + d] = shape.stride[d];
    if constexpr (is_padded) values_[rank_dynamic] = shape.stride[padded_dimension];
  }

  WEFT_FUNCTION explicit constexpr Mapping(const Layout& layout) {
    for (int d = 0; d < rank_dynamic; ++d) values_[d] = layout.dimension[d];
    if constexpr (is_strided)
      for (int d = 0; d < rank; ++d) values_[rank_dynamic + d] = layout.stride[d];
    if constexpr (is_padded)
      values_[rank_dynamic] = greater(packed_stride(), layout.stride == unspecified ? 0 : layout.stride);
  }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t extent(int d) const {
    if (d < rank_dynamic) return values_[d];
    return d < rank ? ExtentList::fixed(d) : 1;
  }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t stride(int d) const {
    if (d >= rank) return 0;
    if constexpr (is_strided) return values_[rank_dynamic + d];
    else if constexpr (is_left) return d == 0 ? 1 : padded_stride() * product(1, d);
    else return d == 0 ? padded_stride() : product(d + 1, rank);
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

  WEFT_FUNCTION constexpr Layout layout() const {
    Layout result;
    // Programs pass all eight on to a constructor.
    for (int d = rank; d < max_rank && !is_strided; ++d) result.dimension[d] = unspecified;
    for (int d = 0; d < rank; ++d) {
      result.dimension[d] = extent(d);
      if constexpr (is_strided) result.stride[d] = stride(d);
    }
    if constexpr (is_padded)
      if (padded_stride() != packed_stride()) result.stride = padded_stride();
    return result;
  }

 private:
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t product(int first, int last) const {
    std::size_t result = 1;
    for (int d = first; d < last; ++d) result *= extent(d);
    return result;
  }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t packed_stride() const {
    return is_left ? extent(0) : product(1, rank);
  }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t padded_stride() const {
    if constexpr (is_padded) return values_[rank_dynamic];
    else return packed_stride();
  }

  // Horner's rule over the dimensions after the first, so that no stride has to be multiplied out.
  template <int First, int... Rest>
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t offset_of(const std::size_t* index,
                                                            std::integer_sequence<int, First, Rest...>) const {
    if constexpr (is_strided) {
      return ((index[0] * stride(0)) + ... + (index[Rest] * stride(Rest)));
    } else if constexpr (rank == 1) {
      return index[0];
    } else {
      std::size_t rest = 0;
      if constexpr (is_left) ((rest = rest * extent(rank - Rest) + index[rank - Rest]), ...);
      else ((rest = rest * extent(Rest) + index[Rest]), ...);
      return is_left ? index[0] + padded_stride() * rest : index[0] * padded_stride() + rest;
    }
  }
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t offset_of(const std::size_t*, std::integer_sequence<int>) const {
    return 0;
  }

  std::size_t values_[stored > 0 ? stored : 1] = {};
};

}  // namespace weft::impl
