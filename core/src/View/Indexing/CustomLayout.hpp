// Layouts of a program's own.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <weft/View/Indexing/Mapping.hpp>

namespace weft {

// The base of a program's own layout, which must also have a member type `mapping`.
//
// `Layout::mapping` is constructed by default or from a `Layout` that has every extent, and has
// `operator()(indices...)` and `span()`. It has `stride(d)` if offsets are sums of strides, and `layout()` if the
// layout holds more than extents.
template <class Layout>
struct LayoutBase {
  using array_layout = Layout;  // Marks the derived type as a layout.
  // A View with this layout can be made from a list of extents.
  static constexpr bool is_extent_constructible = true;

  std::size_t dimension[impl::max_rank];  // The extent of each dimension.

  // Takes up to eight extents.
  WEFT_FUNCTION explicit constexpr LayoutBase(WEFT_IMPL_EXTENT_PARAMETERS) : dimension{WEFT_IMPL_EXTENT_ARGUMENTS} {}
};

namespace impl {

template <class Layout>
concept HasOwnMapping = requires { typename Layout::mapping; };

// Stands in for a mapping that is missing, so that the build stops with one error.
struct NoMapping {
  template <class... Any>
  WEFT_FUNCTION explicit constexpr NoMapping(const Any&... /*any*/) {}
  template <class... Indices>
  WEFT_FUNCTION constexpr std::size_t operator()(Indices... /*indices*/) const {
    return 0;
  }
  WEFT_FUNCTION constexpr std::size_t span() const { return 0; }
};

// compat/ specialises this, for layouts that are written as Kokkos has it.
template <class Layout, class ExtentList>
struct OwnMapping {
  using type = NoMapping;
};
template <HasOwnMapping Layout, class ExtentList>
struct OwnMapping<Layout, ExtentList> {
  using type = typename Layout::mapping;
};

template <class Layout, class ExtentList>
  requires(!BuiltInLayout<Layout>)
class Mapping<Layout, ExtentList> {
  using Own = typename OwnMapping<Layout, ExtentList>::type;
  static constexpr int rank = ExtentList::rank;
  static constexpr int rank_dynamic = ExtentList::rank_dynamic;

 public:
  static constexpr bool has_strides = requires(const Own& own) { own.stride(0); };

  constexpr Mapping() = default;

  WEFT_FUNCTION explicit constexpr Mapping(const Layout& layout) {
    for (int d = 0; d < rank_dynamic; ++d) extents_[d] = layout.dimension[d];
    own_ = Own(with_extents(layout));
  }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t extent(int d) const {
    if (d < rank_dynamic) return extents_[d];
    return d < rank ? ExtentList::fixed(d) : 1;
  }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t stride([[maybe_unused]] int d) const {
    static_assert(has_strides, "weft: this takes only Views whose layout has strides");
    if constexpr (has_strides) return d < rank ? own_.stride(d) : 0;
    else return 0;
  }

  template <class... Indices>
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t offset(Indices... indices) const {
    const std::size_t index[] = {static_cast<std::size_t>(indices)..., 0};
    return offset_of(index, std::make_integer_sequence<int, rank>());
  }

  // Of the `n`th element, counting with the last index fastest.
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t offset_of_nth(std::size_t n) const {
    std::size_t index[rank + 1] = {};
    for (int d = rank - 1; d > 0; --d) {
      index[d] = n % extent(d);
      n /= extent(d);
    }
    index[0] = n;
    return offset_of(index, std::make_integer_sequence<int, rank>());
  }

  WEFT_FUNCTION constexpr std::size_t size() const {
    std::size_t product = 1;
    for (int d = 0; d < rank; ++d) product *= extent(d);
    return product;
  }

  WEFT_FUNCTION constexpr std::size_t span() const { return size() == 0 ? 0 : own_.span(); }
  WEFT_FUNCTION constexpr std::size_t outer_stride() const { return span(); }

  // Without strides it has those of LayoutRight, which lead to the argument of `offset_of_nth`.
  WEFT_FUNCTION constexpr Shape shape() const {
    Shape result{rank};
    [[maybe_unused]] std::size_t next = 1;
    for (int d = rank - 1; d >= 0; --d) {
      result.extent[d] = extent(d);
      if constexpr (has_strides) result.stride[d] = stride(d);
      else result.stride[d] = next;
      next *= extent(d);
    }
    return result;
  }

  // For the shape of a View whose layout this was made from.
  WEFT_FUNCTION constexpr bool describes(const Shape& other) const {
    bool same = true;
    for (int d = 0; d < rank; ++d) same = same && extent(d) == other.extent[d];
    return same;
  }

  // It errs only towards no.
  bool is_same_as(const Mapping& other) const {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
    return describes(other.shape()) && (std::is_empty_v<Own> || __builtin_memcmp(&own_, &other.own_, sizeof own_) == 0);
  }

  WEFT_FUNCTION constexpr bool has_padding_of(const Layout& /*layout*/) const { return true; }

  WEFT_FUNCTION constexpr Layout layout() const {
    if constexpr (requires(const Own& own) { own.layout(); }) return with_extents(own_.layout());
    else return with_extents(Layout());
  }

 private:
  WEFT_FUNCTION constexpr Layout with_extents(Layout layout) const {
    for (int d = 0; d < rank; ++d) layout.dimension[d] = extent(d);
    return layout;
  }

  template <int... D>
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t offset_of([[maybe_unused]] const std::size_t* index,
                                                            std::integer_sequence<int, D...>) const {
    return static_cast<std::size_t>(own_(index[D]...));
  }

  std::size_t extents_[rank_dynamic > 0 ? rank_dynamic : 1] = {};
  Own own_{};

  static_assert(!std::is_same_v<Own, NoMapping>,
                "weft::View: a layout of a program's own needs a member type named mapping, or with Kokkos' headers a "
                "specialisation of Impl::ViewOffset");
};

// The mapping that is as like `from`, whose shape is given, as its type allows; see `describes`.
template <class Layout, class ExtentList, class From>
WEFT_FORCEINLINE_FUNCTION constexpr Mapping<Layout, ExtentList> nearest_mapping([[maybe_unused]] const From& from,
                                                                                [[maybe_unused]] const Shape& shape) {
  if constexpr (BuiltInLayout<Layout>) return Mapping<Layout, ExtentList>::nearest_to(shape);
  else return Mapping<Layout, ExtentList>(from.layout());
}

// What tells an element's indices from its address, as far as strides can.
template <class AnyMapping>
Shape shape_in_memory(const AnyMapping& mapping) {
  return AnyMapping::has_strides ? mapping.shape() : flat_shape(mapping.span());
}

// For a View or its traits.
template <class Traits>
inline constexpr bool has_strides = Mapping<typename Traits::array_layout, typename Traits::impl_extents>::has_strides;

}  // namespace impl
}  // namespace weft
