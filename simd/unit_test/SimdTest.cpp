// Every lane must get what the same code gives for plain numbers.
#define WEFT_SIMD_ASSIGNABLE_MASK_LANES
#include <sys/mman.h>
#include <unistd.h>

#include <cmath>
#include <weft/Simd/Simd.hpp>

#include "Support.hpp"

namespace weft::test {

template <class T>
using HostSimd = basic_simd<T, simd_abi::host_native<T>>;

static_assert(std::is_trivial_v<HostSimd<double>> && std::is_trivial_v<simd_mask<double, 4>>);
static_assert(sizeof(simd<float, 8>) == 32 && alignof(simd<float, 8>) == 32 && sizeof(simd<double, 3>) == 24);
static_assert(simd<double>::size() == (DefaultExecutionSpace::impl_is_gpu ? 1 : HostSimd<double>::size()));
static_assert(std::is_convertible_v<simd<float, 2>, simd<double, 2>> && std::is_convertible_v<int, simd<float>>);
static_assert(!std::is_convertible_v<simd<double, 2>, simd<float, 2>> &&
              !std::is_convertible_v<simd<int, 2>, simd<float, 2>>);

// Writes one row of results for each operation. `V` is a simd or a number.
template <class T>
struct Rows {
  T* next;
  int pitch;

  WEFT_FUNCTION void operator()(T value) { *(next += pitch) = value; }
  template <class Abi>
  WEFT_FUNCTION void operator()(const basic_simd<T, Abi>& value) {
    simd_unchecked_store(value, next += pitch);
  }
};

template <class T, class V>
WEFT_FUNCTION void use_operators(const V& a, const V& b, Rows<T> row) {
  const V one = 1, zero = 0;
  const auto less = a<b, large = a> one;
  row(a + b), row(a - b), row(a * b), row(a / b), row(-a), row(2 * a), row(a / 2);
  row(weft::min(a, b)), row(weft::max(a, b)), row(weft::abs(a)), row(weft::clamp(a, zero, one));
  for (const auto& mask : {less, a <= b, a > b, a >= b, a == b, a != b, !less, less && large, less || large,
                           less == large, less != large, less<large, less <= large, less> large, less >= large})
    row(condition(mask, one, zero));
  V x = a;
  where(less, x) = b;
  where(large, x) += one;
  where(a == b, x) = finite_min_v<T>;
  where(a != zero && a != b, x) /= a;
  row(x);
  if constexpr (std::is_integral_v<T>) {
    row(a % b), row(a & b), row(a | b), row(a ^ b), row(~a), row(a << 3), row(a >> 1), row(a << (b & 7)),
        row(a >> (b & 7));
  } else {
    row(weft::sqrt(a)), row(weft::floor(a)), row(weft::ceil(a)), row(weft::trunc(a)), row(weft::copysign(b, a));
    row(weft::fma(a / 3, V(3), -a));  // 0 if the product were rounded
    if constexpr (std::is_arithmetic_v<V>) row(weft::nearbyint(a));
    else row(weft::round(a));
    row(condition(weft::isnan(a), one, zero)), row(condition(weft::isinf(a), one, zero));
    row(condition(weft::isfinite(a), one, zero));
  }
}

constexpr int simd_points = 192, simd_rows = 40;

template <class V, class Space>
struct UseOperators {
  using T = typename V::value_type;
  View<T*, Space> a, b, out;
  WEFT_FUNCTION void operator()(int pack) const {
    const int i = pack * static_cast<int>(V::size());
    use_operators<T>(V(&a(i)), simd_unchecked_load<V>(&b(i), simd_flag_aligned), {&out(i), simd_points});
  }
};

template <class V, class Space = DefaultExecutionSpace>
void check_operators() {
  using T = typename V::value_type;
  constexpr T unit = std::is_integral_v<T> ? 1 : 4;
  auto a = tabulate(simd_points, [](int i) { return static_cast<T>(static_cast<int>(scramble(i) % 29) - 14) / unit; });
  const auto b =
      tabulate(simd_points, [](int i) { return static_cast<T>(static_cast<int>(scramble(~i) % 14) * 2 - 13) / unit; });
  if constexpr (!std::is_integral_v<T>) a[1] = -0.0, a[6] = INFINITY, a[11] = -INFINITY, a[12] = NAN;
  std::vector<T> expected(simd_points * simd_rows);
  const UseOperators<V, Space> kernel{to_view<Space>(a), to_view<Space>(b), to_view<Space>(expected)};
  parallel_for(RangePolicy<Space>(0, simd_points / V::size()), kernel);
  for (int i = 0; i < simd_points; ++i) use_operators<T>(a[i], b[i], {&expected[i], simd_points});
  const auto found = to_vector(kernel.out);
  for (std::size_t k = 0; k < found.size(); ++k) {
    const double x = found[k], y = expected[k];
    ASSERT_TRUE(std::isnan(y) ? std::isnan(x) : found[k] == expected[k] && std::signbit(x) == std::signbit(y))
        << "row " << k / simd_points << ", point " << k % simd_points << ": " << x << " for " << y;
  }
}

WEFT_TEST(Simd, OperatorsOnDoubles) { check_operators<basic_simd<double, simd_abi::host_native<double>>, Space>(); }

WEFT_DEFAULT_TEST(Simd, OperatorsOnOtherTypesAndWidths) {
  check_operators<HostSimd<float>>();
  check_operators<HostSimd<std::int32_t>>();
  check_operators<HostSimd<std::uint64_t>>();
  check_operators<simd<double, 1>>();
  check_operators<simd<std::int32_t, 3>>();
}

TEST(Simd, FunctionsWithoutAnInstruction) {
  const simd<double, 2> x([](std::size_t i) { return 0.25 + 0.5 * i; }), y = x + 1;
  std::vector<double> found, expected;
#define BOTH_UNARY(name) found.push_back(weft::name(x)[1]), expected.push_back(std::name(x[1]));
#define BOTH_BINARY(name) found.push_back(weft::name(x, y)[1]), expected.push_back(std::name(x[1], y[1]));
  WEFT_IMPL_SIMD_BY_LANE(BOTH_UNARY)
  WEFT_IMPL_SIMD_BY_LANE_BINARY(BOTH_BINARY)
  for (std::size_t k = 0; k < found.size(); ++k)
    EXPECT_TRUE(std::isnan(expected[k]) ? std::isnan(found[k]) : std::abs(found[k] - expected[k]) < 1e-14) << k;
  EXPECT_DOUBLE_EQ(weft::acosh(y)[0], std::acosh(1.25));
  EXPECT_DOUBLE_EQ(weft::hypot(x, y, y)[0], std::hypot(0.25, 1.25, 1.25));
  EXPECT_DOUBLE_EQ(weft::pow(2, y)[0] + weft::pow(y, 2)[0], std::pow(2, 1.25) + 1.25 * 1.25);
  EXPECT_EQ(weft::sqrt(simd<int, 2>(2))[1], std::sqrt(2));
}

TEST(Simd, Conversions) {
  using Abi = simd_abi::host_native<double>;
  const basic_simd<double, Abi> x([](auto i) { return -1.5 + decltype(i)::value; });
  const basic_simd<int, Abi> whole(x);
  basic_simd<float, Abi> narrow(x);
  where(whole < 0, narrow) = whole;
  narrow[0] *= 2;
  float stored[x.size()];
  x.copy_to(stored, element_aligned_tag());
  const basic_simd<double, Abi> loaded(stored);
  for (std::size_t i = 0; i < x.size(); ++i) {
    EXPECT_EQ(whole[i], static_cast<int>(x[i]));
    EXPECT_EQ(narrow[i], i == 0 ? -2 : x[i]);
    EXPECT_EQ(loaded[i], x[i]);
    EXPECT_EQ((basic_simd_mask<int, Abi>(x < 0)[i]), i < 2);
  }
  EXPECT_TRUE(std::signbit(HostSimd<double>(-0.0)[0]));
  simd_mask<float, 4> mask(false);
  mask[1] = true;
  mask[3] = mask[1];
  EXPECT_EQ(reduce(simd<float, 4>([](std::size_t i) { return 1 << i; }), mask), 10);
}

// The lanes that are off lie in a page that may not be touched.
template <class V>
void check_tails() {
  using T = typename V::value_type;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  auto* const pages =
      static_cast<char*>(mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  ASSERT_EQ(mprotect(pages + page, page, PROT_NONE), 0);
  for (std::size_t count = 0; count <= V::size(); ++count) {
    T* const tail = reinterpret_cast<T*>(pages + page) - count;
    const typename V::mask_type mask([&](std::size_t i) { return i < count; });
    const V numbers([](std::size_t i) { return i + 1; });
    simd_partial_store(numbers, tail, mask);
    V kept = 99;
    where(mask, kept).copy_from(tail, simd_flag_default);
    const V loaded = simd_partial_load(tail, mask);
    for (std::size_t i = 0; i < V::size(); ++i)
      EXPECT_TRUE(i < count ? tail[i] == numbers[i] && loaded[i] == numbers[i] && kept[i] == numbers[i]
                            : loaded[i] == 0 && kept[i] == 99);
    EXPECT_TRUE(any_of(mask) == (count > 0) && none_of(mask) == (count == 0) && all_of(mask) == (count == V::size()));
    EXPECT_EQ(reduce_count(mask), static_cast<int>(count));

    T product = 1;
    for (std::size_t i = 0; i < count; ++i) product *= i < 6 ? numbers[i] : 1;
    const auto n = static_cast<T>(count);
    EXPECT_TRUE(reduce(numbers, mask) == n * (n + 1) / 2 && reduce(loaded) == n * (n + 1) / 2);
    EXPECT_TRUE(reduce(numbers, mask && numbers <= 6, std::multiplies<>()) == product);
    EXPECT_TRUE(reduce_max(numbers, mask) == (count > 0 ? n : reduction_identity<T>::max()) && reduce_max(loaded) == n);
    EXPECT_TRUE(hmin(where(!mask, numbers)) == (count < V::size() ? n + 1 : reduction_identity<T>::min()));
  }
  munmap(pages, 2 * page);
}

TEST(Simd, MaskedLoadsStoresAndReductions) {
  check_tails<HostSimd<double>>();
  check_tails<HostSimd<std::int32_t>>();
  check_tails<simd<float, 3>>();
}

TEST(Simd, AGivenIdentityIsOnlyTheResultOfNoLanes) {
  const auto own_sum = [](int a, int b) { return a + b; };
  const simd<int, 5> x([](std::size_t i) { return 1 << i; });
  for (int bits = 0; bits < 32; ++bits) {
    const auto mask = (x & bits) != 0;
    EXPECT_EQ(reduce(x, mask, std::plus<>(), 700), bits == 0 ? 700 : bits);
    EXPECT_EQ(reduce(x, mask, 700, own_sum), bits == 0 ? 700 : bits);
  }
}

TEST(Simd, ARealNumberOnTheLeftIsNotCutToAnInteger) {
  const simd<int, 4> x([](std::size_t i) { return i; });
  EXPECT_EQ(reduce(0.5 * x), 3);
  EXPECT_EQ(reduce(0.25F - x), -5);
}

TEST(Simd, GathersAndScatters) {
  const int places[] = {4, -1, 0, 5};
  const simd<int, 4> indices(places);
  std::vector<double> values{10, 11, 12, 13, 14};
  const auto lanes = [](const simd<double, 4>& x) { return std::vector{x[0], x[1], x[2], x[3]}; };
  EXPECT_TRUE((lanes(partial_gather_from(values, indices)) == std::vector<double>{14, 0, 10, 0}));
  EXPECT_TRUE((lanes(unchecked_gather_from(values.data(), indices & 3)) == std::vector<double>{10, 13, 10, 11}));
  simd<double, 4> x([](std::size_t i) { return i; });
  partial_scatter_to(x, values, indices);
  where(indices == 5, x).scatter_to(values.data(), indices - 4);
  EXPECT_TRUE((values == std::vector<double>{2, 3, 12, 13, 0}));
  where(indices < 0, x).gather_from(values.data(), indices + 3);
  EXPECT_TRUE((lanes(x) == std::vector<double>{0, 12, 2, 3}));
  unchecked_scatter_to(x, values, simd<int, 4>(2));
  EXPECT_EQ(values[2], 3);
  EXPECT_EQ(reduce(x, [](const auto& a, const auto& b) { return weft::max(a, b); }), 12);
}

WEFT_TEST(Simd, IsAViewElementAndAReductionValue) {
  using V = simd<double, 4>;
  const View<V*, Space> packs("packs", 2049);
  deep_copy(packs, V(0.5));
  V sum = 7, least, greatest;
  parallel_reduce(
      RangePolicy<Space>(0, packs.size()),
      WEFT_LAMBDA(int i, V& total, V& low, V& high) {
        const V x = packs(i) + V([=](std::size_t lane) { return (i + 1000 * lane) % 2049 * (lane + 1); });
        total += x, low = weft::min(low, x), high = weft::max(high, -x);
      },
      sum, Min<V>(least), Max<V>(greatest));
  for (int lane = 0; lane < 4; ++lane) {
    EXPECT_EQ(sum[lane], 2049 * (0.5 + 1024 * (lane + 1)));
    EXPECT_TRUE(least[lane] == 0.5 && greatest[lane] == -0.5);
  }
}

}  // namespace weft::test
