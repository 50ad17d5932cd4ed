// Loop bodies that copy one row each, of Views of any rank.
#pragma once

#include <cstddef>
#include <weft/Base/Macros.hpp>

namespace weft::impl {

template <class To, class From, class... Inner>
WEFT_FUNCTION void copy_row(const To& to, std::size_t to_row, const From& from, std::size_t from_row, Inner... inner) {
  constexpr std::size_t dimension = 1 + sizeof...(Inner);
  if constexpr (dimension == To::traits::rank) to(to_row, inner...) = from(from_row, inner...);
  else
    for (std::size_t k = 0; k < to.extent(dimension); ++k) impl::copy_row(to, to_row, from, from_row, inner..., k);
}

// Row i goes to row `dst_offset + i`.
template <class To, class From>
struct CopyRows {
  using src_view_type = typename From::const_type;

  To dst_values;
  src_view_type src_values;
  int dst_offset;

  CopyRows(const To& to, int offset, const From& from) : dst_values(to), src_values(from), dst_offset(offset) {}

  WEFT_FUNCTION void operator()(int i) const { impl::copy_row(dst_values, dst_offset + i, src_values, i); }
};

// Row i comes from row `src_offset + sort_order(i)`.
template <class To, class Order, class From>
struct GatherRows {
  using src_view_type = typename From::const_type;
  using perm_view_type = typename Order::const_type;

  To dst_values;
  perm_view_type sort_order;
  src_view_type src_values;
  int src_offset;

  GatherRows(const To& to, const Order& order, const From& from, int offset)
      : dst_values(to), sort_order(order), src_values(from), src_offset(offset) {}

  WEFT_FUNCTION void operator()(int i) const {
    impl::copy_row(dst_values, i, src_values, static_cast<std::size_t>(src_offset + sort_order(i)));
  }
};

}  // namespace weft::impl
