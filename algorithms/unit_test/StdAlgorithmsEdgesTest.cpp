// Iterators, errors, early stops, and elements that are not plain numbers.
#include <iterator>
#include <memory>
#include <weft/Algorithms/StdAlgorithms.hpp>
#include <weft/Parallel/Graph.hpp>

#include "Teams.hpp"

using namespace weft;
using namespace weft::test;
namespace alg = weft::algorithms;

static_assert(std::random_access_iterator<decltype(alg::begin(View<int*, LayoutStride>()))>);
static_assert(std::is_same_v<decltype(*alg::cbegin(View<int*>())), const int&>);

namespace std_edges {

struct IsEven {
  WEFT_FUNCTION bool operator()(int x) const { return x % 2 == 0; }
};

template <class Space>
struct CountedIsOne {
  View<int, Space> calls;
  WEFT_FUNCTION bool operator()(int x) const {
    atomic_inc(&calls());
    return x == 1;
  }
};

struct SameTens {
  WEFT_FUNCTION bool operator()(int a, int b) const { return a / 10 == b / 10; }
};

using Ints = std::vector<int>;

}  // namespace std_edges

using namespace std_edges;

WEFT_DEFAULT_TEST(StdIterators, WalkAColumnAndLeaveUnqualifiedCallsToStd) {
  using namespace std;
  const View<int* [2], LayoutRight, HostSpace> matrix("matrix", 4);
  const auto column = subview(matrix, ALL, 1);
  const Ints values{4, 1, 3, 2};
  auto first = alg::begin(column);
  const auto last = alg::end(column);
  copy(values.begin(), values.end(), first);
  iter_swap(first, first + 1);
  EXPECT_EQ(to_vector(column), (Ints{1, 4, 3, 2}));
  EXPECT_EQ(to_vector(subview(matrix, ALL, 0)), Ints(4));
  EXPECT_EQ(distance(first, last), 4);
  EXPECT_EQ(alg::distance(last, first), -4);
  EXPECT_EQ(*first++, 1);
  EXPECT_EQ(first[1], 3);
  EXPECT_TRUE(first-- > alg::cbegin(column));
  EXPECT_TRUE(first == alg::cbegin(column) && 4 + first == alg::cend(column));
}

WEFT_DEFAULT_TEST(StdIterators, OfDifferentSlicesCompareByPlace) {
  const View<int* [3], LayoutRight, HostSpace> matrix("matrix", 9);
  const auto check = [](const auto& whole) {
    const auto tail = subview(whole, make_pair(4, 9));
    for (int i = 0; i <= 9; ++i)
      for (int k = 0; k <= 5; ++k) {
        const auto a = alg::begin(whole) + i, b = alg::begin(tail) + k;
        ASSERT_TRUE(b - a == 4 + k - i && (a == b) == (i == 4 + k) && (a < b) == (i < 4 + k));
      }
  };
  check(subview(matrix, ALL, 1));
  check(View<int*, HostSpace>(matrix.data(), 9));
}

WEFT_TEST(StdAlgorithms, AreCompleteOnReturn) {
  const Space space = partition_space(Space(), 1)[0];
  const View<int*, SharedHostPinnedSpace> x("x", 3000), sums("sums", 3000);
  alg::fill(space, x, 7);
  EXPECT_EQ(x(2999), 7);
  alg::exclusive_scan(space, x, sums, 0);
  EXPECT_EQ(sums(2999), 7 * 2999);
  alg::remove_if(space, sums, IsEven());
  EXPECT_EQ(sums(1499), 7 * 2999);
}

WEFT_TEST(StdAlgorithms, UniqueKeepsTheFirstOfARunInATeamAndOtherwiseTheLast) {
  const Ints numbers = tabulate(2000, [](int i) { return i; });
  const auto x = to_view<Space>(numbers), y = to_view<Space>(numbers);
  parallel_for(
      TeamPolicy<Space>(1, AUTO), WEFT_LAMBDA(const Member<Space>& team) { alg::unique(team, x, SameTens()); });
  alg::unique(Space(), y, SameTens());
  EXPECT_EQ(to_vector(subview(x, make_pair(0, 200))), tabulate(200, [](int i) { return 10 * i; }));
  EXPECT_EQ(to_vector(subview(y, make_pair(0, 200))), tabulate(200, [](int i) { return 10 * i + 9; }));
}

WEFT_DEFAULT_TEST(StdAlgorithms, KeepTheCountsOfElementsThatAreViews) {
  using Host = DefaultHostExecutionSpace;
  const View<int*> inner("inner", 1);
  {
    const View<View<int*>*, HostSpace> a("a", 100), b("b", 100);
    for (int i = 0; i < 100; i += 2) a(i) = inner;
    alg::copy(Host(), a, b);
    EXPECT_EQ(inner.use_count(), 101);
    alg::rotate(Host(), a, 7);
    alg::remove_if(Host(), b, [](const View<int*>& view) { return !view.is_allocated(); });
    alg::fill(Host(), subview(b, make_pair(50, 100)), View<int*>());
    EXPECT_EQ(inner.use_count(), 101);
  }
  EXPECT_EQ(inner.use_count(), 1);
}

WEFT_DEFAULT_TEST(StdAlgorithms, NameWhatIsTooShortAndWriteNothing) {
  const Space space;
  const auto five = to_view<Space>(Ints{2, 4, 5, 6, 7});
  const View<int*, Space> two("two", 2), three("three", 3);
  EXPECT_ERROR(alg::copy("pack", space, five, two), "copy \"pack\"", "\"two\" has 2", "5 are needed", "\"values\"");
  EXPECT_ERROR(alg::copy_backward(space, five, two), "copy_backward: View \"two\"");
  EXPECT_ERROR(alg::copy_n(space, two, 3, three), "\"two\" has 2", "3 are needed");
  EXPECT_ERROR(alg::copy_if(space, five, two, IsEven()), "\"two\" has 2", "3 are needed");
  EXPECT_ERROR(alg::swap_ranges(space, five, three), "\"three\" has 3");
  EXPECT_ERROR(alg::inclusive_scan(space, five, three), "\"three\" has 3");
  EXPECT_ERROR(alg::transform_reduce(space, three, two, 0), "\"two\" has 2", "3 are needed", "\"three\"");
  EXPECT_ERROR(alg::rotate_copy(space, two, 3, three), "\"two\" has 2", "3 are needed");
  EXPECT_ERROR(alg::rotate_copy(space, two, -1, three), "rotate about is -1");
  EXPECT_ERROR(alg::copy(space, alg::end(two), alg::begin(two), three), "first to last is -2");
  EXPECT_EQ(to_vector(two), Ints(2));
  EXPECT_EQ(to_vector(three), Ints(3));

  EXPECT_TRUE(alg::copy_if(space, five, three, IsEven()) == alg::end(three));
  EXPECT_EQ(to_vector(three), (Ints{2, 4, 6}));
}

WEFT_TEST(StdAlgorithms, SearchesStopEarlyAndCrossTheirWindows) {
  const int window = static_cast<int>(impl::algo::OnInstance<Space>{{}, Space()}.search_window());
  const View<int*, Space> x("x", 4 * window);
  const CountedIsOne<Space> is_one{View<int, Space>("calls")};
  for (const int place : {3 * window, window, window - 1}) {
    deep_copy(subview(x, place), 1);
    deep_copy(is_one.calls, 0);
    EXPECT_EQ(alg::find_if(Space(), x, is_one) - alg::begin(x), place);
  }
  EXPECT_LE(on_host(is_one.calls)(), window);
}

// A long range is taken in groups on the host. Its end falls on each side of a group's.
WEFT_TEST(StdAlgorithms, SearchAndCompactAtEveryPlaceOfAGroup) {
  const int window = static_cast<int>(impl::algo::OnInstance<Space>{{}, Space()}.search_window());
  for (const int n : {window + 31, window + 32, window + 33}) {
    auto twin = tabulate(n, [](int i) { return static_cast<int>(scramble(i) % 2); });
    const View<int*, Space> x = to_view<Space>(twin), kept("kept", n);
    const auto count = alg::unique_copy(Space(), x, kept) - alg::begin(kept);
    twin.erase(std::unique(twin.begin(), twin.end()), twin.end());
    EXPECT_EQ(to_vector(subview(kept, make_pair(0, static_cast<int>(count)))), twin);
    for (const int place : {n - 1, window, window - 1, 63, 45, 32, 31, 0}) {
      deep_copy(subview(x, place), 7);
      EXPECT_EQ(alg::find(Space(), x, 7) - alg::begin(x), place);
    }
  }
}

// The elements can only be moved, and a moved one is null, so reading a neighbour too late would crash.
WEFT_TEST(StdAlgorithms, FindExtremesAtEveryPlaceOfAGroup) {
  constexpr int n = 613;
  for (int place = 0; place < n; place += Space::impl_is_gpu ? 101 : 1) {
    Ints values(n);
    for (int i = 0; i < n; ++i) values[i] = i % 97 == 5 ? 9 : i % 89 == 7 ? 1 : 5;
    // A new extreme, or a tie with the old ones.
    values[place] = place % 3 == 0 ? 1 : 0;
    values[(place + 200) % n] = place % 3 == 1 ? 9 : 10;
    const auto view = to_view<Space>(values);
    const auto first = alg::begin(view);
    const auto expected = std::minmax_element(values.begin(), values.end());
    const auto found = alg::minmax_element(Space(), view);
    ASSERT_EQ(found.first - first, expected.first - values.begin()) << place;
    ASSERT_EQ(found.second - first, expected.second - values.begin()) << place;
    ASSERT_EQ(alg::min_element(Space(), view) - first, expected.first - values.begin()) << place;
    ASSERT_EQ(alg::max_element(Space(), view) - first, std::ranges::max_element(values) - values.begin()) << place;
  }
}

WEFT_DEFAULT_TEST(StdAlgorithms, MoveEachElementOnceAndReadNoneAfterwards) {
  using Host = DefaultHostExecutionSpace;
  using Owned = std::unique_ptr<int>;
  const auto thin_out = [](const auto& on, Owned* first, Owned* last) {
    last = alg::unique(on, first, last, [](const Owned& a, const Owned& b) { return *a / 3 == *b / 3; });
    return alg::shift_left(on, first, last, 1);
  };
  const int threads = Host().concurrency();
  for (const bool in_team : {false, true}) {
    auto owned = tabulate(900, [](int i) { return std::make_unique<int>(i); });
    Owned *const first = owned.data(), *last = nullptr;
    if (in_team)
      parallel_for(TeamPolicy<Host>(1, threads), [&](const Member<Host>& team) {
        Owned* const mine = thin_out(team, first, first + owned.size());
        if (team.team_rank() == 0) last = mine;
      });
    else last = thin_out(Host(), first, first + owned.size());
    ASSERT_EQ(last - first, 299);
    EXPECT_EQ(tabulate(299, [&](int i) { return *first[i]; }),
              tabulate(299, [&](int i) { return 3 * i + (in_team ? 3 : 5); }));
  }
}

WEFT_DEFAULT_TEST(StdAlgorithms, TakeAtomicViews) {
  const auto plain = to_view<Space>(Ints{1, 2, 3, 4, 5});
  const View<int*, Space, MemoryTraits<Atomic>> atomic = plain;
  alg::reverse(Space(), atomic);
  alg::shift_right(Space(), atomic, 1);
  EXPECT_EQ(to_vector(plain), (Ints{5, 5, 4, 3, 2}));
}

WEFT_DEFAULT_TEST(StdAlgorithms, AnErrorInAHostTeamNamesTheView) {
  using Host = DefaultHostExecutionSpace;
  const View<int*, Host> two("two", 2);
  const auto overfill = [=](const Member<Host>& team) { alg::fill_n(team, two, 3, 1); };
  EXPECT_ERROR(parallel_for(TeamPolicy<Host>(1, 1), overfill), "fill_n", "\"two\" has 2");
}

WEFT_TEST(StdAlgorithms, AGraphKeepsTheirViewsAndTemporaries) {
  const Space space;
  const auto values = to_view<Space>(std::vector{1, 2, 3, 4});
  const Graph graph = [&] {
    const View<int*, Space> unseen("unseen", 4);
    return record_graph(space, [&] {
      alg::fill(space, unseen, 7);
      alg::shift_left(space, values, 1);
    });
  }();
  const View<int*, Space> bystanders[] = {View<int*, Space>("first", 4), View<int*, Space>("second", 4)};
  graph.submit();
  graph.submit();
  EXPECT_EQ(to_vector(subview(values, std::pair(0, 2))), (std::vector{3, 4}));
  for (const auto& bystander : bystanders) EXPECT_EQ(to_vector(bystander), std::vector(4, 0));
}
