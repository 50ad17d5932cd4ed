#include <algorithm>
#include <cmath>
#include <numeric>
#include <weft/Base/Integer.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Sim/Review/LaunchReview.hpp>
#include <weft/Tools/Units.hpp>

namespace weft::impl::sim {
namespace {

constexpr std::uint64_t warps_sampled = 16;
constexpr std::size_t most_views = 64;
constexpr std::uint64_t long_lane = 64;  // in accesses

double real(std::uint64_t count) { return static_cast<double>(count); }

}  // namespace

LaunchReview::LaunchReview(std::string_view kernel, const LaunchShape& shape, int lanes,
                           std::shared_ptr<const Footprint> before)
    : footprint_(std::make_shared<Footprint>()),
      before_(std::move(before)),
      lanes_(lanes),
      threads_(shape.threads),
      warps_per_block_(divide_up(shape.threads, lanes)),
      warps_(warps_per_block_ * shape.blocks),
      // Odd, so that the samples are not all the same warp of their blocks.
      warps_per_sample_(warps_ / warps_sampled | 1),
      counts_(warps_) {
  footprint_->kernel = kernel;
  footprint_->views.reserve(most_views);
}

std::uint64_t LaunchReview::warp_number(std::uint32_t block, int thread) const {
  return block * warps_per_block_ + static_cast<std::uint64_t>(thread / lanes_);
}

WarpSample* LaunchReview::sample_of(std::uint32_t block, int thread) {
  const std::uint64_t warp = warp_number(block, thread);
  return warp % warps_per_sample_ == warps_per_sample_ / 2 ? &samples_[warp] : nullptr;
}

void LaunchReview::count_lane(std::uint32_t block, int thread, std::uint64_t accesses) {
  WarpCount& count = counts_[warp_number(block, thread)];
  count = {count.lanes + 1, count.accesses + accesses, greater(count.most_accesses, accesses)};
}

void LaunchReview::end_sampled_lane(std::uint32_t block, int thread, double work, std::uint64_t iterations) {
  const auto sample = samples_.find(warp_number(block, thread));
  WarpSample& warp = sample->second;
  if (iterations > 0) {
    warp.work.push_back(work);
    work_per_iteration_.push_back(work / real(iterations));
  }
  if (++warp.lanes_ended < lesser(lanes_, threads_ - thread / lanes_ * lanes_)) return;
  judge_warp(warp);
  samples_.erase(sample);
}

ViewUse* LaunchReview::use_of(const std::shared_ptr<Tenant>& tenant) {
  std::vector<ViewUse>& views = footprint_->views;
  for (std::size_t tried = 0; tried < views.size(); ++tried) {
    if (views[last_use_].tenant == tenant) return &views[last_use_];
    if (++last_use_ == views.size()) last_use_ = 0;
  }
  if (!tenant->is_named) return nullptr;
  if (views.size() < most_views) return &views.emplace_back(ViewUse{tenant});
  footprint_->has_sums = false;
  return nullptr;
}

void LaunchReview::note_atomic(Address address, ViewUse& use) {
  ++use.atomics;
  HotAddress& slot = hot_[address * 0x9E3779B97F4A7C15 >> 56];
  if (slot.updates == 0) slot = {address, 1, use.tenant.get()};
  else if (slot.address == address) ++slot.updates;
  else --slot.updates;
}

void LaunchReview::judge_warp(const WarpSample& warp) {
  for (const Site& site : warp.sites) {
    Pattern& pattern = site.is_scratch ? scratch_patterns_[format_list(site.array.shape.extent, site.array.shape.rank)]
                                       : patterns_[site.view];
    pattern.accesses += site.accesses;
    auto slow = judge_site(site);
    if (!slow) continue;
    pattern.slow_accesses += site.accesses;
    if (site.accesses <= pattern.accesses_of_worst) continue;
    pattern.accesses_of_worst = site.accesses;
    pattern.worst = std::move(*slow);
  }

  if (warp.work.empty()) return;
  ++sampled_warps_;
  const double busiest = std::ranges::max(warp.work);
  const double mean = std::accumulate(warp.work.begin(), warp.work.end(), 0.0) / real(warp.work.size());
  busiest_work_ += busiest;
  mean_work_ += mean;
  uneven_warps_ += busiest >= long_lane && busiest > 3 * mean ? 1 : 0;
}

std::string LaunchReview::busiest_view() const {
  const std::vector<ViewUse>& views = footprint_->views;
  return views.empty() ? "" : std::ranges::max_element(views, {}, &ViewUse::accesses)->tenant->facts().name;
}

void LaunchReview::add_slow_accesses(std::vector<Finding>& findings) {
  for (ViewUse& use : footprint_->views) {
    const ArrayFacts array = use.tenant->facts();
    const Pattern& pattern = patterns_[array.data];
    if (pattern.slow_accesses == 0) continue;
    use.strided_accesses = std::llround(real(use.accesses) * real(pattern.slow_accesses) / real(pattern.accesses));
    Finding& finding = findings.emplace_back(pattern.worst.finding);
    finding.cost = real(use.strided_accesses) * (pattern.worst.factor - 1) * cost_of::access;
    finding.is_of_a_slab = 4 * use.strided_accesses < array.bytes / array.type.bytes;
  }
  for (const auto& [extents, pattern] : scratch_patterns_)
    if (pattern.slow_accesses > 0)
      findings.emplace_back(pattern.worst.finding).cost =
          real(pattern.slow_accesses * warps_per_sample_) * (pattern.worst.factor - 1) * cost_of::scratch_access;
}

// Inputs on Sim are small, so a share of the iterations counts as well as a large number.
void LaunchReview::add_contention(std::vector<Finding>& findings) const {
  constexpr std::uint64_t many = 256, very_many = 10000;
  constexpr std::size_t fits_a_block = 32 << 10;
  const std::uint64_t iterations = footprint_->iterations;
  const HotAddress& hottest = *std::ranges::max_element(hot_, {}, &HotAddress::updates);
  for (const ViewUse& use : footprint_->views) {
    if (use.atomics < many) continue;
    const ArrayFacts array = use.tenant->facts();
    const std::uint64_t elements = array.bytes / array.type.bytes, each = use.atomics / elements;
    const std::uint64_t most = hottest.tenant == use.tenant.get() ? hottest.updates : 0;
    if (elements > 1 && 2 * most <= use.atomics && each >= many && array.bytes <= fits_a_block &&
        2 * use.atomics >= iterations)
      findings.push_back(
          {Problem::contended, real(greater(each, most)) * cost_of::contended_atomic, array.name,
           concatenate("the ", count_text(elements), " elements of ", array.name, " take ", count_text(use.atomics),
                       " atomic updates, and those of one element go one at a time"),
           "sum into a ScatterView, which keeps a small View in each block's own memory"});
    else if (most >= very_many || (most >= many && 20 * most >= iterations))
      findings.push_back(
          {Problem::contended, real(most) * cost_of::contended_atomic, array.name,
           concatenate(array.place_of(hottest.address), " takes ", count_text(most), " atomic updates in ",
                       count_text(iterations), " iterations, and they go one at a time"),
           "use parallel_reduce for a total, or parallel_scan to hand out places"});
  }
}

void LaunchReview::add_unevenness(std::vector<Finding>& findings) const {
  double busiest = 0, mean = 0;
  bool has_a_long_lane = false;
  for (const WarpCount& count : counts_) {
    busiest += real(count.most_accesses);
    mean += real(count.accesses) / real(greater<std::uint64_t>(count.lanes, 1));
    has_a_long_lane = has_a_long_lane || count.most_accesses >= long_lane;
  }
  if (!has_a_long_lane || busiest < 4 * mean) {
    // Arithmetic shows only in the samples' times, which a stall can spoil; so many warps must agree.
    if (uneven_warps_ < 3 || 4 * uneven_warps_ < sampled_warps_ || busiest_work_ < 4 * mean_work_) return;
    busiest = busiest_work_ * real(warps_per_sample_);
    mean = mean_work_ * real(warps_per_sample_);
  }
  findings.push_back({Problem::uneven, (busiest - mean) * lanes_ * cost_of::access, busiest_view(),
                      concatenate("a warp's busiest lane does ", std::llround(busiest / mean),
                                  " times the work of its average one, and the rest wait for it"),
                      "give each long iteration to a team, or sort the iterations so that neighbours have equal work"});
}

// A few short iterations cost only their launch.
void LaunchReview::add_few_iterations(std::vector<Finding>& findings) {
  constexpr std::uint64_t long_in_accesses = 256;
  constexpr double long_in_all = 2500;
  const std::uint64_t iterations = footprint_->iterations;
  if (iterations == 0 || iterations >= enough_threads) return;
  std::uint64_t accesses = 0;
  for (const ViewUse& use : footprint_->views) accesses += use.accesses;
  accesses /= iterations;
  // Not the very longest, which may have been stalled.
  std::ranges::sort(work_per_iteration_, std::greater());
  const std::size_t rank = greater<std::size_t>(1, work_per_iteration_.size() / 8);
  const double work = rank < work_per_iteration_.size() ? work_per_iteration_[rank] : 0;
  if (accesses < long_in_accesses && work < long_in_all) return;
  findings.push_back(
      {Problem::few_iterations, greater(real(accesses), work) * cost_of::lone_access, busiest_view(),
       concatenate(count_text(iterations), iterations == 1 ? " thread" : " threads",
                   accesses >= long_in_accesses ? concatenate(" with ", count_text(accesses), " accesses each")
                                                : " with long calculations",
                   ", where a large GPU holds over 100,000"),
       "unless real inputs are far larger, make the inner loop parallel too, with an MDRangePolicy or a "
       "TeamThreadRange"});
}

std::vector<Finding> LaunchReview::finish() {
  std::vector<Finding> findings;
  add_slow_accesses(findings);
  add_contention(findings);
  add_unevenness(findings);
  add_few_iterations(findings);
  return findings;
}

}  // namespace weft::impl::sim
