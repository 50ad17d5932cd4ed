#include <cstdint>

#include "Teams.hpp"
#include "Values.hpp"

namespace weft::test {

template <class T, class Space>
using InScratch = View<T, typename Space::scratch_memory_space, MemoryTraits<Unmanaged>>;

// Fills what it is given with a pattern, and later finds it intact.
template <class AnyView>
struct Marked {
  using T = typename AnyView::value_type;

  AnyView view;
  int seed;

  WEFT_FUNCTION void write() const {
    for (int i = 0; i < view.extent_int(0); ++i) view(i) = T::of(seed + i);
  }
  WEFT_FUNCTION bool is_intact() const {
    bool intact = view.is_allocated() && reinterpret_cast<std::uintptr_t>(view.data()) % alignof(T) == 0;
    for (int i = 0; i < view.extent_int(0); ++i) intact = intact && view(i) == T::of(seed + i);
    return intact;
  }
};

WEFT_TEST(Scratch, IsAlignedDisjointAndWithinItsSize) {
  using Bytes = InScratch<Words<std::uint8_t, 1>*, Space>;
  using Wide = InScratch<Words<std::uint32_t, 1, 32>*, Space>;
  using Shorts = InScratch<Words<std::uint16_t, 3>*, Space>;
  const KernelChecks<Space> checks;
  for_each_team_shape<Space>(5, [&](TeamPolicy<Space> policy) {
    for (const int level : {0, 1})
      policy.set_scratch_size(level, PerTeam(Bytes::shmem_size(3) + Wide::shmem_size(2)),
                              PerThread(Bytes::shmem_size(1) + Shorts::shmem_size(1)));
    parallel_for(
        policy, WEFT_LAMBDA(const Member<Space>& team) {
          const int ours = 1000 * team.league_rank();
          const int mine = ours + 7 * team.team_rank() + 100;
          for (int level = 0; level < 2; ++level) {
            const Marked<Bytes> first{Bytes(team.team_scratch(level), 3), ours + level};
            const Marked<Bytes> second{Bytes(team.thread_scratch(level), 1), mine};
            const Marked<Wide> third{Wide(team.team_scratch(level), 2), ours + 50};
            const Marked<Shorts> fourth{Shorts(team.thread_scratch(level), 1), mine + 1};
            single(PerTeam(team), [&] { first.write(), third.write(); });
            single(PerThread(team), [&] { second.write(), fourth.write(); });
            team.team_barrier();
            EXPECT_IN_KERNEL(team.team_scan(1) == team.team_rank());
            EXPECT_IN_KERNEL(first.is_intact() && second.is_intact() && third.is_intact() && fourth.is_intact());
            EXPECT_IN_KERNEL(!Wide(team.thread_scratch(level), 2).is_allocated());
          }
        });
    EXPECT_TRUE(checks.held());
  });
}

WEFT_TEST(Scratch, IsRecycledOnlyOnceTheWholeTeamIsDone) {
  const KernelChecks<Space> checks;
  const int size = std::min(70, Space().concurrency());
  for (const int level : {0, 1}) {
    int threads = 0;
    parallel_reduce(
        TeamPolicy<Space>(150, size).set_scratch_size(level, PerThread(sizeof(int))),
        WEFT_LAMBDA(const Member<Space>& team, int& count) {
          const View<int*, Space> ranks(team.team_scratch(level), size);
          ranks(team.team_rank()) = team.league_rank();
          team.team_barrier();
          EXPECT_IN_KERNEL(ranks(size - 1 - team.team_rank()) == team.league_rank());
          ++count;
        },
        threads);
    EXPECT_EQ(threads, 150 * size);
    EXPECT_TRUE(checks.held());
  }
}

WEFT_TEST(Scratch, HoldsViewsOfAnyLayout) {
  using Tile = InScratch<float* [3], Space>;
  using Strided = View<int**, LayoutStride, typename Space::scratch_memory_space>;
  const KernelChecks<Space> checks;
  const auto policy = TeamPolicy<Space>(3, AUTO).set_scratch_size(
      0, PerTeam(Tile::shmem_size(4) + Strided::shmem_size(LayoutStride(2, 10, 3, 2))));
  EXPECT_EQ(policy.scratch_size(0), 48 + 4 + 60 + 4);
  parallel_for(
      policy, WEFT_LAMBDA(const Member<Space>& team) {
        const Tile tile(team.team_shmem(), 4);
        const Strided strided(team.team_shmem(), LayoutStride(2, 10, 3, 2));
        parallel_for(TeamThreadMDRange(team, 4, 3), [&](int i, int j) { tile(i, j) = static_cast<float>(3 * i + j); });
        single(PerTeam(team), [&] { strided(0, 0) = strided(1, 2) = -1; });
        team.team_barrier();
        EXPECT_IN_KERNEL(subview(tile, 3, ALL)(2) == 11 && strided.data()[14] == -1);
      });
  EXPECT_TRUE(checks.held());
}

// Writes the team's rank at both ends of its scratch, and counts the teams that find it there later.
template <class Space>
struct TouchEnds {
  using value_type = int[];
  int value_count;
  int level;
  std::size_t bytes;

  WEFT_FUNCTION void operator()(const Member<Space>& team, value_type intact) const {
    const InScratch<int*, Space> words(team.team_scratch(level), bytes / sizeof(int));
    single(PerTeam(team), [&] {
      atomic_store(&words(0), team.league_rank());
      atomic_store(&words(words.size() - 1), team.league_rank());
      memory_fence();
      intact[0] += atomic_load(&words(0)) == team.league_rank() && words(words.size() - 1) == team.league_rank();
    });
  }
};

template <class Space>
void touch_ends(const Space& space, int league, int level, std::size_t bytes, const View<int*, Space>& intact) {
  parallel_reduce("ends", TeamPolicy<Space>(space, league, AUTO).set_scratch_size(level, PerTeam(bytes)),
                  TouchEnds<Space>{1, level, bytes}, intact);
}

WEFT_TEST(Scratch, LaunchesAtTheReportedMaximumAndNoMore) {
  const View<int*, Space> intact("intact", 1);
  for (const int level : {0, 1}) {
    const std::size_t most = TeamPolicy<Space>::scratch_size_max(level);
    // At level 1 the teams that run at once take more than 2 GB.
    touch_ends(Space(), 7, level, most, intact);
    EXPECT_EQ(to_vector(intact)[0], 7);
    EXPECT_ERROR(touch_ends(Space(), 7, level, most + 1, intact), "\"ends\"", std::to_string(most + 1),
                 "level-" + std::to_string(level), "limit is " + std::to_string(most));
  }
}

WEFT_TEST(Scratch, IsSizedByResidentTeamsAndNotSharedBetweenInstances) {
  const auto [first, second] = partition_space(Space(), 1, 1);
  const View<int*, Space> of_first("first", 1), of_second("second", 1);
  // For the whole league this would be 64 GiB.
  touch_ends(first, 1024, 1, std::size_t{64} << 20, of_first);
  touch_ends(second, 900, 1, 4096, of_second);
  touch_ends(second, 1000, 1, 8192, of_second);
  EXPECT_EQ(to_vector(of_first)[0], 1024);
  EXPECT_EQ(to_vector(of_second)[0], 1000);
}

}  // namespace weft::test
