// A team's members, its collectives and `single`. Teams have up to three threads, as the back end allows, so each
// program counts the threads that saw something else than it expects.
#include "../Observe.hpp"

namespace observations::teams {

using Kokkos::PerTeam, Kokkos::PerThread, Kokkos::TeamPolicy;
using Space = Kokkos::DefaultExecutionSpace;
using Team = TeamPolicy<>::member_type;
using Ints = Kokkos::View<int*>;

int team_size() { return Kokkos::min(3, Space().concurrency()); }
TeamPolicy<> league(int teams) { return {teams, team_size(), 2}; }

KOKKOS_INLINE_FUNCTION void expect(const Ints& wrong, int which, bool holds) {
  if (!holds) Kokkos::atomic_inc(&wrong(which));
}

OBSERVE(Ranks) {
  const int size = team_size();
  const Ints ranks("ranks", 4);
  const Ints wrong("wrong", 2);
  Kokkos::parallel_for(
      league(4), KOKKOS_LAMBDA(const Team& team) {
        expect(wrong, 0, team.league_size() == 4);
        expect(wrong, 1, team.team_size() == size);
        Kokkos::single(PerThread(team), [&] { Kokkos::atomic_add(&ranks(team.league_rank()), 1 << team.team_rank()); });
      });
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { ranks(i) -= (1 << size) - 1; });
  SEE(elements(ranks), elements(wrong));
  SEE(Kokkos::is_team_handle_v<Team>, Kokkos::is_team_handle_v<const Team>, Kokkos::is_team_handle_v<Space>);
  SEE(std::is_same_v<Team::execution_space, Space>);
  SEE(std::is_same_v<Team::scratch_memory_space, Space::scratch_memory_space>);
}

OBSERVE(EmptyLeague) {
  const Ints calls("calls", 1);
  Kokkos::parallel_for(league(0), KOKKOS_LAMBDA(const Team&) { Kokkos::atomic_inc(&calls(0)); });
  SEE(elements(calls));
}

OBSERVE(EachThreadContributesOnce) {
  int threads = 0;
  Kokkos::parallel_reduce(league(5), KOKKOS_LAMBDA(const Team&, int& count) { ++count; }, threads);
  SEE(threads / team_size(), threads % team_size());
  int teams = 0;
  Kokkos::parallel_reduce(
      TeamPolicy<Kokkos::Schedule<Kokkos::Dynamic>>(50, Kokkos::AUTO).set_chunk_size(4),
      KOKKOS_LAMBDA(const Team& team, int& count) { Kokkos::single(PerTeam(team), [&] { ++count; }); }, teams);
  SEE(teams);
}

struct Wide {
  double values[5];
};

OBSERVE(Broadcasts) {
  const Ints wrong("wrong", 4);
  Kokkos::parallel_for(
      league(2), KOKKOS_LAMBDA(const Team& team) {
        const int last = team.team_size() - 1;
        int value = 10 + team.team_rank();
        team.team_broadcast(value, last);
        expect(wrong, 0, value == 10 + last);
        value = team.team_rank();
        team.team_broadcast([](int& mine) { mine += 100; }, value, last);
        expect(wrong, 1, value == 100 + last);
        Wide wide{{1, 2, 3, 4, 5.0 + team.team_rank()}};
        team.team_broadcast(wide, 0);
        expect(wrong, 2, wide.values[4] == 5);
        bool flag = team.team_rank() == last;
        team.team_broadcast(flag, last);
        expect(wrong, 3, flag);
      });
  SEE(elements(wrong));
}

OBSERVE(TeamReduce) {
  const Ints wrong("wrong", 3);
  Kokkos::parallel_for(
      league(2), KOKKOS_LAMBDA(const Team& team) {
        const int size = team.team_size();
        int sum = team.team_rank() + 1;
        team.team_reduce(Kokkos::Sum<int>(sum));
        expect(wrong, 0, sum == size * (size + 1) / 2);
        Kokkos::ValLocScalar<int, int> best{team.team_rank(), 50 + team.team_rank()};
        team.team_reduce(Kokkos::MaxLoc<int, int>(best));
        expect(wrong, 1, best.val == size - 1 && best.loc == 49 + size);
        int result = -1;
        int mine = 2;
        team.team_reduce(Kokkos::Sum<int>(result), mine);
        expect(wrong, 2, result == 2 * size);
      });
  SEE(elements(wrong));
}

OBSERVE(TeamScan) {
  const Ints wrong("wrong", 2);
  Kokkos::parallel_for(
      league(2), KOKKOS_LAMBDA(const Team& team) {
        const int rank = team.team_rank();
        expect(wrong, 0, team.team_scan(rank + 1) == rank * (rank + 1) / 2);
        expect(wrong, 1, team.team_scan(0.5) == 0.5 * rank);
      });
  SEE(elements(wrong));
}

OBSERVE(TeamScanWithATotal) {
  const int size = team_size();
  const Kokkos::View<int> total("total");
  const Ints slots("slots", 20 * size);
  Kokkos::deep_copy(total, 100);
  Kokkos::parallel_for(
      league(20), KOKKOS_LAMBDA(const Team& team) {
        const int slot = team.team_scan(1, &total()) - 100;
        Kokkos::single(PerThread(team), [&] {
          if (slot >= 0 && slot < 20 * size) Kokkos::atomic_inc(&slots(slot));
        });
      });
  int unfilled = 0;
  Kokkos::parallel_reduce(slots.size(), KOKKOS_LAMBDA(int i, int& count) { count += slots(i) != 1 ? 1 : 0; }, unfilled);
  int sum = 0;
  Kokkos::deep_copy(sum, total);
  SEE(sum - 20 * size, unfilled);
}

OBSERVE(TeamScanOfOneThread) {
  const Ints seen("seen", 4);
  Kokkos::parallel_for(
      TeamPolicy<>(1, 1), KOKKOS_LAMBDA(const Team& team) {
        seen(0) = 7;
        seen(1) = team.team_scan(5, &seen(0));
        int own = 3;
        seen(2) = team.team_scan(5, &own);
        seen(3) = own;
      });
  SEE(elements(seen));
}

OBSERVE(Single) {
  const Ints calls("calls", 3);
  const Ints wrong("wrong", 3);
  Kokkos::parallel_for(
      league(5), KOKKOS_LAMBDA(const Team& team) {
        Kokkos::single(PerTeam(team), [&] {
          Kokkos::atomic_inc(&calls(0));
          expect(wrong, 0, team.team_rank() == 0);
        });
        int value = 20 + team.team_rank();
        Kokkos::single(
            PerTeam(team),
            [&](int& mine) {
              mine += 1;
              Kokkos::atomic_inc(&calls(1));
            },
            value);
        expect(wrong, 1, value == 21);
        Kokkos::single(PerThread(team), [&](int& mine) { mine += team.team_rank(); }, value);
        expect(wrong, 2, value == 21 + team.team_rank());
        if (team.team_rank() == 0) Kokkos::single(PerThread(team), [&] { Kokkos::atomic_inc(&calls(2)); });
        team.team_barrier();
      });
  SEE(elements(calls), elements(wrong));
}

}  // namespace observations::teams
