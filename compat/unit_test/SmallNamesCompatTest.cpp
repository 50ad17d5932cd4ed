// Names of Kokkos that few programs use.
#include <Kokkos_Core.hpp>

#include "Support.hpp"

namespace small_names {

namespace Experimental = Kokkos::Experimental;
using weft::test::scramble;

struct Named {};
static_assert(Kokkos::Impl::TypeInfo<Named>::name() == "small_names::Named");
static_assert(Kokkos::Impl::TypeInfo<int[2]>::name().ends_with("[2]"));
static_assert(std::is_same_v<Kokkos::is_space<Kokkos::HostSpace>::memory_space, Kokkos::HostSpace> &&
              std::is_void_v<Kokkos::is_space<int>::execution_space> && !Kokkos::is_space<int>::value);
static_assert(Kokkos::default_outer_direction<Kokkos::Serial>::value == Kokkos::Iterate::Right);
static_assert(Kokkos::pair<int, void>(1) < Kokkos::pair<int, void>(2) && noexcept(Kokkos::popcount(1U)));
static_assert(Kokkos::Tools::Experimental::DeviceTypeTraits<Kokkos::Serial>::id ==
              Kokkos::Tools::Experimental::DeviceType::Serial);

// The reverse of the usual order, so the identities of Min and Max would win.
struct Greater {
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return a > b; }
};

KOKKOS_INLINE_FUNCTION int value_at(int i) { return static_cast<int>(scramble(i) % 50); }

WEFT_TEST(KokkosSmallNames, ReducersFollowTheirComparator) {
  for (const int n : {1, 65, 2049}) {
    const auto values = weft::test::tabulate(n, value_at);
    const auto [least, greatest] = std::minmax_element(values.begin(), values.end(), Greater());
    const Kokkos::RangePolicy<Space> all(0, n);
    using One = Kokkos::ValLocScalar<int, int>;
    using Two = Kokkos::MinMaxLocScalar<int, int>;
    One one{};
    Two two{};

    const Kokkos::MinFirstLocCustomComparator min(one, Greater());
    Kokkos::parallel_reduce(all, KOKKOS_LAMBDA(int i, One& best) { min.join(best, {value_at(i), i}); }, min);
    EXPECT_EQ(one.loc, least - values.begin());
    const Kokkos::MaxFirstLocCustomComparator max(one, Greater());
    Kokkos::parallel_reduce(all, KOKKOS_LAMBDA(int i, One& best) { max.join(best, {value_at(i), i}); }, max);
    EXPECT_EQ(one.loc, std::max_element(values.begin(), values.end(), Greater()) - values.begin());
    const Kokkos::MinMaxFirstLastLocCustomComparator both(two, Greater());
    Kokkos::parallel_reduce(
        all, KOKKOS_LAMBDA(int i, Two& best) { both.join(best, {value_at(i), value_at(i), i, i}); }, both);
    EXPECT_EQ(two.min_loc, least - values.begin());
    EXPECT_EQ(two.max_loc, greatest - values.begin());
    EXPECT_EQ(two.max_val, *greatest);
  }
}

WEFT_TEST(KokkosSmallNames, PartitionReducersFindTheBoundary) {
  Kokkos::StdIsPartScalar<int> sides{};
  Kokkos::StdPartPointScalar<int> point{};
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1000),
      KOKKOS_LAMBDA(int i, Kokkos::StdIsPartScalar<int>& both, Kokkos::StdPartPointScalar<int>& first) {
        if (i < 300) both.max_loc_true = Kokkos::max(both.max_loc_true, i);
        else first.min_loc_false = both.min_loc_false = Kokkos::min(both.min_loc_false, i);
      },
      Kokkos::StdIsPartitioned(sides), Kokkos::StdPartitionPoint(point));
  EXPECT_EQ(sides.max_loc_true, 299);
  EXPECT_EQ(sides.min_loc_false, 300);
  EXPECT_EQ(point.min_loc_false, 300);
}

WEFT_TEST(KokkosSmallNames, OrderedAtomicsCount) {
  const Kokkos::View<unsigned[4], Space> counters("counters");
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 100), KOKKOS_LAMBDA(int) {
        const desul::MemoryScopeDevice device;
        const desul::MemoryOrderRelaxed relaxed;
        desul::atomic_fetch_add(&counters(0), 2, desul::MemoryOrderAcqRel(), device);
        desul::atomic_fetch_inc_mod(&counters(1), 6, relaxed, device);
        desul::atomic_fetch_dec_mod(&counters(2), 6, relaxed, device);
        unsigned seen = desul::atomic_load(&counters(3), desul::MemoryOrderAcquire(), device);
        while (!desul::atomic_compare_exchange_weak(&counters(3), seen, seen + 3, desul::MemoryOrderSeqCst(), relaxed,
                                                    device)) {
        }
      });
  EXPECT_EQ(weft::test::to_vector(counters), (std::vector<unsigned>{200, 100 % 7, 7 - 100 % 7, 300}));
}

WEFT_TEST(KokkosSmallNames, HintsChangeNoResult) {
  const Kokkos::RangePolicy<Space, Experimental::StaticBatchSize<4>> batched(0, 1001);
  const auto policy = Experimental::prefer(Experimental::require(batched, Kokkos::Schedule<Kokkos::Dynamic>()),
                                           Experimental::DesiredOccupancy(50));
  static_assert(std::is_same_v<typename decltype(policy)::schedule_type::type, Kokkos::Dynamic>);
  long sum = 0;
  Kokkos::parallel_reduce(policy, KOKKOS_LAMBDA(int i, long& partial) { partial += i; }, sum);
  EXPECT_EQ(sum, 500500);
}

WEFT_TEST(KokkosSmallNames, KernelsUseVolatileObjects) {
  float sum = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1),
      KOKKOS_LAMBDA(int, float& result) {
        Kokkos::pair<int, int> stored(0, 0);
        Kokkos::volatile_store(&stored, Kokkos::pair<int, int>(2, 3));
        const volatile Kokkos::pair<int, int>& changing = stored;
        const Kokkos::pair<int, int> copy = changing;
        const int six = 6;
        result =
            Kokkos::hypotf(static_cast<float>(copy.first), static_cast<float>(Kokkos::volatile_load(&stored).second),
                           static_cast<float>(Kokkos::volatile_load(&six)));
      },
      sum);
  EXPECT_NEAR(sum, 7, 1e-5);
}

WEFT_GPU_TEST(KokkosSmallNames, ADeviceKnowsItsKernels) {
  int inside = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1), KOKKOS_LAMBDA(int, int& n) { n += Space::in_parallel() ? 1 : 0; }, inside);
  EXPECT_EQ(inside, 1);
  EXPECT_FALSE(Space::in_parallel());
  EXPECT_GT(Space::detect_device_count(), static_cast<unsigned>(Space().device_id()));
#ifdef KOKKOS_ENABLE_HIP
  EXPECT_GE(Space::hip_device_prop().warpSize, 32);
#endif
}

TEST(KokkosSmallNames, WorkRangesAreWholeChunks) {
  const Kokkos::RangePolicy<> range(3, 100, Kokkos::ChunkSize(4));
  std::vector<std::int64_t> ends;
  for (int rank = 0; rank < 4; ++rank) {
    const Kokkos::RangePolicy<>::WorkRange share(range, rank, 3);
    ends.insert(ends.end(), {share.begin(), share.end()});
  }
  EXPECT_EQ(ends, (std::vector<std::int64_t>{3, 39, 39, 75, 75, 100, 100, 100}));
}

WEFT_PROCESS_TEST(KokkosSmallNames, HelpEndsTheProgram) {
  std::string program = "program";
  std::string flag = "--kokkos-help";
  char* argv[] = {program.data(), flag.data(), nullptr};
  int argc = 2;
  const Kokkos::ScopeGuard guard(argc, argv);
  ADD_FAILURE() << "it went on";
}

}  // namespace small_names
