// Every statistical check is seeded, and allows six standard deviations: GPU threads take their states in any order.
#include <cmath>
#include <limits>
#include <thread>
#include <weft/Algorithms/Random.hpp>
#include <weft/Parallel/Graph.hpp>

#include "Support.hpp"

namespace weft::test {
namespace {

using Word = std::uint64_t;
using Words = std::vector<Word>;
using Generator = Random_XorShift64<Serial>;

// Passes if the values are in [start, end), fill `bins` equal parts of it evenly, and have no likeness to their
// neighbours.
[[gnu::noinline]] testing::AssertionResult are_uniform(const std::vector<double>& values, double start, double end,
                                                       int bins = 16) {
  const auto n = static_cast<double>(values.size());
  std::vector<double> counts(bins);
  double correlation = 0, last = 0;
  for (const double x : values) {
    if (x < start || !(x < end)) return testing::AssertionFailure() << "a value is outside the range";
    const int bin = std::min(static_cast<int>((x / 2 - start / 2) / (end / 2 - start / 2) * bins), bins - 1);
    ++counts[bin];
    const double centred = (bin - (bins - 1) / 2.0) / std::sqrt((bins * bins - 1) / 12.0);
    correlation += centred * std::exchange(last, centred);
  }
  for (const double count : counts)
    if (std::abs(count - n / bins) > 6 * std::sqrt(n / bins)) return testing::AssertionFailure() << "a bin is uneven";
  if (std::abs(correlation) > 6 * std::sqrt(n)) return testing::AssertionFailure() << "neighbours are correlated";
  return testing::AssertionSuccess();
}

[[gnu::noinline]] std::vector<double> sample(double (*draw)(Generator&)) {
  Generator generator(2026);
  return tabulate(100000, [&](int) { return draw(generator); });
}
#define DRAW(...) []([[maybe_unused]] Generator& g) { return static_cast<double>(__VA_ARGS__); }

[[gnu::noinline]] bool are_distinct(Words words) {
  std::sort(words.begin(), words.end());
  return std::adjacent_find(words.begin(), words.end()) == words.end();
}

// Gives the words of a script, to reach the cases that chance would not.
struct Script {
  const Word* next;
  WEFT_FUNCTION Word next64() { return *next++; }
  WEFT_FUNCTION std::uint32_t next32() { return next64() >> 32; }
};

template <class Engine>
Word nth_word(Engine engine, int n) {
  for (; n > 1; --n) engine.next64();
  return engine.next64();
}

template <class Pool>
Word draw_once(const Pool& pool) {
  auto generator = pool.get_state();
  const Word word = generator.urand64();
  pool.free_state(generator);
  return word;
}

}  // namespace

// Index i writes two words: from one state; from two held at once; or from the state of that index.
enum class Taking : std::uint8_t { one, two, by_index };

template <class Pool>
struct DrawPairs {
  Pool pool;
  Word* words;
  Taking taking;

  WEFT_FUNCTION void operator()(int i) const {
    auto first = taking == Taking::by_index ? pool.get_state(i) : pool.get_state();
    words[2 * i] = first.urand64();
    if (taking == Taking::two) {
      auto second = pool.get_state();
      words[2 * i + 1] = second.urand64();
      pool.free_state(second);
    } else {
      words[2 * i + 1] = first.urand64();
    }
    pool.free_state(first);
  }
};

// In memory that the host can read, which spares the build a copy for each space.
template <class Pool, class Space = typename Pool::execution_space>
[[gnu::noinline]] Words draw_pairs(const Pool& pool, int count, Taking taking, const Space& space = Space()) {
  auto* const words = static_cast<Word*>(allocate<SharedHostPinnedSpace>(2 * sizeof(Word) * count));
  parallel_for(RangePolicy<Space>(space, 0, count), DrawPairs<Pool>{pool, words, taking});
  space.fence();
  Words drawn(words, words + 2 * count);
  deallocate<SharedHostPinnedSpace>(words);
  return drawn;
}

[[gnu::noinline]] Words operator+(Words a, const Words& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

// The vectors are the "philox4x32 10" lines of tests/kat_vectors in Random123, by D. E. Shaw Research.
TEST(RandomEngines, PhiloxGivesThePublishedAnswers) {
  const std::uint32_t vectors[][10] = {{0, 0, 0, 0, 0, 0, 0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8},
                                       {~0U, ~0U, ~0U, ~0U, ~0U, ~0U, 0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd},
                                       {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0,
                                        0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}};
  for (const auto& v : vectors) {
    impl::Philox engine = Random_Philox(Word{v[5]} << 32 | v[4], Word{v[3]} << 32 | v[2], v[1]).impl_engine();
    engine.block = v[0];
    for (int k = 6; k < 10; ++k) EXPECT_TRUE(engine.next32() == v[k]);
  }
  // The C++26 standard requires this of the 10000th word of a default std::philox4x32.
  impl::Philox engine{20111115};
  for (int k = 1; k < 10000; ++k) engine.next32();
  EXPECT_TRUE(engine.next32() == 1955073260);
}

// The answers were worked out apart from this library, from the published recurrences.
TEST(RandomEngines, FollowTheirRecurrences) {
  EXPECT_TRUE(nth_word(impl::XorShift64{1}, 1000) == 217553155785731012U);
  EXPECT_TRUE(nth_word(impl::XorShift1024{{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}, 0}, 1000) ==
              3591929122944626779U);
  EXPECT_TRUE(nth_word(impl::Sfc64{0, 0, 0, 1}, 19) == 0xdb909c818901599d);
  EXPECT_TRUE(impl::XorShift64::from_key(0).next64() != 0);
}

TEST(RandomDraws, AreUniformOverTheirRanges) {
  constexpr double most = std::numeric_limits<double>::max();
  static Word neighbour = 0;
  constexpr auto lowest = std::numeric_limits<std::int64_t>::min();
  const struct {
    double (*draw)(Generator&);
    double start, end;
    int bins = 16;
  } cases[] = {{DRAW(g.urand()), 0, Generator::MAX_URAND},
               {DRAW(g.urand64()), 0, 0x1p64},
               {DRAW(g.rand()), 0, Generator::MAX_RAND},
               {DRAW(g.rand64()), 0, 0x1p63},
               {DRAW(g.frand()), 0, 1},
               {DRAW(g.drand()), 0, 1},
               {DRAW(g.rand(-3, 4)), -3, 4, 7},
               {DRAW(g.rand(INT32_MIN, INT32_MAX)), INT32_MIN, INT32_MAX},
               {DRAW(g.rand64(lowest, -(lowest + 1))), -0x1p63, 0x1p63},
               {DRAW(g.urand(5, 9)), 5, 9, 4},
               // Taking a remainder would favour the lowest third, and scaling the multiples of 3.
               {DRAW(g.urand(3U << 30)), 0, 0x3p30},
               {DRAW(g.urand(3U << 30) % 3), 0, 3, 3},
               {DRAW(g.urand64(Word{3} << 62) % 3), 0, 3, 3},
               {DRAW(g.drand(-most, most)), -most, most},
               {DRAW(-g.drand(-2.0)), 0, 2},
               // Ranges of four numbers, in which rounding would show.
               {DRAW(g.frand(0x1p23F, 0x1p23F + 4)), 0x1p23, 0x1p23 + 4, 4},
               {DRAW(rand<Generator, half_t>::draw(g, -1028, -1024)), -1028, -1024, 4},
               {DRAW(rand<Generator, bhalf_t>::draw(g)), 0, 1},
#ifndef __CUDACC__  // nvcc warns of any long double in a function for both sides
               {DRAW(rand<Generator, long double>::draw(g, 1, 3)), 1, 3},
#endif
               {DRAW(rand<Generator, bool>::draw(g)), 0, 2, 2},
               {DRAW(rand<Generator, char>::draw(g)), 0, 256, 256},
               {DRAW(rand<Generator, unsigned short>::draw(g, 60000, 60003)), 60000, 60003, 3},
               {DRAW(rand<Generator, long>::draw(g, 1L << 40)), 0, 0x1p40},
               {DRAW(rand<Generator, complex<float>>::draw(g, {0, 2}, {1, 5}).imag()), 2, 5},
               // Neighbouring states and indices.
               {DRAW(Generator(++neighbour).drand()), 0, 1},
               {DRAW(Random_Philox(0, ++neighbour).drand()), 0, 1},
               // The normal distribution's integral makes it uniform.
               {DRAW(std::erf((g.normal(3, 2) - 3) / 2 / std::sqrt(2.0))), -1, 1, 200}};
  for (const auto& c : cases) EXPECT_TRUE(are_uniform(sample(c.draw), c.start, c.end, c.bins)) << "case " << &c - cases;
}

TEST(RandomDraws, ReachTheStartButNeverTheEnd) {
  using Scripted = impl::RandomDraws<Script>;
  const Word ones_then_zeros[] = {~Word{0}, 0};
  const auto top = [&] { return Scripted({ones_then_zeros}); };
  EXPECT_TRUE(top().urand() == 0 && top().urand64() == 0 && top().rand() == 0 && top().rand64() == 0);
  EXPECT_TRUE(top().rand(-5, 5) == 4 && top().urand64(7, 10) == 9 && top().rand(6, 6) == 6 && top().urand(0) == 0);
  EXPECT_TRUE(top().frand() == 1 - 0x1p-24F && top().drand() == 1 - 0x1p-52 && top().drand(2, 2) == 2);
  EXPECT_TRUE(top().frand(1, 2) < 2 && top().drand(1, 2) < 2 && top().frand(1e-45F) == 0 && top().drand(2, 1) > 1);
  EXPECT_TRUE(Scripted({ones_then_zeros + 1}).drand(-3, 8) == -3);
  Scripted for_half = top(), for_negative = top();
  EXPECT_TRUE((rand<Scripted, half_t>::draw(for_half) == 1 - 0x1p-11F));
  EXPECT_TRUE((rand<Scripted, half_t>::draw(for_negative, -0x1p-10F, 0) == -0x1p-24F));
}

WEFT_TEST(RandomPool, HandsOutNoSequenceTwice) {
  const Random_XorShift64_Pool<Space> pool(0);
  EXPECT_TRUE(are_distinct(draw_pairs(pool, 1000000, Taking::one) + draw_pairs(pool, 20000, Taking::two) +
                           draw_pairs(pool, Space().concurrency(), Taking::by_index) +
                           Words{draw_once(pool), draw_once(pool)}));
  EXPECT_TRUE(are_distinct(draw_pairs(Random_XorShift64_Pool<Space>(1, 1), 20000, Taking::two)));
}

WEFT_TEST(RandomPool, ServesManyInstancesAndThreadsAtOnce) {
  const Random_XorShift64_Pool<Space> pool(Space(), 5);
  Space().fence();
  const auto instances = partition_space(Space(), 1, 1, 1, 1, 1);
  Words words[5];
  std::thread threads[5];
  for (int t = 0; t < 5; ++t)
    threads[t] = std::thread([&, t] {
      for (int round = 0; round < 10; ++round)
        words[t] = words[t] + draw_pairs(pool, 1000, Taking(round % 2), instances[t]) + Words{draw_once(pool)};
    });
  for (std::thread& thread : threads) thread.join();
  EXPECT_TRUE(are_distinct(words[0] + words[1] + words[2] + words[3] + words[4]));
}

WEFT_HOST_TEST(RandomPool, OutlivesKernelsThatThrowWhileHoldingAState) {
  const Random_XorShift64_Pool<Space> pool(3);
  const auto lose_a_state = [&](int) { throw Error(std::to_string(pool.get_state().urand())); };
  for (int round = 0; round < 3; ++round) EXPECT_THROW(parallel_for(RangePolicy<Space>(0, 100), lose_a_state), Error);
  EXPECT_TRUE(are_distinct(draw_pairs(pool, 5000, Taking::two)));
}

WEFT_TEST(RandomPool, GivesEachSubmissionOfAGraphNewNumbers) {
  const Space space;
  const Random_XorShift64_Pool<Space> pool(4);
  const View<Word*, Space> filled("filled", 200), drawn("drawn", 200);
  const auto draw = WEFT_LAMBDA(int i) {
    auto generator = pool.get_state();
    drawn(i) = generator.urand64();
    pool.free_state(generator);
  };
  const Graph graph = record_graph(space, [&] {
    fill_random(space, filled, pool, ~Word{0});
    parallel_for(RangePolicy<Space>(space, 0, 200), draw);
  });
  Words words;
  for (int round = 0; round < 3; ++round) {
    graph.submit();
    words = words + to_vector(filled) + to_vector(drawn);
  }
  EXPECT_TRUE(are_distinct(words));
}

WEFT_HOST_TEST(RandomPool, RepeatsItselfEvenInNestedKernels) {
  const auto run = [](Word seed) {
    Random_XorShift64_Pool<Space> pool;
    pool.init(seed, 1);
    Words words[4];
    parallel_for(RangePolicy<Space>(0, 4), [&](int i) {
      auto held = pool.get_state();
      words[i] = draw_pairs(pool, 100, Taking::two) + Words{held.urand64()};
      pool.free_state(held);
    });
    return words[0] + words[1] + words[2] + words[3] + draw_pairs(pool, 1000, Taking::one);
  };
  EXPECT_TRUE(run(7) == run(7));
  EXPECT_TRUE(are_distinct(run(7) + run(8)));
}

template <class Pool>
[[gnu::cold]] void check_indexed_states() {
  const Pool pool(0, 5000);
  const Words first = draw_pairs(pool, 5000, Taking::by_index);
  const Words all = first + draw_pairs(pool, 5000, Taking::by_index) + draw_pairs(pool, 5000, Taking::two) +
                    draw_pairs(Pool(1, 5000), 5000, Taking::by_index);
  EXPECT_TRUE(are_distinct(all));
  EXPECT_TRUE(are_uniform(tabulate(all.size(), [&](int i) { return static_cast<double>(all[i]); }), 0, 0x1p64));
  EXPECT_TRUE(first == draw_pairs(Pool(0, 1000), 1000, Taking::by_index) +
                           draw_pairs(Pool(0, 1000, 4000), 4000, Taking::by_index));
}

WEFT_DEFAULT_TEST(RandomPool, SeedsUnrelatedStreamsThatDependOnTheIndexAlone) {
  check_indexed_states<Random_XorShift64_Pool<Space>>();
  check_indexed_states<Random_XorShift1024_Pool<Space>>();
  check_indexed_states<Random_SFC64_Pool<Space>>();
}

WEFT_DEFAULT_TEST(Random, ReportsMistakes) {
  using Pool = Random_XorShift64_Pool<Space>;
  const View<double*, Space> noise("noise", 3);
  EXPECT_ERROR(Pool(1, static_cast<Word>(-4)), "states", "not -4");
  EXPECT_ERROR(Pool(1, 3).get_state(3), "3 states", "no state 3");
  EXPECT_ERROR(Pool().get_state(), "before it was given a seed");
  EXPECT_ERROR(fill_random(noise, Pool(), 1), "before it was given a seed");
  EXPECT_ERROR(fill_random(noise, Pool(1), 2, HUGE_VAL), "\"noise\"", "[2, inf)");
  EXPECT_ERROR(impl::check_random_bounds("counts", ~Word{0}, Word{5}), "\"counts\"", "[18446744073709551615, 5)");
  if (has_separate_memory<Space>) {
    EXPECT_ERROR(Pool(1, 3).get_state(2), "state 2", "cannot reach");
  }
}

WEFT_TEST(FillRandom, FillsExactlyTheViewWithNewNumbers) {
  const Random_XorShift64_Pool<Space> pool(0);
  Words seen;
  for (const int size : sizes) {
    for (const int stride : {1, 3}) {
      const View<double*, Space> memory("memory", stride * size + 1);
      const View<double*, LayoutStride, Space> view(memory.data(), LayoutStride(size, stride));
      if (size % 2 == 0) fill_random(Space(), view, pool, 1, 3);
      else fill_random(view, pool, 1, 3);
      const std::vector<double> all = to_vector(memory);
      const auto values = tabulate(size, [&](int i) { return all[i * stride]; });
      EXPECT_TRUE(are_uniform(values, 1, 3, size < 1000 ? 2 : 16));
      EXPECT_TRUE(std::count(all.begin(), all.end(), 0.0) + size == std::ssize(all));
      for (const double x : values) seen.push_back(bit_cast<Word>(x));
    }
  }
  EXPECT_TRUE(are_distinct(seen));
}

WEFT_TEST(FillRandom, WithPhiloxDependsOnTheLogicalIndexAlone) {
  constexpr int rows = 5, columns = 300, layers = 3;
  for (const LayoutStride& layout : {LayoutStride(rows, columns * layers, columns, layers, layers, 1),
                                     LayoutStride(rows, 1, columns, rows, layers, rows * columns),
                                     LayoutStride(rows, 2000, columns, 2, layers, 601)}) {
    const View<double*, Space> memory("memory", 10000);
    fill_random(View<double***, LayoutStride, Space>(memory.data(), layout), Random_Philox(9, 100, 4), -0.3, 1.7);
    std::vector<double> expected(10000);
    for (int i = 0; i < rows * columns * layers; ++i)
      expected[i / layers / columns * layout.stride[0] + i / layers % columns * layout.stride[1] +
               i % layers * layout.stride[2]] = std::fma(Random_Philox(9, 100 + i, 4).drand(), 1.7 + 0.3, -0.3);
    EXPECT_TRUE(to_vector(memory) == expected);
  }
}

// Pinned memory shows the host what has been done so far.
WEFT_DEFAULT_TEST(FillRandom, WithoutAnInstanceWaitsAndIsComplete) {
  const View<double*, Device<Space, SharedHostPinnedSpace>> view("view", 40000);
  const Random_XorShift64_Pool<Space> pool(3);
  const auto [other] = partition_space(Space(), 1);
  fill_random(other, view, pool, 5, 6);
  fill_random(view, pool, 1);
  const std::vector<double> on_return(view.data(), view.data() + view.size());
  other.fence();
  EXPECT_TRUE(are_uniform(on_return, 0, 1) && std::equal(on_return.begin(), on_return.end(), view.data()));

  const View<double, Device<Space, SharedHostPinnedSpace>> scalar("scalar");
  fill_random(scalar, pool, 5, 6);
  EXPECT_TRUE(scalar() >= 5 && scalar() < 6);
}

}  // namespace weft::test
