#include <cmath>

#include "Support.hpp"
#include "Values.hpp"

namespace weft::test {

constexpr int operations = 20;

// Applies operation `k` to `*cell`. `seen` gets the old value from the fetch_ form, or the new from the _fetch form.
template <class T>
WEFT_FUNCTION void apply_atomic(int k, T* cell, T x, T& seen, bool wants_old) {
#define WEFT_CASE(number, name, ...) \
  if (k == number) seen = wants_old ? atomic_fetch_##name(__VA_ARGS__) : atomic_##name##_fetch(__VA_ARGS__);
  WEFT_CASE(0, add, cell, x)
  WEFT_CASE(1, sub, cell, x)
  WEFT_CASE(2, mul, cell, x)
  WEFT_CASE(3, div, cell, x)
  WEFT_CASE(4, min, cell, x)
  WEFT_CASE(5, max, cell, x)
  WEFT_CASE(6, inc, cell)
  WEFT_CASE(7, dec, cell)
  if constexpr (std::is_integral_v<T>) {
    WEFT_CASE(12, mod, cell, x)
    WEFT_CASE(13, and, cell, x)
    WEFT_CASE(14, or, cell, x)
    WEFT_CASE(15, xor, cell, x)
    WEFT_CASE(16, nand, cell, x)
    WEFT_CASE(17, lshift, cell, 1)
    WEFT_CASE(18, rshift, cell, 2)
  }
#undef WEFT_CASE
  if (k == 8) seen = atomic_exchange(cell, x);
  if (k == 9) seen = atomic_compare_exchange(cell, atomic_load(cell), x);
  if (k == 10) seen = atomic_compare_exchange(static_cast<volatile T*>(cell), x, T(1));
  if (k == 11) atomic_store(cell, x);
}

template <class T>
std::vector<T> serial_results(T a, T x) {
  std::vector<T> results{T(a + x), T(a - x), T(a * x), T(a / x), std::min(a, x), std::max(a, x), T(a + 1), T(a - 1),
                         x,        x,        a,        x};
  if constexpr (std::is_integral_v<T>)
    for (const T result : {T(a % x), T(a & x), T(a | x), T(a ^ x), T(~(a & x)), T(a << 1), T(a >> 2)})
      results.push_back(result);
  results.resize(operations, a);
  return results;
}

// The cells are neighbours, so an operation that disturbs the next one shows.
template <class Space, class T>
void expect_every_operation(T start, T operand) {
  const View<T*, Space> cells("cells", operations);
  const View<T*, Space> seen("seen", operations);
  const std::vector<T> expected = serial_results(start, operand);
  for (const bool wants_old : {true, false}) {
    deep_copy(cells, start);
    deep_copy(seen, start);
    parallel_for(
        RangePolicy<Space>(0, operations),
        WEFT_LAMBDA(int k) { apply_atomic(k, &cells(k), operand, seen(k), wants_old); });
    EXPECT_EQ(to_vector(cells), expected) << sizeof(T) << " bytes";
    EXPECT_EQ(to_vector(seen),
              tabulate(operations, [&](int k) { return wants_old || (k >= 8 && k <= 11) ? start : expected[k]; }));
  }
}

WEFT_TEST(Atomic, EachOperationGivesTheOldAndNewValues) {
  expect_every_operation<Space, std::int8_t>(21, -5);
  expect_every_operation<Space, std::uint16_t>(60001, 7);
  expect_every_operation<Space, int>(1234567, -89);
  expect_every_operation<Space, unsigned>(0x90000001, 89);
  expect_every_operation<Space, long>(-(1L << 40) - 3, 77);
  expect_every_operation<Space, unsigned long long>(1ULL << 63 | 5, 77);
  expect_every_operation<Space, float>(2.5F, -0.5F);
  expect_every_operation<Space, double>(-1e100, 4.0);
}

template <class Space, class T>
void expect_no_update_is_lost(T step) {
  const View<T*, Space> bins("bins", 3);
  parallel_for(RangePolicy<Space>(0, 6000), WEFT_LAMBDA(int i) { atomic_add(&bins(i % 3), step); });
  T expected{};
  for (int i = 0; i < 2000; ++i) expected += step;
  EXPECT_TRUE(to_vector(bins) == std::vector<T>(3, expected)) << sizeof(T) << " bytes";
}

WEFT_TEST(Atomic, LosesNoUpdateAtAnySize) {
  expect_no_update_is_lost<Space, std::uint8_t>(3);
  expect_no_update_is_lost<Space>(5L);
  expect_no_update_is_lost<Space>(0.25);
  expect_no_update_is_lost<Space>(Words<std::uint16_t, 1>::of(1));
  expect_no_update_is_lost<Space>(Words<std::uint8_t, 3>::of(1));
  expect_no_update_is_lost<Space>(Words<std::uint64_t, 5>::of(1));
}

WEFT_TEST(Atomic, ExtremesPassOverNaNs) {
  const double nan = std::nan("");
  const View<double*, Space> extremes = to_view<Space>(std::vector{nan, nan});
  parallel_for(
      RangePolicy<Space>(0, 1000), WEFT_LAMBDA(int i) {
        atomic_min(&extremes(0), i % 3 == 0 ? nan : i);
        atomic_max(&extremes(1), i % 3 == 0 ? nan : i);
      });
  EXPECT_EQ(to_vector(extremes), (std::vector{1.0, 998.0}));
}

WEFT_TEST(Atomic, HandsEachTicketOutOnce) {
  using Wide = Words<std::uint32_t, 4>;
  const View<int, Space, MemoryTraits<Atomic>> next("next");
  const View<int*, Space> taken("taken", 3000);
  const View<Wide, Space> claim("claim");
  int winners = 0;
  parallel_reduce(
      RangePolicy<Space>(0, 3000),
      WEFT_LAMBDA(int i, int& count) {
        taken(next()++) += 1;
        count += atomic_compare_exchange_strong(claim.data(), Wide(), Wide::of(i)) ? 1 : 0;
      },
      winners);
  EXPECT_EQ(to_vector(taken), std::vector<int>(3000, 1));
  EXPECT_EQ(winners, 1);
}

WEFT_TEST(Atomic, TheMemoryTraitMakesEveryAccessAtomic) {
  const View<int**, Space> plain("plain", 2, 3);
  const View<int**, Space, MemoryTraits<Atomic>> view = plain;
  parallel_for(
      RangePolicy<Space>(0, 2000), WEFT_LAMBDA(int i) {
        const auto row = subview(view, 0, ALL);
        row(0) += 2;
        row(1) |= 1 << i % 8;
        --row(2);
      });
  parallel_for(
      RangePolicy<Space>(0, 1), WEFT_LAMBDA(int) {
        view(1, 0) = view(0, 0);
        view(1, 1) = (view(1, 0) /= 8) + view(0, 1);
      });
  EXPECT_EQ(to_vector(subview(plain, 0, ALL)), (std::vector{4000, 255, -2000}));
  EXPECT_EQ(to_vector(subview(plain, 1, ALL)), (std::vector{500, 755, 0}));
}

#ifdef WEFT_ENABLE_SIM
WEFT_GPU_TEST(Atomic, ContendsOnSim) {
  const View<int> counter("counter");
  parallel_for(2000, [=](int) { atomic_store(&counter(), atomic_load(&counter()) + 1); });
  EXPECT_LT(on_host(counter)(), 2000) << "a load and a store are not one update";
}

// Each retry would cost a turn of every thread on the device.
template <class T>
void expect_no_retries(const T& one) {
  const View<T> hot("hot");
  int attempts = 0;
  parallel_reduce(
      3000,
      [=](int, int& count) {
        impl::fetch_and_change(hot.data(), [&](T old) {
          ++count;
          return old += one;
        });
      },
      attempts);
  EXPECT_EQ(attempts, 3000);
}

WEFT_GPU_TEST(Atomic, NeverStartsAgainOnSim) {
  expect_no_retries(1.0);
  expect_no_retries(complex<double>(1, 1));
}
#endif

}  // namespace weft::test
