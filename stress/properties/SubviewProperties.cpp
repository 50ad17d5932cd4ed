// Subviews of subviews. The kinds of slice are template arguments, so a table for each type of View holds its choices.
#include <utility>

#include "ArrayModel.hpp"

namespace weft::test::subviews {

// A pattern is a number with a digit for each dimension, the first dimension's lowest.
enum Kind : std::uint8_t { index, range, all, kinds };

constexpr Kind kind_in(int pattern, int dimension) {
  return dimension == 0 ? static_cast<Kind>(pattern % kinds) : kind_in(pattern / kinds, dimension - 1);
}

constexpr int pattern(const char* letters) {
  return *letters == '\0' ? 0
                          : (*letters == 'i'   ? index
                             : *letters == 'r' ? range
                                               : all) +
                                kinds * pattern(letters + 1);
}

// Every pattern up to rank 3. Above that, those that only just keep LayoutLeft or LayoutRight, or only just lose it.
template <int Rank>
constexpr auto patterns() {
  if constexpr (Rank == 5)
    return std::integer_sequence<int, pattern("riaaa"), pattern("raiar"), pattern("riaar"), pattern("raria"),
                                 pattern("iraai"), pattern("rrrrr")>();
  else if constexpr (Rank == 4)
    return std::integer_sequence<int, pattern("riaa"), pattern("iraa"), pattern("raaa"), pattern("aaia"),
                                 pattern("araa"), pattern("riar"), pattern("raar"), pattern("rari"), pattern("aara"),
                                 pattern("riir")>();
  else return std::make_integer_sequence<int, Rank == 3 ? 27 : Rank == 2 ? 9 : 3>();
}

struct Chain {
  Case& c;
  ArrayModel model;
  const int* base;
  std::int64_t slices_left;

  // Chooses slices of these kinds, and takes them of the model. There are none if an index meets an empty dimension.
  std::vector<Cut> cut(int chosen) {
    std::vector<Cut> cuts;
    std::string text = "subview:";
    for (int d = 0; d < model.rank(); ++d) {
      const std::int64_t extent = model.extents[d];
      if (kind_in(chosen, d) == all) {
        cuts.push_back({0, extent});
        text += " ALL";
      } else if (kind_in(chosen, d) == index) {
        if (extent == 0) return {};
        const std::int64_t i = c.between(0, extent - 1);
        cuts.push_back({i, i + 1, true});
        text += ' ' + std::to_string(i);
      } else {
        const std::int64_t length = extent == 0 || c.one_in(20) ? 0 : c.between(1, extent);
        const std::int64_t first = c.between(0, extent - length);
        cuts.push_back({first, first + length});
        text += " [" + std::to_string(first) + ", " + std::to_string(first + length) + ')';
      }
    }
    c.note(text);
    model = model.sliced(cuts);
    return cuts;
  }
};

template <Kind K>
auto slice_from([[maybe_unused]] const Cut& cut) {
  if constexpr (K == index) return cut.first;
  else if constexpr (K == range) return pair<std::int64_t, std::int64_t>(cut.first, cut.last);
  else return ALL;
}

template <class AnyView>
[[gnu::noinline]] void check_and_go_on(Chain& chain, const AnyView& view);

template <int Pattern, class AnyView, int... D>
void take_subview(Chain& chain, const AnyView& view, const Cut* cuts, std::integer_sequence<int, D...>) {
  check_and_go_on(chain, subview(view, slice_from<kind_in(Pattern, D)>(cuts[D])...));
}

template <class AnyView, int... Patterns>
void take_any_subview(Chain& chain, const AnyView& view, std::integer_sequence<int, Patterns...>) {
  using Dimensions = std::make_integer_sequence<int, AnyView::Rank>;
  using Taker = void (*)(Chain&, const AnyView&, const Cut*, Dimensions);
  static constexpr Taker takers[] = {take_subview<Patterns>...};
  static constexpr int numbers[] = {Patterns...};
  const std::int64_t choice = chain.c.between(0, sizeof...(Patterns) - 1);
  if (const std::vector<Cut> cuts = chain.cut(numbers[choice]); !cuts.empty())
    takers[choice](chain, view, cuts.data(), Dimensions());
}

// The extents, the size, the span, and then the place of each element.
template <class AnyView>
[[gnu::noinline]] Numbers measure(const Chain& chain, const AnyView& view) {
  Numbers found;
  for (int d = 0; d < static_cast<int>(AnyView::Rank); ++d) found.push_back(view.extent(d));
  found.push_back(view.size());
  found.push_back(view.span());
  for (std::int64_t k = 0, size = chain.model.size(); k < size; ++k) {
    const auto i = chain.model.indices(k);
    found.push_back(&view.access(i[0], i[1], i[2], i[3], i[4]) - chain.base);
  }
  return found;
}

Numbers measure(const ArrayModel& model) {
  Numbers expected = model.extents;
  expected.push_back(model.size());
  expected.push_back(model.span());
  for (const std::int64_t offset : model.offsets()) expected.push_back(offset);
  return expected;
}

template <class AnyView>
void check_and_go_on(Chain& chain, const AnyView& view) {
  const Numbers expected = measure(chain.model);
  require_equal("extents, size, span and offsets", measure(chain, view), expected);
  require_equal("the same, rebuilt from layout()", measure(chain, AnyView(view.data(), view.layout())), expected);
  if constexpr (AnyView::Rank > 0)
    if (chain.slices_left-- > 0) take_any_subview(chain, view, patterns<AnyView::Rank>());
}

template <class Data, class Layout>
void slice_repeatedly(Case& c) {
  using Whole = Subview<View<int, HostSpace>>;
  using Root = View<Data, Layout, Whole::device_type, Whole::memory_traits>;  // spelt as its subviews are
  c.noted("layout (left, right, stride)", static_cast<int>(order_of<Layout>));
  Numbers extents = c.extents(Root::rank_dynamic, Root::rank_dynamic == Root::Rank ? 1000 : 30);
  for (unsigned d = Root::rank_dynamic; d < Root::Rank; ++d) extents.push_back(Root::static_extent(d));
  c.noted("run-time extents", Root::rank_dynamic);
  // With every extent fixed there is no stride to pad; nor for LayoutRight with the last one fixed.
  const bool may_pad = order_of<Layout> == Order::right ? Root::rank_dynamic == Root::Rank : Root::rank_dynamic > 0;
  const ArrayModel model = any_array(c, extents, order_of<Layout>, may_pad);
  const Root root("root", layout_of<Layout>(model, Root::Rank));
  Chain chain{c, model, root.data(), 4};
  check_and_go_on(chain, root);
}

WEFT_DEFAULT_TEST(SubviewProperty, FindsTheElementsThatIndexArithmeticDoes) {
  for_each_case(5000, [](Case& c) {
    c.try_one_of({slice_repeatedly<int***, LayoutLeft>, slice_repeatedly<int***, LayoutRight>,
                  slice_repeatedly<int****, LayoutLeft>, slice_repeatedly<int****, LayoutRight>,
                  slice_repeatedly<int*****, LayoutLeft>, slice_repeatedly<int*****, LayoutRight>,
                  slice_repeatedly<int****, LayoutStride>, slice_repeatedly<int* [4][3], LayoutLeft>,
                  slice_repeatedly<int* [4][3], LayoutRight>, slice_repeatedly<int[2][4][3], LayoutLeft>,
                  slice_repeatedly<int[2][4][3], LayoutRight>});
  });
}

}  // namespace weft::test::subviews
