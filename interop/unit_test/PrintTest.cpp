// interop/downstream compares many more with numpy's own text.
#include <sstream>
#include <weft/Interop/Print.hpp>

#include "Numbered.hpp"

namespace weft::test::printing {

template <class AnyView>
std::string printed(const AnyView& view) {
  std::ostringstream text;
  text << view;
  return text.str();
}

WEFT_TEST(Print, ShowsElementsInTheOrderOfTheirIndices) {
  const auto small = numbered(View<int**, LayoutLeft, Space>("small", 2, 3));
  EXPECT_EQ(printed(small), "[[    0   100   200]\n [10000 10100 10200]]");
  EXPECT_EQ(printed(subview(small, ALL, 1)), "[  100 10100]");
  EXPECT_EQ(printed(subview(small, 1, 1)), "10100");
  EXPECT_EQ(printed(numbered(View<float*, Upturned, Space>("upturned", 2))), "[    0. 10000.]");
  EXPECT_EQ(printed(View<int**, Space>()), "[]");
}

WEFT_TEST(Print, ElidesTheMiddleOfALargeView) {
  const auto large = numbered(View<int***, Space>("large", 1, 7, 200));
  EXPECT_EQ(printed(large),
            "[[[  0   1   2 ... 197 198 199]\n  [100 101 102 ... 297 298 299]\n  [200 201 202 ... 397 398 399]\n  ...\n"
            "  [400 401 402 ... 597 598 599]\n  [500 501 502 ... 697 698 699]\n  [600 601 602 ... 797 798 799]]]");
}

struct Cell {
  int owner = 3;
};

std::ostream& operator<<(std::ostream& out, const Cell& cell) { return out << '#' << cell.owner; }

WEFT_DEFAULT_TEST(Print, UsesAnElementsOwnOperator) { EXPECT_EQ(printed(View<Cell*>("cells", 2)), "[#3 #3]"); }

}  // namespace weft::test::printing
