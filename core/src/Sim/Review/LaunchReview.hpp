// Gathers what the threads of one launch do: every access is counted, and a few warps are sampled.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <weft/Device/Launch.hpp>
#include <weft/Sim/Review/WarpSample.hpp>

namespace weft::impl::sim {

// For the scheduler's thread, once it is made.
class LaunchReview {
 public:
  // `before` is that of the launch just before it on its stream, if the host did nothing between them.
  LaunchReview(std::string_view kernel, const LaunchShape& shape, int lanes, std::shared_ptr<const Footprint> before);

  const std::shared_ptr<Footprint>& footprint() const { return footprint_; }
  const Footprint* before() const { return before_.get(); }

  // Null if the thread's warp is not sampled.
  WarpSample* sample_of(std::uint32_t block, int thread);
  void count_lane(std::uint32_t block, int thread, std::uint64_t accesses);
  void end_sampled_lane(std::uint32_t block, int thread, double work, std::uint64_t iterations);
  // Null for one of Weft's own buffers, or if there are too many.
  ViewUse* use_of(const std::shared_ptr<Tenant>& tenant);
  void note_atomic(Address address, ViewUse& use);

  // Once every thread has ended.
  std::vector<Finding> finish();

 private:
  // An address that takes a large share of the atomics keeps its slot, so its count is a close lower bound.
  struct HotAddress {
    Address address = 0;
    std::uint64_t updates = 0;
    const Tenant* tenant = nullptr;
  };

  // Of the lanes of one warp that have run the body.
  struct WarpCount {
    std::uint64_t lanes = 0, accesses = 0, most_accesses = 0;
  };

  // Of the sampled warps, for one View.
  struct Pattern {
    std::uint64_t accesses = 0, slow_accesses = 0;
    std::uint64_t accesses_of_worst = 0;
    SlowSite worst{};
  };

  std::uint64_t warp_number(std::uint32_t block, int thread) const;
  void judge_warp(const WarpSample& warp);
  std::string busiest_view() const;
  void add_slow_accesses(std::vector<Finding>& findings);
  void add_contention(std::vector<Finding>& findings) const;
  void add_unevenness(std::vector<Finding>& findings) const;
  void add_few_iterations(std::vector<Finding>& findings);

  std::shared_ptr<Footprint> footprint_;
  std::shared_ptr<const Footprint> before_;
  int lanes_, threads_;
  std::uint64_t warps_per_block_, warps_, warps_per_sample_;
  std::vector<WarpCount> counts_;
  std::size_t last_use_ = 0;
  std::map<std::uint64_t, WarpSample> samples_;  // of the warps under way
  std::map<std::string, Pattern> scratch_patterns_;
  std::map<Address, Pattern> patterns_;
  std::array<HotAddress, 256> hot_{};
  std::uint64_t sampled_warps_ = 0, uneven_warps_ = 0;
  double busiest_work_ = 0, mean_work_ = 0;  // each summed over the warps
  std::vector<double> work_per_iteration_;   // of each sampled lane
};

}  // namespace weft::impl::sim
