// Team kernels on the host. The instance's threads form crews of the team's size, and each crew runs one team after
// another in scratch of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <weft/Host/Kernels/HostReduce.hpp>
#include <weft/Host/Kernels/HostTeam.hpp>

namespace weft::impl {

TeamLimits host_team_limits(const Internal& instance);

class HostLeague {
 public:
  // A thread's place in a crew, and the part of the league that it is on.
  struct Seat {
    HostTeam team;
    ScratchPool near, far;
    std::uint64_t crew;
    std::uint64_t partial = 0;  // which of partials() accumulators is its own for this part
    std::uint64_t parts_taken = 0;
    int first = 0, last = 0;
  };

  // Throws if the request is beyond the limits.
  HostLeague(HostDispatch& dispatch, std::string_view label, const TeamRequest& request, bool is_dynamic,
             bool keeps_partials);

  // A part for each seat.
  Partition seats() const;
  std::uint64_t partials() const { return teams_.parts * team_size_; }

  Seat seat(std::uint64_t number) const;
  // Moves to the crew's next part, if there is one.
  bool advance(Seat& seat, JobProgress& progress) const;

  // Calls `each(member)` for the teams of the seat's part.
  template <class Space, class Each>
  [[gnu::always_inline]] void for_each_team(const Seat& seat, const Each& each) const {
    const Seat mine = seat;
    const int league_size = static_cast<int>(teams_.count);
    const bool shares_scratch = mine.near.bytes + mine.far.bytes > 0;
    for (int rank = mine.first; rank < mine.last; ++rank) {
      each(TeamMember<Space>(mine.team, rank, league_size, mine.near, mine.far));
      if (shares_scratch) mine.team.barrier();
    }
  }

 private:
  HostCrew& crew(std::uint64_t number) const;
  void prepare_crews(const JobProgress& progress) const;

  Partition teams_;
  int team_size_;
  std::uint64_t crews_;
  std::size_t scratch_bytes_[scratch_levels];
  std::size_t scratch_offset_[scratch_levels];
  std::size_t crew_bytes_;
  unsigned char* memory_;
};

template <class Teams, class Functor>
struct TeamForJob : HostJob {
  const HostLeague league;
  const Functor functor;

  TeamForJob(const HostLeague& plan, const Functor& original)
      : HostJob(run, plan.seats()), league(plan), functor(borrow(original)) {}

  static void run(HostJob& base, std::uint64_t number, std::uint64_t /*first*/, std::uint64_t /*last*/) {
    auto& job = static_cast<TeamForJob&>(base);
    LocalFunctor<Functor> body = job.functor;
    for (HostLeague::Seat seat = job.league.seat(number); job.league.advance(seat, *job.progress);)
      job.league.template for_each_team<typename Teams::Space>(
          seat,
          [&](const auto& member) __attribute__((always_inline)) { call_on_host<typename Teams::Tag>(body, member); });
  }
};

template <class Teams, class Functor, class Reduction>
struct TeamReduceJob : HostJob {
  const HostLeague league;
  const PartialPlaces<typename Reduction::value_type> partials;
  const Functor functor;
  const Reduction reduction;

  TeamReduceJob(const HostLeague& plan, const PartialPlaces<typename Reduction::value_type>& places,
                const Functor& original, const Reduction& how)
      : HostJob(run, plan.seats()), league(plan), partials(places), functor(borrow(original)), reduction(how) {}

  static void run(HostJob& base, std::uint64_t number, std::uint64_t /*first*/, std::uint64_t /*last*/) {
    auto& job = static_cast<TeamReduceJob&>(base);
    LocalFunctor<Functor> body = job.functor;
    for (HostLeague::Seat seat = job.league.seat(number); job.league.advance(seat, *job.progress);) {
      typename Reduction::value_type* const partial = job.partials[seat.partial];
      job.reduction.init(body, partial);
      job.league.template for_each_team<typename Teams::Space>(
          seat, [&](const auto& member) __attribute__((always_inline)) {
            accumulate_on_host<typename Teams::Tag, Reduction>(body, partial, typename Reduction::arguments(), member);
          });
    }
  }
};

template <class Space, class Traits, class Functor>
void host_team_for(Internal& instance, std::string_view label, const Teams<Space, Traits>& teams,
                   const Functor& functor) {
  HostDispatch dispatch(instance);
  const HostLeague league(dispatch, label, teams.request, Traits::is_dynamic, false);
  TeamForJob<Teams<Space, Traits>, Functor> job(league, functor);
  dispatch.run_constant(job);
}

template <class Space, class Traits, class Functor, class Reduction>
void host_team_reduce(Internal& instance, std::string_view label, const Teams<Space, Traits>& teams,
                      const Functor& functor, const Reduction& reduction) {
  HostDispatch dispatch(instance);
  const HostLeague league(dispatch, label, teams.request, Traits::is_dynamic, true);
  const HostPartials<typename Reduction::value_type> partials(dispatch, league.partials(), reduction.count());
  TeamReduceJob<Teams<Space, Traits>, Functor, Reduction> job(league, partials, functor, reduction);
  dispatch.run_constant(job);
  partials.finish(job.functor, reduction);
}

}  // namespace weft::impl
