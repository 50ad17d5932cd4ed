// The type that a loop counts in names its kernel. Each of nvcc's passes checks these assertions for itself, so they
// hold the passes to one answer.
#include "Support.hpp"

namespace weft::test::loop_index {

struct Plain {};
template <int>
struct Numbered {};

using Line = RangePolicy<IndexType<std::int64_t>>;
template <class Tag>
using TaggedLine = RangePolicy<Tag, IndexType<std::int64_t>>;
using Plane = MDRangePolicy<Rank<2>, IndexType<std::int64_t>>;

template <class Index, class Functor, class Policy = Line, class... Rest>
constexpr bool counts_in = std::is_same_v<typename impl::loop_traits_t<Functor, Policy, Rest...>::Index, Index>;

template <class... Parameters>
struct Takes {
  WEFT_FUNCTION void operator()(Parameters...) const;
};

static_assert(counts_in<int, Takes<int>> && counts_in<int, Takes<const int&>>);
static_assert(counts_in<unsigned, Takes<unsigned>> && counts_in<unsigned, Takes<const unsigned&>>);
static_assert(counts_in<std::int64_t, Takes<long>> && counts_in<std::int64_t, Takes<const long long&>>);
static_assert(counts_in<std::int64_t, Takes<std::size_t>>);

static_assert(counts_in<int, Takes<Plain, int>, TaggedLine<Plain>>);
static_assert(counts_in<unsigned, Takes<const Plain&, const unsigned&>, TaggedLine<Plain>>);
static_assert(counts_in<std::int64_t, Takes<Plain, long>, TaggedLine<Plain>>);

static_assert(counts_in<int, Takes<int, double&>, Line, double>);
static_assert(counts_in<int, Takes<int, double&, long&>, Line, double, long>);
static_assert(counts_in<unsigned, Takes<unsigned, double*>, Line, double* const>);
static_assert(counts_in<int, Takes<Plain, int, long&, bool>, TaggedLine<Plain>, long, const bool>);

static_assert(counts_in<int, Takes<int, int>, Plane> && counts_in<int, Takes<long, int>, Plane>);
static_assert(counts_in<unsigned, Takes<std::size_t, unsigned>, Plane>);
static_assert(counts_in<std::int64_t, Takes<int, unsigned>, Plane>);

// What a range is checked against.
template <class Parameter, std::size_t K, class Functor, class Policy = Line>
constexpr bool checks = std::is_same_v<impl::index_parameter_t<impl::BodyOf<Functor, Policy>, K>, Parameter>;

static_assert(checks<std::int16_t, 0, Takes<short>> && checks<std::uint8_t, 0, Takes<const unsigned char&>>);
static_assert(checks<std::uint64_t, 0, Takes<std::size_t>> && checks<std::int64_t, 0, Takes<long long>>);
static_assert(checks<std::uint16_t, 0, Takes<Plain, std::uint16_t>, TaggedLine<Plain>>);
static_assert(checks<int, 0, Takes<int, unsigned>, Plane> && checks<unsigned, 1, Takes<int, unsigned>, Plane>);
static_assert(checks<double, 0, Takes<float>> && checks<double, 1, Takes<int, bool>, Plane>);
static_assert(counts_in<std::int64_t, Takes<short>>);

struct Inherits : Takes<int> {};
static_assert(counts_in<int, Inherits>);

struct Overloaded {
  WEFT_FUNCTION int operator()(int) const noexcept;
  WEFT_FUNCTION void operator()(const TeamPolicy<>::member_type&) const;
  WEFT_FUNCTION void operator()(unsigned, double&) const;
  template <int N>
  WEFT_FUNCTION void operator()(Numbered<N>, const int&) const;
  template <class Index>
  WEFT_FUNCTION void operator()(Plain, Index) const;
};
static_assert(counts_in<int, Overloaded> && counts_in<unsigned, Overloaded, Line, double>);
static_assert(counts_in<int, Overloaded, TaggedLine<Numbered<3>>>);
static_assert(counts_in<std::int64_t, Overloaded, TaggedLine<Plain>>);

struct IndexOrTeam {
  WEFT_FUNCTION void operator()(int) const;
  template <class Team>
  WEFT_FUNCTION auto operator()(const Team& team) const {
    return team.league_rank();
  }
};
static_assert(counts_in<int, IndexOrTeam>);

struct EitherWidth {
  WEFT_FUNCTION void operator()(int) const;
  WEFT_FUNCTION void operator()(long) const;
};
static_assert(counts_in<std::int64_t, EitherWidth>);

// In the host's pass, nvcc replaces each of these lambdas with a wrapper.
WEFT_TEST(LoopIndex, IsThatOfALambda) {
  const View<long*, Space> sums("sums", 3);
  const auto narrow = WEFT_LAMBDA(int i) { sums(i) += 1; };
  const auto positive = WEFT_LAMBDA(const unsigned& i) { sums(i) += 10; };
  const auto wide = WEFT_LAMBDA(long i) { sums(i) += 100; };
  const auto tagged = WEFT_LAMBDA(Plain, int i) { sums(i) += 1000; };
  const auto generic = [](auto i) { return i % 2; };
  static_assert(counts_in<int, decltype(narrow)> && counts_in<unsigned, decltype(positive)>);
  static_assert(counts_in<std::int64_t, decltype(wide)> && counts_in<int, decltype(tagged), TaggedLine<Plain>>);
  static_assert(counts_in<std::int64_t, decltype(generic)>);

  parallel_for(RangePolicy<Space>(0, 3), narrow);
  parallel_for(RangePolicy<Space>(1, 3), positive);
  parallel_for(RangePolicy<Space>(2, 3), wide);
  parallel_for(RangePolicy<Space, Plain>(0, 1 + generic(1)), tagged);
  EXPECT_EQ(to_vector(sums), (std::vector<long>{1001, 1011, 111}));
}

}  // namespace weft::test::loop_index
