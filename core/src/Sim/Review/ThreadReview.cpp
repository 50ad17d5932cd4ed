#include <sys/resource.h>

#include <utility>
#include <weft/Sim/Review/ThreadReview.hpp>

namespace weft::impl::sim {
namespace {

std::uint64_t scrambled(std::uint64_t word) {
  word = (word ^ word >> 32) * 0xD6E8FEB86659FD93 + 1;
  word = (word ^ word >> 32) * 0xD6E8FEB86659FD93;
  return word ^ word >> 32;
}

long faults_and_switches() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_minflt + usage.ru_majflt + usage.ru_nvcsw + usage.ru_nivcsw;
}

}  // namespace

int iteration_begins(std::uint64_t key, bool is_key_of_indices) noexcept {
  if (const ThreadWatch* const thread = watching.thread; thread != nullptr && thread->review != nullptr)
    thread->review->begin_iteration(key, is_key_of_indices);
  return 0;
}

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): `touches_` says how much of `touched_` is set
ThreadReview::ThreadReview(LaunchReview& launch, const ThreadWatch& thread)
    : launch_(launch),
      sample_(launch.sample_of(thread.block.number, thread.number)),
      lane_(thread.number % thread.lanes) {}

void ThreadReview::begin_iteration(std::uint64_t key, bool is_key_of_indices) {
  const Unwatched unwatched;
  stop_clock();
  Footprint& footprint = *launch_.footprint();
  key_ = scrambled(key);
  touches_ = 0;
  if (++iterations_ == 1 && sample_ != nullptr) interruptions_ = faults_and_switches();
  ++footprint.iterations;
  footprint.sum_of_iterations += key_;
  if (!is_key_of_indices) footprint.has_sums = false;
  start_clock();
}

// A shorter gap may be a cache miss, and a longer one the system's doing.
void ThreadReview::add_gap() {
  constexpr Nanoseconds long_gap = 2000;
  const Nanoseconds gap = host_time() - std::exchange(clock_start_, 0);
  if (gap < long_gap) return;
  if (const long now = faults_and_switches(); std::exchange(interruptions_, now) == now) gaps_ += gap;
}

void ThreadReview::add_to_sums(ViewUse& use, const Access& access) {
  if (access.writes()) use.is_written = true;
  if (access.is_atomic() || touches_ == most_touched) use.has_sums = false;
  if (!use.has_sums) return;
  int k = 0;
  while (k < touches_ && (touched_[k].address != access.address || touched_[k].bytes != access.bytes)) ++k;
  const std::uint64_t term = scrambled(key_ + access.address + (access.bytes << 48));
  if (k == touches_) {
    touched_[touches_++] = {access.address, access.bytes, false};
    use.sum_of_touched += term;
  }
  if (access.writes() && !std::exchange(touched_[k].is_written, true)) use.sum_of_written += term;
}

template <class Facts>
void ThreadReview::sample(const Access& access, Address view, bool is_scratch, const Facts& facts) {
  if (!is_sampling() || lane_ >= lanes_served || (access.is_atomic() && access.action != Action::atomic_update)) return;
  Site* site = sample_->find(access.code, view);
  if (site == nullptr) {
    if (sample_->sites.size() == WarpSample::most_sites) return;
    site = &sample_->sites.emplace_back(Site{access.code, view, access.bytes, is_scratch, facts()});
  }
  ++site->accesses;
  if (site->first[lane_] == 0) site->first[lane_] = access.address;
  else if (site->second[lane_] == 0) site->second[lane_] = access.address;
}

void ThreadReview::note(const ThreadWatch& thread, const Access& access) {
  const Unwatched unwatched;
  if (const Region* const region = region_at(access.address)) {
    if (ViewUse* const use = launch_.use_of(region->visited)) {
      ++use->accesses;
      add_to_sums(*use, access);
      if (access.action == Action::atomic_update) launch_.note_atomic(access.address, *use);
      sample(access, region->data, false, [&] { return use->tenant->facts(); });
      ++accesses_;
    }
  } else if (const ArrayFacts* const view =
                 sample_ != nullptr ? thread.block.scratch_view_at(access.address) : nullptr) {
    sample(access, view->data, true, [&] { return *view; });
    ++accesses_;
    ++scratch_accesses_;
  }
  start_clock();
}

void ThreadReview::end(const ThreadWatch& thread) {
  constexpr double nanoseconds_like_an_access = 4;
  if (iterations_ > 0) launch_.count_lane(thread.block.number, thread.number, accesses_ - scratch_accesses_);
  if (sample_ == nullptr) return;
  const double work = static_cast<double>(accesses_) + static_cast<double>(gaps_) / nanoseconds_like_an_access;
  launch_.end_sampled_lane(thread.block.number, thread.number, work, iterations_);
}

}  // namespace weft::impl::sim
