// The standard algorithms under their Kokkos names, with the standard library's in sight too.
#include <Kokkos_StdAlgorithms.hpp>

#include "Support.hpp"

namespace KE = Kokkos::Experimental;
using weft::test::to_vector;

WEFT_DEFAULT_TEST(Compat, StdAlgorithms) {
  using namespace std;
  using namespace KE;
  using Team = typename Kokkos::TeamPolicy<Space>::member_type;
  using Scratch = Kokkos::View<int*, typename Space::scratch_memory_space, Kokkos::MemoryUnmanaged>;
  const Kokkos::View<int*, Space> x("x", 4);

  fill(string("label"), Space(), begin(x), end(x), 2);
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<Space>(1, Kokkos::AUTO).set_scratch_size(0, Kokkos::PerTeam(Scratch::shmem_size(4))),
      KOKKOS_LAMBDA(const Team& team) {
        const Scratch near(team.team_scratch(0), 4);
        KE::copy(team, KE::cbegin(x), KE::cend(x), KE::begin(near));
        KE::exclusive_scan(team, near, x, 1);
      });
  iter_swap(begin(x), begin(x) + 3);
  EXPECT_EQ(to_vector(x), (vector<int>{7, 3, 5, 1}));
  EXPECT_EQ(distance(begin(x), find(Space(), x, 5)), 2);

  vector<int> plain{1, 2, 3};
  reverse(begin(plain), end(plain));
  EXPECT_EQ(distance(plain.begin(), find(plain.begin(), plain.end(), 1)), 2);
}
