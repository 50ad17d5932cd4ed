// Each algorithm against its twin in the standard library, on columns of a matrix.
#include <numeric>
#include <weft/Algorithms/StdAlgorithms.hpp>

#include "Teams.hpp"

using namespace weft;
using namespace weft::test;

namespace std_twins {

using Word = unsigned;

struct IsOdd {
  WEFT_FUNCTION Word operator()(Word x) const { return x % 2 * 4; }  // true need not be 1
};
struct SameHalf {
  WEFT_FUNCTION bool operator()(Word x, Word y) const { return x / 2 == y / 2; }
};
struct LowerHalf {
  WEFT_FUNCTION bool operator()(Word x, Word y) const { return x / 2 < y / 2; }
};
struct Triple {
  WEFT_FUNCTION Word operator()(Word x = 14) const { return 3 * x + 1; }
};
struct Bump {
  WEFT_FUNCTION void operator()(Word& x) const { x += 5; }
};
// 0 is not its identity.
struct AddMore {
  WEFT_FUNCTION Word operator()(Word x, Word y) const { return x + y + 7; }
};
// Composes shifts and reflections, so it is associative but does not commute. 0 is not its identity either.
struct Compose {
  WEFT_FUNCTION Word operator()(Word x, Word y) const {
    x ^= 5, y ^= 5;
    return (((y % 2 == 1 ? -(x / 2) : x / 2) + y / 2) * 2 + (x ^ y) % 2) ^ 5;
  }
};

namespace twin {
using namespace std;

// These two keep the last of each run.
template <class Iterator, class... Same>
Iterator unique_copy(Iterator first, Iterator last, Iterator to, Same... same) {
  std::vector<Word> kept(first, last);
  return std::copy(std::unique(kept.rbegin(), kept.rend(), same...).base(), kept.end(), to);
}
template <class Iterator, class... Same>
Iterator unique(Iterator first, Iterator last, Same... same) {
  return twin::unique_copy(first, last, first, same...);
}
}  // namespace twin

// Which elements of `a` have a specified value afterwards.
enum Valid : std::uint8_t { all, before_result, from_result };

// X(name, valid, (arguments with Views), (arguments with iterators)). The inputs are `a` and `b`, the outputs `c` and
// `d`; `p` is a piece of `b`, `k` a position and `v` a value.
#define FOR_EACH_CASE(X)                                                                                 \
  X(find, all, (a, v), (a0, a1, v))                                                                      \
  X(find_if, all, (a, IsOdd()), (a0, a1, IsOdd()))                                                       \
  X(find_if_not, all, (a, IsOdd()), (a0, a1, IsOdd()))                                                   \
  X(all_of, all, (a, IsOdd()), (a0, a1, IsOdd()))                                                        \
  X(any_of, all, (a, IsOdd()), (a0, a1, IsOdd()))                                                        \
  X(none_of, all, (a, IsOdd()), (a0, a1, IsOdd()))                                                       \
  X(is_partitioned, all, (a, IsOdd()), (a0, a1, IsOdd()))                                                \
  X(partition_point, all, (d, IsOdd()), (d0, d1, IsOdd()))                                               \
  X(count, all, (a, v), (a0, a1, v))                                                                     \
  X(count_if, all, (a, IsOdd()), (a0, a1, IsOdd()))                                                      \
  X(adjacent_find, all, (a), (a0, a1))                                                                   \
  X(adjacent_find, all, (a, SameHalf()), (a0, a1, SameHalf()))                                           \
  X(is_sorted, all, (a), (a0, a1))                                                                       \
  X(is_sorted_until, all, (b, LowerHalf()), (b0, b1, LowerHalf()))                                       \
  X(min_element, all, (a), (a0, a1))                                                                     \
  X(max_element, all, (a, LowerHalf()), (a0, a1, LowerHalf()))                                           \
  X(minmax_element, all, (a, LowerHalf()), (a0, a1, LowerHalf()))                                        \
  X(mismatch, all, (a, b), (a0, a1, b0))                                                                 \
  X(mismatch, all, (a, p, SameHalf()), (a0, a1, p0, p1, SameHalf()))                                     \
  X(equal, all, (a, p), (a0, a1, p0, p1))                                                                \
  X(equal, all, (a, b, SameHalf()), (a0, a1, b0, SameHalf()))                                            \
  X(lexicographical_compare, all, (a, b), (a0, a1, b0, b1))                                              \
  X(lexicographical_compare, all, (p, a), (p0, p1, a0, a1))                                              \
  X(find_first_of, all, (a, p), (a0, a1, p0, p1))                                                        \
  X(search, all, (a, p, LowerHalf()), (a0, a1, p0, p1, LowerHalf()))                                     \
  X(search, all, (p, a, LowerHalf()), (p0, p1, a0, a1, LowerHalf()))                                     \
  X(find_end, all, (a, p), (a0, a1, p0, p1))                                                             \
  X(search_n, all, (a, k % 5, v, SameHalf()), (a0, a1, k % 5, v, SameHalf()))                            \
  X(for_each, all, (a, Bump()), (a0, a1, Bump()))                                                        \
  X(for_each_n, all, (a, k, Bump()), (a0, k, Bump()))                                                    \
  X(copy, all, (a, c), (a0, a1, c0))                                                                     \
  X(copy, all, (tail, a), (a0 + k, a1, a0))                                                              \
  X(copy_n, all, (a, k, c), (a0, k, c0))                                                                 \
  X(copy_backward, all, (p, c), (p0, p1, c1))                                                            \
  X(copy_backward, all, (head, a), (a0, a0 + k, a1))                                                     \
  X(move, all, (a, c), (a0, a1, c0))                                                                     \
  X(move_backward, all, (head, c), (a0, a0 + k, c1))                                                     \
  X(shift_left, before_result, (a, k), (a0, a1, k))                                                      \
  X(shift_left, before_result, (a, 2), (a0, a1, 2))                                                      \
  X(shift_right, from_result, (a, k), (a0, a1, k))                                                       \
  X(shift_right, from_result, (a, 2), (a0, a1, 2))                                                       \
  X(fill, all, (c, v), (c0, c1, v))                                                                      \
  X(fill_n, all, (c, k - 1, v), (c0, k - 1, v))                                                          \
  X(generate, all, (c, Triple()), (c0, c1, Triple()))                                                    \
  X(generate_n, all, (c, k, Triple()), (c0, k, Triple()))                                                \
  X(transform, all, (a, c, Triple()), (a0, a1, c0, Triple()))                                            \
  X(transform, all, (a, b, a, Compose()), (a0, a1, b0, a0, Compose()))                                   \
  X(replace, all, (a, v, 9U), (a0, a1, v, 9U))                                                           \
  X(replace_if, all, (a, IsOdd(), v), (a0, a1, IsOdd(), v))                                              \
  X(replace_copy, all, (a, c, v, 9U), (a0, a1, c0, v, 9U))                                               \
  X(replace_copy_if, all, (a, c, IsOdd(), v), (a0, a1, c0, IsOdd(), v))                                  \
  X(swap_ranges, all, (head, c), (a0, a0 + k, c0))                                                       \
  X(reverse, all, (a), (a0, a1))                                                                         \
  X(reverse_copy, all, (a, c), (a0, a1, c0))                                                             \
  X(rotate, all, (a, k), (a0, a0 + k, a1))                                                               \
  X(rotate_copy, all, (a, k, c), (a0, a0 + k, a1, c0))                                                   \
  X(copy_if, all, (a, c, IsOdd()), (a0, a1, c0, IsOdd()))                                                \
  X(remove_copy, all, (a, c, v), (a0, a1, c0, v))                                                        \
  X(remove_copy_if, all, (a, c, IsOdd()), (a0, a1, c0, IsOdd()))                                         \
  X(partition_copy, all, (a, c, d, IsOdd()), (a0, a1, c0, d0, IsOdd()))                                  \
  X(remove, before_result, (a, v), (a0, a1, v))                                                          \
  X(remove_if, before_result, (a, IsOdd()), (a0, a1, IsOdd()))                                           \
  X(unique, before_result, (a), (a0, a1))                                                                \
  X(unique_copy, all, (a, c, SameHalf()), (a0, a1, c0, SameHalf()))                                      \
  X(reduce, all, (a), (a0, a1))                                                                          \
  X(reduce, all, (a, v), (a0, a1, v))                                                                    \
  X(reduce, all, (a, v, AddMore()), (a0, a1, v, AddMore()))                                              \
  X(transform_reduce, all, (a, b, v), (a0, a1, b0, v))                                                   \
  X(transform_reduce, all, (a, v, AddMore(), Triple()), (a0, a1, v, AddMore(), Triple()))                \
  X(exclusive_scan, all, (a, a, v), (a0, a1, a0, v))                                                     \
  X(inclusive_scan, all, (a, c, Compose()), (a0, a1, c0, Compose()))                                     \
  X(inclusive_scan, all, (a, a, Compose(), v), (a0, a1, a0, Compose(), v))                               \
  X(transform_exclusive_scan, all, (a, c, v, Compose(), Triple()), (a0, a1, c0, v, Compose(), Triple())) \
  X(transform_inclusive_scan, all, (a, a, Compose(), Triple()), (a0, a1, a0, Compose(), Triple()))       \
  X(transform_inclusive_scan, all, (a, c, Compose(), Triple(), v), (a0, a1, c0, Compose(), Triple(), v)) \
  X(adjacent_difference, all, (a, c), (a0, a1, c0))                                                      \
  X(adjacent_difference, all, (a, a), (a0, a1, a0))

struct Case {
  const char* call;
  Valid valid;
};
#define DESCRIBE(name, valid, views, iterators) Case{#name #views, valid},
constexpr Case cases[] = {FOR_EACH_CASE(DESCRIBE)};

constexpr int columns = 5;  // the last is a gap that nothing may touch

template <class Memory>
using Matrices = View<Word** [columns], LayoutRight, Memory>;

struct Parameters {
  int which;
  bool has_views;
  int k;
  Word v;
};

// Turns any result into a number: an iterator into its place in the matrix. The comma lets `void` through.
struct Answer {
  const Word* matrix;
  long value = 0;

  template <class T>
  WEFT_FUNCTION long number(const T& result) const {
    if constexpr (std::is_integral_v<T>) return result;
    else if constexpr (requires { result.first; }) return number(result.first) * 1'000'003 + number(result.second);
    else if constexpr (std::is_class_v<T> && std::is_empty_v<T>) return 0;
    else return result.operator->() - matrix;
  }
  template <class T>
  WEFT_FUNCTION friend void operator,(const T& result, Answer& answer) {
    answer.value = answer.number(result);
  }
};

#define UNPACK(...) __VA_ARGS__
#define CALL(name, valid, views, iterators)                                \
  if (which-- == 0) {                                                      \
    if constexpr (std::is_same_v<On, ByStd>) twin::name iterators, answer; \
    else if (has_views) algorithms::name(on, UNPACK views), answer;        \
    else algorithms::name(on, UNPACK iterators), answer;                   \
  }

struct ByStd {};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-value"
WEFT_IMPL_FOR_EITHER_SIDE
template <class On, class Memory>
WEFT_FUNCTION long run([[maybe_unused]] const On& on, const Matrices<Memory>& matrices, int m, Parameters parameters) {
  using Column = View<Word*, LayoutStride, Memory, MemoryUnmanaged>;
  using algorithms::begin, algorithms::end;
  [[maybe_unused]] auto [which, has_views, k, v] = parameters;
  const int n = matrices.extent_int(1) - 1;
  Word* const matrix = &matrices(m, 0, 0);
  const Column a(matrix, LayoutStride(n, columns)), b(matrix + 1, a.layout()), c(matrix + 2, a.layout()),
      d(matrix + 3, a.layout()), p(&matrices(m, k, 1), LayoutStride(weft::min(n - k, 3), columns));
  [[maybe_unused]] const Column head(matrix, LayoutStride(k, columns)),
      tail(&matrices(m, k, 0), LayoutStride(n - k, columns));
  const auto a0 = begin(a), a1 = end(a), b0 = begin(b), b1 = end(b), c0 = begin(c), c1 = end(c), d0 = begin(d),
             d1 = end(d), p0 = begin(p), p1 = end(p);
  Answer answer{matrix};
  FOR_EACH_CASE(CALL)
  return answer.value;
}
#pragma GCC diagnostic pop

enum Input : std::uint8_t { all_odd, all_even, few_values, ascending, any_values, odd_then_even, inputs };

Word value_at(int input, int i, int n, Word seed) {
  const Word random = scramble(seed + i);
  const Word choices[] = {3, 4, random % 4, static_cast<Word>(i / 3), random, random % 4 * 2 + (i < n / 3 ? 1 : 0)};
  return choices[input];
}

// `weft_run(matrices, parameters)` runs a case on each matrix, and returns their answers.
template <class Space>
void compare_all(
    int n, int input, int copies,
    const std::function<std::vector<long>(const Matrices<typename Space::memory_space>&, Parameters)>& weft_run) {
  const Matrices<HostSpace> original("original", copies, n + 1), expected("expected", copies, n + 1),
      found("found", copies, n + 1);
  const Matrices<typename Space::memory_space> matrices("matrices", copies, n + 1);
  const Word seed = scramble(n * inputs + input);
  for (int m = 0; m < copies; ++m)
    for (int i = 0; i <= n; ++i) {
      const Word x = value_at(input, i, n, seed + m);
      const Word row[] = {x, x ^ (i == n - n / 4 - 1 ? seed % 4 : 0), 77, i < n * input / 5 ? 1U : 2U, 99};
      std::copy(row, row + columns, &original(m, i, 0));
    }

  for (int which = 0; which < std::ssize(cases); ++which) {
    const Word random = scramble(seed + which);
    const int k = static_cast<int>(random / 2 % (n + 1));
    const Parameters parameters{which, random % 2 == 0, k, original(0, k, 0)};
    SCOPED_TRACE(testing::Message() << cases[which].call << " of " << n << " elements, input " << input << ", k " << k);
    std::copy_n(original.data(), original.size(), expected.data());
    deep_copy(matrices, original);
    const std::vector<long> answers = weft_run(matrices, parameters);
    deep_copy(found, matrices);
    for (int m = 0; m < copies; ++m) {
      const long answer = run(ByStd(), expected, m, parameters);
      ASSERT_EQ(answers[m], answer);
      for (int i = 0; i < n && cases[which].valid != all; ++i)
        if ((i < answer / columns) != (cases[which].valid == before_result)) expected(m, i, 0) = found(m, i, 0);
    }
    ASSERT_TRUE(std::equal(found.data(), found.data() + found.size(), expected.data()));
  }
}

// Every lane joins its answer in, and then reads elements that others wrote, with no barrier of its own.
template <class Space>
struct RunInTeam {
  Matrices<typename Space::memory_space> matrices, seen;
  View<long*, Space> least, most;
  Parameters parameters;

  WEFT_FUNCTION void operator()(const Member<Space>& team) const {
    const int m = team.league_rank(), rows = matrices.extent_int(1);
    const long answer = run(team, matrices, m, parameters);
    parallel_for(TeamVectorRange(team, rows), [&](int i) {
      for (int j = 0; j < columns; ++j) seen(m, rows - 1 - i, j) = matrices(m, rows - 1 - i, j);
    });
    atomic_min(&least(m), answer);
    atomic_max(&most(m), answer);
  }
};

}  // namespace std_twins

using namespace std_twins;

// These take long to compile, and Serial shares its loops with OpenMP, so a build tests one host back end.
#ifdef WEFT_ENABLE_SIM
#define COSTLY_TEST(Suite, Name) \
  WEFT_TEST_DEFINE(Suite, Name,  \
                   WEFT_TEST_REGISTER(Suite, Name, DefaultHostExecutionSpace) WEFT_TEST_REGISTER_GPU(Suite, Name))
#else
#define COSTLY_TEST WEFT_DEFAULT_TEST
#endif

COSTLY_TEST(StdAlgorithms, MatchTheStandardLibraryOnAnInstance) {
  const auto on_instance = [](const auto& matrices, Parameters parameters) {
    return std::vector<long>{run(Space(), matrices, 0, parameters)};
  };
  for (const int n : {0, 1, 2, 67})
    for (int input = 0; input < inputs; ++input) compare_all<Space>(n, input, 1, on_instance);
  for (const int input : {few_values, ascending})
    compare_all<Space>(Space::impl_is_gpu ? 2049 : 50001, input, 1, on_instance);
}

COSTLY_TEST(StdAlgorithms, MatchTheStandardLibraryInTeams) {
  constexpr int teams = 2;
  const View<long*, Space> least("least", teams), most("most", teams);
  int turn = 0;
  for (const auto& [size, lanes] : std::vector<std::pair<int, int>>{{1, 1}, {3, 1}, {1, 4}, {9, 8}, {2, 32}}) {
    if (lanes > 4 && !Space::impl_is_gpu) continue;
    if (size > TeamPolicy<Space>(teams, 1, lanes).team_size_max(RunInTeam<Space>(), ParallelForTag())) continue;
    SCOPED_TRACE(testing::Message() << "teams of " << size << " with " << lanes << " lanes");
    const TeamPolicy<Space> policy(teams, size, lanes);
    const auto in_teams = [&](const auto& matrices, Parameters parameters) {
      const Matrices<typename Space::memory_space> seen("seen", teams, matrices.extent(1));
      deep_copy(least, PTRDIFF_MAX);
      deep_copy(most, -1);
      parallel_for(policy, RunInTeam<Space>{matrices, seen, least, most, parameters});
      deep_copy(matrices, seen);
      EXPECT_EQ(to_vector(least), to_vector(most));
      return to_vector(least);
    };
    for (const int n : {0, 1, 2, 67, 67, 67}) compare_all<Space>(n, turn++ % inputs, teams, in_teams);
    compare_all<Space>(Space::impl_is_gpu ? 10 * size * lanes : 1000, few_values, teams, in_teams);
    turn += 2;
  }
}
