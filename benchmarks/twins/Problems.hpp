// The sizes and the arithmetic that the cases share with their hand-written twins.
#pragma once

#include <Kokkos_Macros.hpp>
#include <cstdint>

#if defined(__CUDACC__) || defined(__HIP__)
#define WEFT_TWINS_ON_GPU
#endif

namespace problem {

// Each is well past the last-level cache of its kind of processor. Twins may count on their being round.
struct Sizes {
  int stream, cube, square, rows, keys;
};
#ifdef WEFT_TWINS_ON_GPU
inline constexpr Sizes large{1 << 27, 512, 8192, 1 << 22, 1 << 26};
#else
inline constexpr Sizes large{1 << 24, 200, 3000, 1 << 18, 1 << 22};
#endif

inline constexpr int small = 1000;
inline constexpr int histogram_bins = 4096;
inline constexpr int chain_length = 100;
inline constexpr int solver_iterations = 25;

// One to one, and 0 only for 0.
KOKKOS_INLINE_FUNCTION std::uint32_t mix(std::uint32_t x) {
  x = (x ^ (x >> 15)) * 0x9e3779b1U;
  x = (x ^ (x >> 13)) * 0x85ebca77U;
  return x ^ (x >> 16);
}

// A long chain of dependent steps, of uneven length so that it stays scalar.
KOKKOS_INLINE_FUNCTION std::uint32_t churn(std::uint32_t x) {
  for (int steps = 1000 + mix(x) % 16; steps > 0; --steps) x = mix(x + 1);
  return x;
}

// A link of a chain. The result depends on the order of the links.
KOKKOS_INLINE_FUNCTION unsigned advanced(unsigned value, int link) { return 3 * value + static_cast<unsigned>(link); }

// A row of a tridiagonal matrix times a vector. Its condition number is 9, so each iteration halves the error.
KOKKOS_INLINE_FUNCTION double tridiagonal(double before, double at, double after) { return 2.5 * at - before - after; }

struct IsOdd {
  KOKKOS_FUNCTION bool operator()(int x) const { return (x & 1) != 0; }
};

}  // namespace problem
