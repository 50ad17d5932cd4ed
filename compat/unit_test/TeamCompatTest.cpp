// Teams and instances as Kokkos programs spell them.
#include <Kokkos_Core.hpp>

#include "Support.hpp"

namespace app {

// A loop of the program's own over a lane's indices.
template <template <class, class> class Bounds, class Index, class Member, class Body>
KOKKOS_INLINE_FUNCTION void for_each_of_lane(const Bounds<Index, Member>& bounds, const Body& body) {
  static_assert(std::is_same_v<Bounds<Index, Member>, Kokkos::Impl::ThreadVectorRangeBoundariesStruct<Index, Member>>);
  for (Index i = bounds.start; i < bounds.end; i += bounds.increment) body(i);
}

WEFT_TEST(Compat, RunsTeamsOnAPartOfASpace) {
  using Member = typename Kokkos::TeamPolicy<Space>::member_type;
  using Scratch = Kokkos::View<int*, Kokkos::ScratchMemorySpace<Space>, Kokkos::MemoryUnmanaged>;
  static_assert(Kokkos::is_team_handle_v<const Member> && !Kokkos::is_team_handle_v<Space>);
  const Space part = Kokkos::Experimental::partition_space(Space(), 1, 1)[1];
  const Kokkos::Experimental::UniqueToken<Space> tokens(part);

  int sum = 0;
  Kokkos::parallel_reduce(
      Kokkos::TeamPolicy(part, 3, Kokkos::AUTO(), 4).set_scratch_size(0, Kokkos::PerThread(Scratch::shmem_size(10))),
      KOKKOS_LAMBDA(Member team, int& partial) {
        const Scratch squares(team.thread_scratch(0), 10);
        for_each_of_lane(Kokkos::ThreadVectorRange(team, 2, 10), [=](int i) { squares(i) = i * i; });
        team.team_barrier();
        int of_thread = 0;
        // Found by their arguments.
        parallel_reduce(ThreadVectorRange(team, 2, 10), [=](int i, int& mine) { mine += squares(i); }, of_thread);
        single(PerTeam(team), [&] {
          const int token = tokens.acquire();
          partial += token < tokens.size() ? of_thread : 0;
          tokens.release(token);
        });
      },
      sum);
  EXPECT_EQ(sum, 3 * 284);
}

// With a device compiler, a host kernel need not be marked for the device.
WEFT_DEFAULT_TEST(Compat, RunsUnmarkedTeamKernelsOnTheHost) {
  using Policy = Kokkos::TeamPolicy<Kokkos::DefaultHostExecutionSpace>;
  std::vector<double> sums(4);
  const std::vector<double> values(500, 0.5);
  Kokkos::parallel_for(Policy(4, Kokkos::AUTO), [&](const Policy::member_type& team) {
    Kokkos::parallel_reduce(
        Kokkos::TeamVectorRange(team, values.size()), [&](int i, double& partial) { partial += values.at(i); },
        sums.at(team.league_rank()));
  });
  EXPECT_EQ(sums, std::vector<double>(4, 250));
}

}  // namespace app
