// Inputs for the tests of sorts, and the standard library's answers.
#pragma once

#include <cstring>
#include <numeric>

#include "Support.hpp"

namespace weft::test {

// A back end chosen at run time, so that a test's checks are compiled once and only its sorts for each.
struct AnySpace {
  std::string_view name;

  // Calls `action` with an instance, and waits for it.
  template <class Action>
  void run(const Action& action) const {
    if (name == DefaultExecutionSpace::name()) action(DefaultExecutionSpace());
#if !defined(WEFT_ENABLE_CUDA) && !defined(WEFT_ENABLE_HIP)
    else if (name == Serial::name()) action(Serial());
    else action(DefaultHostExecutionSpace());
#endif
    fence();
  }
};

// KIND is WEFT_TEST or WEFT_HOST_TEST. The body that follows sees an AnySpace as `space`.
#define WEFT_SORT_TEST(KIND, Suite, Name)                   \
  void Suite##Name##Body(AnySpace space);                   \
  KIND(Suite, Name) { Suite##Name##Body({Space::name()}); } \
  void Suite##Name##Body(AnySpace space)

// Every back end reaches these, so each sorts them itself.
template <class T>
using Shared = View<T*, SharedSpace>;

template <class T>
[[gnu::noinline]] Shared<T> shared(const std::vector<T>& values) {
  const Shared<T> view(view_alloc("values", WithoutInitializing), values.size());
  std::copy(values.begin(), values.end(), view.data());
  return view;
}

template <class T>
[[gnu::noinline]] bool holds(const Shared<T>& view, const std::vector<T>& expected) {
  return view.size() == expected.size() &&
         (expected.empty() || std::memcmp(view.data(), expected.data(), view.size() * sizeof(T)) == 0);
}

inline constexpr int patterns = 8;

// Each pattern is also of interest when cut to 32 bits.
[[gnu::noinline]] inline std::vector<std::int64_t> make_keys(int pattern, int size) {
  return tabulate(size, [&](int i) -> std::int64_t {
    const auto random = static_cast<std::int64_t>(std::uint64_t{scramble(i + size)} << 32 | scramble(~i));
    switch (pattern) {
      case 0: return random;
      case 1: return 7;
      case 2: return i;
      case 3: return size / 2 - i;
      case 4: return random % 5;
      case 5: return random >> scramble(i) % 64;                          // most are tiny beside the largest
      case 6: return i % 1000 == 0 ? random : random % 50000;             // one cluster, and outliers
      default: return (random & 0xF) * 0x0400000004000000 + i * 7 % 300;  // clusters whose high bits tie
    }
  });
}

template <class Index = int>
[[gnu::noinline]] std::vector<Index> indices(std::size_t size) {
  std::vector<Index> all(size);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// The indices below `size`, with ties in rising order. Clang warns inside libstdc++ 12's std::stable_sort.
[[gnu::noinline]] inline std::vector<int> stable_order(std::size_t size, const std::function<bool(int, int)>& less) {
  auto order = indices(size);
  std::sort(order.begin(), order.end(), [&](int a, int b) { return a < b ? !less(b, a) : a > b && less(a, b); });
  return order;
}

template <class T>
[[gnu::noinline]] std::vector<T> permuted(const std::vector<T>& values, const std::vector<int>& order) {
  return tabulate(order.size(), [&](int i) { return values[order[i]]; });
}

}  // namespace weft::test
