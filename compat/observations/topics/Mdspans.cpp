#include <array>

#include "ViewText.hpp"

namespace observations::mdspans {
using namespace view_text;
using Kokkos::dextents, Kokkos::full_extent, Kokkos::layout_left, Kokkos::layout_right, Kokkos::layout_stride;
using Kokkos::mdspan, Kokkos::submdspan;
using Kokkos::Experimental::layout_left_padded, Kokkos::Experimental::layout_right_padded;

int memory[400];

template <class M>
void see_mdspan(const std::string& what, const M& m) {
  using Layout = typename M::layout_type;
  see(what + ": left, right, strided, dynamic extents", std::is_same_v<Layout, layout_left>,
      std::is_same_v<Layout, layout_right>, std::is_same_v<Layout, layout_stride>, M::rank_dynamic());
  see(what + ": extents, strides", extents(m), strides(m));
  see(what + ": start, size, span", static_cast<int*>(m.data_handle()) - memory, m.size(),
      m.mapping().required_span_size());
  see(what + ": empty, exhaustive, always", m.empty(), m.is_exhaustive(), M::is_always_exhaustive());
}
#define SEE_MDSPAN(...) see_mdspan(#__VA_ARGS__, __VA_ARGS__)

using Plain = Kokkos::default_accessor<int>;
using Every = Kokkos::strided_slice<int, int, int>;
using Three = dextents<int, 3>;
using Two = dextents<int, 2>;

OBSERVE(Extents) {
  using Mixed = Kokkos::extents<int, 2, Kokkos::dynamic_extent, 4>;
  SEE(Mixed::rank(), Mixed::rank_dynamic(), Mixed::static_extent(1), Mixed().extent(1), Mixed(3).extent(1));
  SEE(Mixed(3) == Three(2, 3, 4), Mixed(2, 3, 4) == Three(2, 3, 5), Mixed(Three(2, 3, 4)).extent(1));
  SEE(Three(std::array{5, 6, 7}).extent(2));
}

OBSERVE(Layouts) {
  SEE_MDSPAN(mdspan<int, Three>(memory, 2, 3, 4));
  SEE_MDSPAN(mdspan<int, Three, layout_left>(memory, 2, 3, 4));
  SEE_MDSPAN(mdspan<int, Three>(memory, 2, 0, 4));
  SEE_MDSPAN(mdspan<int, Kokkos::extents<int>>(memory));
  SEE_MDSPAN(mdspan(memory + 0, layout_stride::mapping<Two>(Two(2, 3), std::array{1, 5})));
  SEE_MDSPAN(mdspan(memory + 0, layout_stride::mapping<Two>(Two(2, 3), std::array{3, 1})));
  SEE(layout_right::mapping<Three>(Three(2, 3, 4))(1, 2, 3), layout_left::mapping<Three>(Three(2, 3, 4))(1, 1, 1));
  SEE(layout_stride::mapping<Two>(Two(2, 3), std::array{3, 1}) == layout_right::mapping<Two>(Two(2, 3)));
}

OBSERVE(Padded) {
  SEE_MDSPAN(mdspan<int, Three, layout_left_padded<4>>(memory, 3, 2, 2));
  SEE_MDSPAN(mdspan<int, Three, layout_right_padded<4>>(memory, 2, 3, 5));
  SEE_MDSPAN(mdspan<int, Three, layout_right_padded<4>>(memory, 2, 3, 8));
  SEE_MDSPAN(mdspan(memory + 0, layout_right_padded<Kokkos::dynamic_extent>::mapping<Two>(Two(2, 5), 3)));
}

OBSERVE(Slices) {
  const mdspan<int, Three> m(memory, 4, 5, 6);
  const std::pair some(1, 3);
  SEE_MDSPAN(submdspan(m, 1, 2, 3));
  SEE_MDSPAN(submdspan(m, 1, full_extent, full_extent));
  SEE_MDSPAN(submdspan(m, 1, some, full_extent));
  SEE_MDSPAN(submdspan(m, full_extent, 1, some));
  SEE_MDSPAN(submdspan(m, some, full_extent, some));
  SEE_MDSPAN(submdspan(m, full_extent, some, 1));
  SEE_MDSPAN(submdspan(m, 1, 1, Every{1, 5, 2}));
  SEE_MDSPAN(submdspan(m, 1, 1, std::pair(6, 6)));
}

OBSERVE_DIFFERENCE(OneElementOrNone, "`mdspan`") {
  const mdspan<int, Three> m(memory, 4, 5, 6);
  SEE_MDSPAN(submdspan(m, 1, 1, Every{1, 2, 4}));
  SEE_MDSPAN(submdspan(m, 1, 1, Every{1, 0, 2}));
}

OBSERVE(OfViews) {
  Right<int***> right(memory, 2, 3, 4);
  SEE_MDSPAN(right.to_mdspan());
  SEE_MDSPAN(Left<int* [3]>(memory, 2).to_mdspan());
  SEE_MDSPAN(Strided<int**>(memory, LayoutStride(2, 1, 3, 5)).to_mdspan());
  SEE_MDSPAN(Right<int***>(memory, padded(LayoutRight(2, 3, 4), 8)).to_mdspan());
  SEE_MDSPAN(mdspan<int, dextents<std::size_t, 3>, layout_stride>(right.to_mdspan(Plain())));
}

OBSERVE(ToViews) {
  using Sizes = dextents<std::size_t, 3>;
  const Right<int***> right(mdspan<int, Sizes>(memory, 2, 3, 4));
  see_shape("right", right);
  see_owner("right", right);
  see_shape("strided", Strided<int***>(mdspan<int, Sizes, layout_left>(memory, 2, 3, 4)));
  see_shape("padded left", Left<int***>(mdspan<int, Sizes, layout_left_padded<4>>(memory, 3, 2, 2)));
  see_shape("padded right", Right<int***>(mdspan<int, Sizes, layout_right_padded<4>>(memory, 2, 3, 5)));
}

OBSERVE_DIFFERENCE(Owners, "`mdspan`") {
  Right<int*> a("a", 3);
  const auto m = a.to_mdspan();
  SEE(a.use_count(), &m[0] == a.data());
}

}  // namespace observations::mdspans
