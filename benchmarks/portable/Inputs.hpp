// The sizes and the values that the portable cases share.
#pragma once

#include "../harness/Case.hpp"

namespace bench {

// From the launch's cost to memory's. None but the first divides evenly.
inline constexpr std::initializer_list<int> all_sizes{100, 1'001, 65'537, 1'000'003, 16'777'213};
inline constexpr std::initializer_list<int> cached_size{65'537};
// Ten times apart, for sorts, algorithms and containers.
inline constexpr std::initializer_list<int> library_sizes{on_gpu ? 2'000'000 : 200'000,
                                                          on_gpu ? 20'000'000 : 2'000'000};

// The inputs: small whole numbers, so that every sum is exact in any order.
KOKKOS_INLINE_FUNCTION int input(long i) { return static_cast<int>(i % 7); }
// Of the first n.
KOKKOS_INLINE_FUNCTION long sum_of_inputs(long n) { return n / 7 * 21 + n % 7 * (n % 7 - 1) / 2; }

template <class T>
View<T*> inputs(int n) {
  const View<T*> x("x", n);
  const auto host = Kokkos::create_mirror_view(x);
  for (int i = 0; i < n; ++i) host(i) = T(input(i));
  Kokkos::deep_copy(x, host);
  return x;
}

// `expected(i)` is for the element at offset i.
template <class AnyView, class Expected>
void expect_elements(Run& run, const AnyView& view, const Expected& expected) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
  bool is_right = true;
  for (int i = 0; i < static_cast<int>(host.size()); ++i)
    is_right = is_right && host.data()[i] == typename AnyView::value_type(expected(i));
  run.expect(is_right);
}

// A value of 32 bytes.
struct Quad {
  double part[4];

  Quad() = default;
  KOKKOS_FUNCTION explicit Quad(double all) : part{all, all, all, all} {}
  KOKKOS_FUNCTION Quad& operator+=(const Quad& other) {
    for (int k = 0; k < 4; ++k) part[k] += other.part[k];
    return *this;
  }
  KOKKOS_FUNCTION friend Quad operator+(Quad a, const Quad& b) { return a += b; }
  bool operator==(const Quad&) const = default;
};

}  // namespace bench

template <>
struct Kokkos::reduction_identity<bench::Quad> {
  KOKKOS_FUNCTION static bench::Quad sum() { return bench::Quad(0); }
};
