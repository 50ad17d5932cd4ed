// The extents of an mdspan, each fixed by the type or given at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <type_traits>
#include <utility>
#include <weft/Base/Integer.hpp>
#include <weft/Mdspan/MdspanErrors.hpp>
#include <weft/View/MdspanForward.hpp>

namespace weft {

namespace impl {

template <class T, class Integer>
concept IndexFor = std::is_convertible_v<T, Integer>;

// std::integral_constant and its like.
template <class T>
concept ConstantIndex = std::is_convertible_v<T, std::size_t> && requires { typename std::index_sequence<T::value>; };

template <class T>
inline constexpr std::size_t constant_or_dynamic = dynamic_extent;
template <ConstantIndex T>
inline constexpr std::size_t constant_or_dynamic<T> = T::value;

// The length of a std::array, an Array or a std::span of fixed length, whose header is too costly to include.
template <class List>
constexpr std::size_t find_list_length() {
  if constexpr (requires(const List& list) { list.subspan(0); }) return List::extent;
  else if constexpr (requires(const List& list) { list.data() + std::tuple_size<List>::value; })
    return std::tuple_size<List>::value;
  else return dynamic_extent;
}
template <class List>
inline constexpr std::size_t list_length = find_list_length<List>();

template <class List, class Integer>
concept IndexList = list_length<List> != dynamic_extent && IndexFor<const typename List::value_type&, Integer>;

// Widens an index without hiding that it is negative, or too large for `Integer`.
template <class Integer, class T>
WEFT_FORCEINLINE_FUNCTION constexpr std::size_t wide_index(const T& index) {
  return static_cast<std::size_t>(static_cast<std::conditional_t<std::is_integral_v<T>, T, Integer>>(index));
}

// As a base class, it takes no space when it has no elements. The tag keeps it from being the type of a member's base,
// with which it could not share an address.
template <class T, std::size_t N, class Tag = void>
struct MaybeEmptyArray {
  T impl_stored[N]{};
};
template <class T, class Tag>
struct MaybeEmptyArray<T, 0, Tag> {};

// Selects a constructor that trusts its arguments.
struct Unchecked {};

}  // namespace impl

// The extents of an `mdspan`, as `std::extents`. Each of `Fixed` is a number or `dynamic_extent`.
template <class Integer, std::size_t... Fixed>
class extents : impl::MaybeEmptyArray<Integer, (0 + ... + std::size_t{Fixed == dynamic_extent})> {
  static_assert(std::is_integral_v<Integer> && !std::is_same_v<Integer, bool>,
                "weft::extents: the first argument is the index type, which must be an integer");
  static constexpr std::size_t count = sizeof...(Fixed);
  static constexpr std::size_t count_dynamic = (0 + ... + std::size_t{Fixed == dynamic_extent});
  static constexpr std::size_t largest = impl::lesser<std::size_t>(std::numeric_limits<Integer>::max(), PTRDIFF_MAX);

 public:
  using index_type = Integer;                       // The type of indices and extents, in which offsets are worked out.
  using size_type = std::make_unsigned_t<Integer>;  // The unsigned type of the same width.
  using rank_type = std::size_t;                    // The type of a dimension's number.
  // g++ 13 cannot call rank() from an explicit(...) that is being instantiated.
  static constexpr rank_type impl_rank = count;

  // The dynamic extents are 0.
  constexpr extents() = default;

  // Takes every extent, or only the dynamic ones. Throws if one is negative, too large or not the fixed one. Kernels do
  // this in inner loops, so a device checks only with `WEFT_ENABLE_BOUNDS_CHECK`.
  template <impl::IndexFor<Integer>... Given>
    requires(sizeof...(Given) == count || sizeof...(Given) == count_dynamic)
  WEFT_FORCEINLINE_FUNCTION explicit constexpr extents(Given... given) : extents(impl::Unchecked(), given...) {
#if !defined(WEFT_IMPL_DEVICE_PASS) || defined(WEFT_ENABLE_BOUNDS_CHECK)
    check(impl::wide_index<Integer>(given)...);
#endif
  }

  // The same, from an array or a span. It is explicit unless the list has only the dynamic extents.
  template <impl::IndexList<Integer> List>
    requires(impl::list_length<List> == count || impl::list_length<List> == count_dynamic)
  WEFT_FUNCTION explicit(impl::list_length<List> != count_dynamic) constexpr extents(const List& list)
      : extents(from_list(list, std::make_index_sequence<impl::list_length<List>>())) {}

  // Converts extents of the same rank. If they might not fit this type, it is explicit, and throws if they do not.
  template <class OtherInteger, std::size_t... Other>
    requires(sizeof...(Other) == count &&
             ((Other == dynamic_extent || Fixed == dynamic_extent || Other == Fixed) && ...))
  WEFT_FUNCTION explicit(((Other == dynamic_extent && Fixed != dynamic_extent) || ...) ||
                         std::cmp_less(+std::numeric_limits<Integer>::max(),
                                       +std::numeric_limits<OtherInteger>::max()))  //
      constexpr extents(const extents<OtherInteger, Other...>& other)
      : extents(converted(other, std::make_index_sequence<count>())) {}

  // Internal: trusts its arguments.
  template <class... Given>
  WEFT_FORCEINLINE_FUNCTION constexpr extents(impl::Unchecked, [[maybe_unused]] Given... given) {
    if constexpr (count_dynamic > 0) {
      std::size_t next = 0;
      if constexpr (sizeof...(Given) == count_dynamic) ((this->impl_stored[next++] = static_cast<Integer>(given)), ...);
      else ((Fixed == dynamic_extent ? void(this->impl_stored[next++] = static_cast<Integer>(given)) : void()), ...);
    }
  }

  // The number of dimensions.
  WEFT_FUNCTION static constexpr rank_type rank() noexcept { return count; }
  // How many of the extents are given at run time.
  WEFT_FUNCTION static constexpr rank_type rank_dynamic() noexcept { return count_dynamic; }

  // The extent that the type fixes for dimension `d`, or `dynamic_extent`.
  WEFT_FORCEINLINE_FUNCTION static constexpr std::size_t static_extent([[maybe_unused]] rank_type d) noexcept {
    std::size_t found = 0;
    ((found = d == 0 ? Fixed : found, --d), ...);
    return found;
  }

  // The number of indices in dimension `d`, which must be below the rank.
  WEFT_FORCEINLINE_FUNCTION constexpr index_type extent(rank_type d) const noexcept {
    if constexpr (count_dynamic > 0) {
      if constexpr (count_dynamic == count) {
        return this->impl_stored[d];
      } else if (static_extent(d) == dynamic_extent) {
        std::size_t position = 0, passed = 0;
        ((position += passed < d && Fixed == dynamic_extent ? 1 : 0, ++passed), ...);
        return this->impl_stored[position];
      }
    }
    return static_cast<index_type>(static_extent(d));
  }

  // Whether the ranks and all extents are equal.
  template <class OtherInteger, std::size_t... Other>
  WEFT_FUNCTION constexpr bool operator==(const extents<OtherInteger, Other...>& other) const noexcept {
    bool same = sizeof...(Other) == count;
    for (rank_type d = 0; same && d != count; ++d)
      same = static_cast<std::size_t>(extent(d)) == static_cast<std::size_t>(other.extent(d));
    return same;
  }

  // Of the extents in [first, last).
  WEFT_FORCEINLINE_FUNCTION constexpr index_type impl_product(rank_type first = 0, rank_type last = count) const {
    index_type product = 1;
    for (rank_type d = first; d < last; ++d) product *= extent(d);
    return product;
  }

 private:
  template <class... Sizes>
  WEFT_FORCEINLINE_FUNCTION static constexpr void check(Sizes... given) {
    bool fit = ((given <= largest) && ...);
    if constexpr (sizeof...(Sizes) == count) fit = fit && ((Fixed == dynamic_extent || given == Fixed) && ...);
    if (!fit)
      WEFT_IMPL_FAIL(impl::throw_bad_mdspan_extents({given...}, {Fixed...}, largest),
                     "weft: an mdspan was given extents that do not fit its type\n");
  }

  template <class List, std::size_t... D>
  WEFT_FUNCTION static constexpr extents from_list([[maybe_unused]] const List& list, std::index_sequence<D...>) {
    return extents(list[D]...);
  }

  template <class Other, std::size_t... D>
  WEFT_FUNCTION static constexpr extents converted([[maybe_unused]] const Other& other, std::index_sequence<D...>) {
    if constexpr (!std::is_convertible_v<Other, extents>) check(static_cast<std::size_t>(other.extent(D))...);
    return extents(impl::Unchecked(), other.extent(D)...);
  }
};

template <impl::IndexFor<std::size_t>... Given>
WEFT_IMPL_DEDUCTION_GUIDE extents(Given...) -> extents<std::size_t, impl::constant_or_dynamic<Given>...>;

namespace impl {

template <class Integer, class Dimensions>
struct AllDynamic;
template <class Integer, std::size_t... D>
struct AllDynamic<Integer, std::index_sequence<D...>> {
  using type = extents<Integer, (D | dynamic_extent)...>;
};

}  // namespace impl

// The `extents` of that rank in which all are given at run time.
template <class Integer, std::size_t Rank>
using dextents = typename impl::AllDynamic<Integer, std::make_index_sequence<Rank>>::type;

// As `dextents`, with an index type of `std::size_t` by default.
template <std::size_t Rank, class Integer = std::size_t>
using dims = dextents<Integer, Rank>;

}  // namespace weft
