// The first accesses of each lane of one warp. A GPU makes the lanes' accesses at one place in the code together.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>
#include <weft/Sim/Review/Findings.hpp>

namespace weft::impl::sim {

// NVIDIA's and AMD's GPUs serve this many lanes at a time.
inline constexpr int lanes_served = 32;

// One load or store in the code, to one View.
struct Site {
  const void* code;
  Address view;  // its data
  std::size_t bytes;
  bool is_scratch;
  ArrayFacts array;
  std::uint64_t accesses = 0;
  Address first[lanes_served] = {}, second[lanes_served] = {};  // 0 for none
};

struct WarpSample {
  static constexpr std::size_t most_sites = 128;

  // Null if it is new.
  Site* find(const void* code, Address view);

  std::vector<Site> sites;
  std::size_t last_found = 0;
  std::vector<double> work;  // of each lane that has run the body, in accesses
  int lanes_ended = 0;
};

// A site whose accesses take `factor` times as long as they need to.
struct SlowSite {
  double factor;
  Finding finding;  // without its cost
};

// Only a regular pattern counts: no layout would help a gather, and lanes that branch apart look like one.
std::optional<SlowSite> judge_site(const Site& site);

}  // namespace weft::impl::sim
