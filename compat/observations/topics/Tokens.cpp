// UniqueToken and its guards.
#include "../Observe.hpp"

namespace observations::tokens {

using Kokkos::Experimental::AcquireUniqueToken, Kokkos::Experimental::UniqueToken,
    Kokkos::Experimental::UniqueTokenScope;
using Space = Kokkos::DefaultExecutionSpace;
using Ints = Kokkos::View<int*>;

int sum_of(const Ints& values) {
  int sum = 0;
  Kokkos::parallel_reduce(values.size(), KOKKOS_LAMBDA(int i, int& partial) { partial += values(i); }, sum);
  return sum;
}

// Counts with no atomic.
template <class AnyTokens>
int uses_of(const AnyTokens& tokens) {
  const Ints uses("uses", tokens.size());
  Kokkos::parallel_for(
      500, KOKKOS_LAMBDA(int) {
        const int token = tokens.acquire();
        ++uses(token);
        tokens.release(token);
      });
  return sum_of(uses);
}

OBSERVE(Sizes) {
  SEE(UniqueToken<Space>().size() >= Space().concurrency());
  SEE(UniqueToken<Space, UniqueTokenScope::Global>().size() >= Space().concurrency());
  SEE(UniqueToken<Space>(100).size(), UniqueToken<Space>(1, Space()).size());
  SEE(sizeof(UniqueToken<Space>::size_type), std::is_same_v<UniqueToken<Space>::execution_space, Space>);
}

OBSERVE(OneHolderAtATime) {
  SEE(uses_of(UniqueToken<Space>()));
  SEE(uses_of(UniqueToken<Space>(100)));
  SEE(uses_of(UniqueToken<Space, UniqueTokenScope::Global>()));
}

OBSERVE(FirstOnSerial) {
  const UniqueToken<Kokkos::Serial> tokens;
  for (int round = 0; round < 2; ++round) {
    const int token = tokens.acquire();
    SEE(token);
    tokens.release(token);
  }
}

OBSERVE(Guard) {
  const UniqueToken<Space> tokens;
  const Ints uses("uses", tokens.size());
  Kokkos::parallel_for(
      500, KOKKOS_LAMBDA(int) {
        const AcquireUniqueToken<Space> token(tokens);
        ++uses(token.value());
      });
  SEE(sum_of(uses));
}

OBSERVE(TeamGuard) {
  using Policy = Kokkos::TeamPolicy<>;
  using Guard = Kokkos::Experimental::AcquireTeamUniqueToken<Policy>;
  const UniqueToken<Space> tokens(4);
  const Ints uses("uses", tokens.size());
  const int size = Kokkos::min(3, Space().concurrency());
  Kokkos::parallel_for(
      Policy(20, size).set_scratch_size(0, Kokkos::PerTeam(Guard::shmem_size())),
      KOKKOS_LAMBDA(const Policy::member_type& team) {
        const Guard token(tokens, team);
        if (team.team_rank() == size - 1) ++uses(token.value());
      });
  SEE(sum_of(uses));
}

OBSERVE_DIFFERENCE(TwoAtOnce, "`UniqueToken`") {
  const UniqueToken<Space> tokens;
  int equal = 0;
  Kokkos::parallel_reduce(
      1,
      KOKKOS_LAMBDA(int, int& count) {
        const AcquireUniqueToken<Space> first(tokens);
        const AcquireUniqueToken<Space> second(tokens);
        count += first.value() == second.value() ? 1 : 0;
      },
      equal);
  SEE(equal);
  SEE(UniqueToken<Kokkos::Serial>().size());
}

}  // namespace observations::tokens
