#include <algorithm>
#include <atomic>
#include <exception>
#include <new>
#include <thread>
#include <weft/Base/Error.hpp>
#include <weft/Host/Kernels/HostLeague.hpp>

namespace weft::impl {

bool HostCrew::try_to_meet() {
  const std::uint64_t next = std::atomic_ref(meetings).load(std::memory_order_relaxed) + 1;
  if (std::atomic_ref(arrived).fetch_add(1, std::memory_order_acq_rel) + 1 < size)
    return await_turn(*progress, meetings, next);
  std::atomic_ref(arrived).store(0, std::memory_order_relaxed);
  pass_turn(meetings, next);
  return true;
}

HostCrew::Turn::Turn(HostCrew& crew) : crew_(crew) {
  constexpr int spins_before_yielding = 4096;  // the holder may have no core
  for (int spins = 0; std::atomic_ref(crew.is_writing).exchange(1, std::memory_order_acquire) != 0;)
    while (std::atomic_ref(crew.is_writing).load(std::memory_order_relaxed) != 0) {
      if (spins < spins_before_yielding) ++spins;
      else std::this_thread::yield();
    }
}

void HostCrew::meet() {
  // The job keeps only its first exception, so this one just unwinds the thread.
  if (!try_to_meet()) throw Error("weft: another thread of the kernel has thrown");
}

void HostCrew::meet_unless_unwinding() noexcept {
  if (std::uncaught_exceptions() == 0) try_to_meet();
}

// Both levels are ordinary memory, and a vector length has no effect.
TeamLimits host_team_limits(const Internal& instance) {
  return {instance.concurrency(), 1024, {std::size_t{16} << 20, std::size_t{1} << 30}};
}

HostLeague::HostLeague(HostDispatch& dispatch, std::string_view label, const TeamRequest& request, bool is_dynamic,
                       bool keeps_partials)
    : team_size_(request.team_size == automatic ? 1 : request.team_size) {
  const TeamLimits limits = host_team_limits(dispatch.instance());
  request.check(label, team_size_, limits);
  teams_ = dispatch.split(0, request.league_size, request.chunk_size, is_dynamic, keeps_partials, team_size_);
  crews_ = std::min<std::uint64_t>(teams_.parts, limits.team_size / team_size_);

  crew_bytes_ = round_up(sizeof(HostCrew) + team_size_ * sizeof(void*), cache_line);
  for (int level = 0; level < scratch_levels; ++level) {
    scratch_bytes_[level] = request.pool_bytes(level, team_size_);
    scratch_offset_[level] = crew_bytes_;
    crew_bytes_ += round_up(scratch_bytes_[level], cache_line);
  }
  // A core prefetches to the end of a page, and would take lines that the next crew is writing.
  if (crew_bytes_ > scratch_offset_[0]) crew_bytes_ = round_up(crew_bytes_, page_size);
  memory_ = static_cast<unsigned char*>(dispatch.team_scratch(crews_ * crew_bytes_));
  prepare_crews(dispatch.progress());
}

Partition HostLeague::seats() const {
  return {.count = crews_ * team_size_, .parts = crews_ * team_size_, .together = team_size_};
}

HostCrew& HostLeague::crew(std::uint64_t number) const {
  return *reinterpret_cast<HostCrew*>(memory_ + number * crew_bytes_);
}

void HostLeague::prepare_crews(const JobProgress& progress) const {
  for (std::uint64_t number = 0; team_size_ > 1 && number < crews_; ++number)
    ::new (&crew(number)) HostCrew{&progress, reinterpret_cast<const void**>(&crew(number) + 1), team_size_};
}

HostLeague::Seat HostLeague::seat(std::uint64_t number) const {
  const std::uint64_t mine = number / team_size_;
  unsigned char* const memory = memory_ + mine * crew_bytes_;
  return {team_size_ > 1 ? HostTeam(crew(mine), static_cast<int>(number % team_size_)) : HostTeam(),
          {memory + scratch_offset_[0], scratch_bytes_[0]},
          {memory + scratch_offset_[1], scratch_bytes_[1]},
          mine};
}

bool HostLeague::advance(Seat& seat, JobProgress& progress) const {
  const int rank = seat.team.rank<TeamLevel::threads>();
  std::uint64_t part = seat.crew + seat.parts_taken++ * crews_;
  if (teams_.is_dynamic) {
    if (rank == 0) part = std::atomic_ref(progress.next_part).fetch_add(1, std::memory_order_relaxed);
    seat.team.broadcast<TeamLevel::threads>(part, 0);
  }
  if (part >= teams_.parts || progress.has_failed()) return false;
  seat.partial = part * team_size_ + rank;
  seat.first = static_cast<int>(teams_.start_of(part));
  seat.last = static_cast<int>(teams_.start_of(part + 1));
  return true;
}

}  // namespace weft::impl
