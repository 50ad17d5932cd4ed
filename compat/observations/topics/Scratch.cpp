// A team's scratch memory.
#include <cstdint>

#include "../Observe.hpp"

namespace observations::scratch {

using Kokkos::PerTeam, Kokkos::PerThread, Kokkos::TeamPolicy;
using Space = Kokkos::DefaultExecutionSpace;
using Team = TeamPolicy<>::member_type;
using Ints = Kokkos::View<int*>;
template <class Data>
using InScratch = Kokkos::View<Data, Space::scratch_memory_space, Kokkos::MemoryUnmanaged>;

struct alignas(32) Aligned {
  char bytes[32];
};

KOKKOS_INLINE_FUNCTION int distance(const void* from, const void* to) {
  return static_cast<int>(static_cast<const char*>(to) - static_cast<const char*>(from));
}
KOKKOS_INLINE_FUNCTION int misalignment(const void* address, unsigned alignment) {
  return static_cast<int>(reinterpret_cast<std::uintptr_t>(address) % alignment);
}

TeamPolicy<> lone_thread(int level, int bytes) { return TeamPolicy<>(1, 1).set_scratch_size(level, PerTeam(bytes)); }

OBSERVE(SizesOfViews) {
  SEE(InScratch<char*>::shmem_size(0), InScratch<char*>::shmem_size(1), InScratch<char*>::shmem_size(13));
  SEE(InScratch<int*>::shmem_size(3), InScratch<double**>::shmem_size(3, 5));
  SEE(InScratch<double>::shmem_size(), InScratch<float[4]>::shmem_size(), InScratch<float* [4]>::shmem_size(2));
  SEE(InScratch<Aligned*>::shmem_size(2), InScratch<Kokkos::complex<double>*>::shmem_size(2));
}

OBSERVE(RawPieces) {
  for (const int level : {0, 1}) {
    const Ints seen("seen", 6);
    Kokkos::parallel_for(
        lone_thread(level, 256), KOKKOS_LAMBDA(const Team& team) {
          const auto& pool = team.team_scratch(level);
          const void* const first = pool.get_shmem(3);
          seen(0) = misalignment(first, 8);
          seen(1) = distance(first, pool.get_shmem(5));
          seen(2) = distance(first, pool.get_shmem(0));
          seen(3) = misalignment(pool.get_shmem_aligned(1, 32), 32);
          seen(4) = pool.get_shmem(100000) == nullptr ? 1 : 0;
          seen(5) = pool.get_shmem(8) == nullptr ? 1 : 0;
        });
    SEE(level, elements(seen));
  }
}

OBSERVE(ViewsFollowEachOther) {
  const Ints seen("seen", 7);
  Kokkos::parallel_for(
      lone_thread(0, 512), KOKKOS_LAMBDA(const Team& team) {
        const InScratch<char*> chars(team.team_scratch(0), 3);
        const InScratch<char*> more(team.team_shmem(), 9);
        const InScratch<int*> ints(team.team_scratch(0), 3);
        const InScratch<double**> doubles(team.team_scratch(0), 2, 3);
        const InScratch<Aligned*> aligned(team.team_scratch(0), 1);
        seen(0) = distance(chars.data(), more.data());
        seen(1) = distance(chars.data(), ints.data());
        seen(2) = distance(chars.data(), doubles.data());
        seen(3) = misalignment(aligned.data(), 32);
        seen(4) = static_cast<int>(doubles.span());
        seen(5) = doubles.use_count();
        seen(6) = InScratch<int*>(team.team_scratch(0), 0).data() == nullptr ? 1 : 0;
      });
  SEE(elements(seen));
}

OBSERVE(CopiesOfTheHandle) {
  const Ints seen("seen", 3);
  Kokkos::parallel_for(
      lone_thread(0, 64), KOKKOS_LAMBDA(const Team& team) {
        const void* const first = team.team_scratch(0).get_shmem(8);
        seen(0) = distance(first, team.team_shmem().get_shmem(8));
        const Space::scratch_memory_space copy = team.team_scratch(0);
        seen(1) = distance(first, copy.get_shmem(8));
        seen(2) = distance(first, team.team_scratch(0).get_shmem(8));
      });
  SEE(elements(seen));
}

OBSERVE(NoneAskedFor) {
  const Ints seen("seen", 2);
  Kokkos::parallel_for(
      TeamPolicy<>(1, 1), KOKKOS_LAMBDA(const Team& team) {
        seen(0) = team.team_scratch(0).get_shmem(4096) == nullptr ? 1 : 0;
        seen(1) = InScratch<double*>(team.team_scratch(1), 512).data() == nullptr ? 1 : 0;
      });
  SEE(elements(seen));
}

OBSERVE(SharedAndPrivate) {
  const int size = Kokkos::min(3, Space().concurrency());
  for (const int level : {0, 1}) {
    int wrong = 0;
    Kokkos::parallel_reduce(
        TeamPolicy<>(9, size).set_scratch_size(level, PerTeam(InScratch<int*>::shmem_size(size)),
                                               PerThread(InScratch<char*>::shmem_size(3))),
        KOKKOS_LAMBDA(const Team& team, int& count) {
          const int rank = team.team_rank();
          const InScratch<char*> own(team.thread_scratch(level), 3);
          const InScratch<int*> shared(team.team_scratch(level), size);
          own(0) = own(2) = static_cast<char>(rank);
          shared(rank) = 10 * team.league_rank() + rank;
          team.team_barrier();
          const int next = (rank + 1) % size;
          if (shared(next) != 10 * team.league_rank() + next || own(0) != rank || own(2) != rank) ++count;
        },
        wrong);
    SEE(level, wrong);
  }
}

struct AsksItself {
  Ints seen{"seen", 1};
  std::size_t team_shmem_size(int threads) const { return std::size_t{800} * threads; }
  KOKKOS_FUNCTION void operator()(const Team& team) const {
    seen(0) = team.team_shmem().get_shmem(800) != nullptr ? 1 : 0;
  }
};

OBSERVE(AskedForByTheFunctor) {
  const AsksItself functor;
  Kokkos::parallel_for(TeamPolicy<>(1, 1), functor);
  SEE(elements(functor.seen));
}

}  // namespace observations::scratch
