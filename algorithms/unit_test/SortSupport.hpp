// Inputs for the tests of sorts, and the standard library's answers.
#pragma once

#include <numeric>

#include "Support.hpp"

namespace weft::test {

inline constexpr int patterns = 8;

// Each pattern is also of interest when cut to 32 bits.
inline std::vector<std::int64_t> make_keys(int pattern, int size) {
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
std::vector<Index> indices(std::size_t size) {
  std::vector<Index> all(size);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// The indices below `size`, as std::stable_sort orders them.
inline std::vector<int> stable_order(std::size_t size, const std::function<bool(int, int)>& less) {
  auto order = indices(size);
  std::stable_sort(order.begin(), order.end(), std::cref(less));
  return order;
}

template <class T>
std::vector<T> permuted(const std::vector<T>& values, const std::vector<int>& order) {
  return tabulate(order.size(), [&](int i) { return values[order[i]]; });
}

}  // namespace weft::test
