// Which calls parallel_for makes, over ranges and boxes.
#include <cstdint>
#include <vector>

#include "../Observe.hpp"

namespace observations::loops {

using Kokkos::IndexType, Kokkos::Iterate, Kokkos::MDRangePolicy, Kokkos::RangePolicy, Kokkos::Rank, Kokkos::Serial;
using Ints = Kokkos::View<int*>;

struct Twice {};
struct Thrice {};

// Index 0 counts at place 2.
struct Visits {
  Ints at{"visits", 8};
  KOKKOS_FUNCTION void operator()(int i) const { at(i + 2) += 1; }
  KOKKOS_FUNCTION void operator()(Twice /*tag*/, int i) const { at(i + 2) += 2; }
  KOKKOS_FUNCTION void operator()(const Thrice& /*tag*/, const int& i) const { at(i + 2) += 3; }
};

template <class Work>
std::string visited(const Work& work) {
  const Visits visits;
  Kokkos::parallel_for("visit", work, visits);
  return elements(visits.at);
}

OBSERVE(Ranges) {
  SEE(visited(4));
  SEE(visited(0));
  SEE(visited(std::size_t{1}));
  SEE(visited(3.0));
  SEE(visited(RangePolicy<>(2, 5)));
  SEE(visited(RangePolicy<>(3, 3)));
  SEE(visited(RangePolicy<>()));
  SEE(visited(RangePolicy<>(1, 6, Kokkos::ChunkSize(100))));
  SEE(visited(RangePolicy<IndexType<int>>(-2, 1)));
  SEE(visited(RangePolicy<IndexType<std::uint8_t>>(1, 3)));
  SEE(visited(RangePolicy<Kokkos::Schedule<Kokkos::Dynamic>>(1, 6, Kokkos::ChunkSize(2))));
  SEE(visited(RangePolicy<Twice>(0, 2)));
  SEE(visited(RangePolicy<Thrice, Kokkos::LaunchBounds<64, 1>>(0, 2)));
}

OBSERVE_DIFFERENCE(NegativeBegin, "Index type") { SEE(visited(RangePolicy<>(-2, 1))); }
OBSERVE(FractionalCount) { SEE(visited(2.5)); }

OBSERVE(EveryValueOfANarrowParameter) {
  long sum = 0;
  Kokkos::parallel_reduce(256, KOKKOS_LAMBDA(std::uint8_t i, long& partial) { partial += i; }, sum);
  SEE(sum);
}

OBSERVE_DIFFERENCE(BeyondANarrowParameter, "Index type") {
  long sum = 0;
  Kokkos::parallel_reduce(40000, KOKKOS_LAMBDA(short i, long& partial) { partial += i; }, sum);
  SEE(sum);
}

OBSERVE(FarFromZero) {
  const std::int64_t first = std::int64_t{1} << 40;
  const Ints at("at", 3);
  Kokkos::parallel_for(
      RangePolicy<IndexType<std::int64_t>>(first, first + 3), KOKKOS_LAMBDA(std::int64_t i) { at(i - first) += 1; });
  SEE(elements(at));
}

// Serial is in every build, and its order is one that programs come to rely on.
struct Order {
  using execution_space = Serial;
  std::vector<int>* calls;
  void operator()(int i) const { calls->push_back(i); }
  void operator()(int i, int j) const { calls->push_back(10 * i + j); }
};

template <class Work>
std::vector<int> order_of(const Work& work) {
  std::vector<int> calls;
  Kokkos::parallel_for(work, Order{&calls});
  return calls;
}

OBSERVE(SerialOrder) {
  SEE(order_of(5));
  SEE(order_of(RangePolicy<Serial, Kokkos::Schedule<Kokkos::Dynamic>>(1, 6, Kokkos::ChunkSize(2))));
  SEE(order_of(MDRangePolicy<Serial, Rank<2>>({0, 0}, {3, 3})));
  SEE(order_of(MDRangePolicy<Serial, Rank<2>>({1, 1}, {4, 4}, {2, 2})));
  SEE(order_of(MDRangePolicy<Serial, Rank<2, Iterate::Left, Iterate::Left>>({1, 1}, {4, 4})));
  SEE(order_of(MDRangePolicy<Serial, Rank<2, Iterate::Left, Iterate::Left>>({1, 1}, {4, 4}, {2, 2})));
  SEE(order_of(MDRangePolicy<Serial, Rank<2, Iterate::Left, Iterate::Right>>({1, 1}, {4, 4}, {2, 2})));
  SEE(order_of(MDRangePolicy<Serial, Rank<2, Iterate::Right, Iterate::Left>>({1, 1}, {4, 4}, {2, 2})));
}

template <class Box>
std::string covered(const Box& box) {
  const Ints at("at", 12);
  Kokkos::parallel_for(box, KOKKOS_LAMBDA(int i, int j) { at(4 * (i + 1) + j) += 1; });
  return elements(at);
}

OBSERVE(Boxes) {
  using Box = MDRangePolicy<Rank<2>, IndexType<int>>;
  SEE(covered(Box({-1, 1}, {1, 3})));
  SEE(covered(Box({-1, 0}, {2, 4}, {2, 3})));
  SEE(covered(Box({0, 0}, {1, 4}, {16, 16})));
  SEE(covered(Box({0, 0}, {2, 2}, {0, 1})));
  SEE(covered(Box({0, 2}, {2, 2})));
  SEE(covered(Box({0, 0}, {0, 0})));
}

OBSERVE(BoxOfRankSix) {
  long sum = 0;
  Kokkos::parallel_reduce(
      MDRangePolicy<Rank<6>>({0, 1, 0, 1, 0, 1}, {2, 3, 1, 4, 3, 3}),
      KOKKOS_LAMBDA(int a, int b, int c, int d, int e, int f, long& partial) {
        partial += a + 3 * b + 9 * c + 27 * d + 81 * e + 243 * f;
      },
      sum);
  SEE(sum);
}

OBSERVE(CapturedViewsAreReleased) {
  const Ints at("at", 4);
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { at(i) = i; });
  Kokkos::fence();
  SEE(at.use_count());
}

OBSERVE(HostKernelsAreCompleteOnReturn) {
  std::vector<int> values(1000);
  int* const data = values.data();
  Kokkos::parallel_for(RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 1000), [=](int i) { data[i] = i; });
  SEE(values[1], values[999]);
}

class Scaler {
 public:
  std::string scaled() const {
    const Ints at("at", 3);
    Kokkos::parallel_for(3, KOKKOS_CLASS_LAMBDA(int i) { at(i) = factor_ * i; });
    return elements(at);
  }

 private:
  int factor_ = 7;
};

OBSERVE(ClassLambda) { SEE(Scaler().scaled()); }

}  // namespace observations::loops
