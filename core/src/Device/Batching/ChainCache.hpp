#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>
#include <weft/Device/Batching/HeldLaunch.hpp>
#include <weft/Device/Driver.hpp>

namespace weft::impl {

// Makes a KernelChain of each run of kernels that keeps coming back on a stream. For one thread at a time.
class ChainCache {
 public:
  static constexpr std::size_t shortest_run = 3;
  static constexpr int sightings_for_a_chain = 4;
  static constexpr std::size_t most_chains = 128, most_runs = 1024;

  explicit ChainCache(Driver& driver) : driver_(driver) {}

  // Returns false, having queued nothing, if the run has no chain yet, its chain cannot change yet, or the driver
  // fails.
  bool try_launch(DriverStream stream, std::span<const HeldLaunch> launches) noexcept;
  void forget(DriverStream stream) noexcept;
  void forget_all() noexcept;

 private:
  // The stream, and then each kernel's entry and whether it overlaps.
  using Key = std::vector<std::uintptr_t>;
  struct Run {
    int sightings = 0;
    std::uint64_t last_seen = 0;
    std::vector<HeldLaunch> launches;  // as the chain has them; it may refer to them until it has gone
    std::unique_ptr<KernelChain> chain;
  };

  Run* find_or_add(DriverStream stream, std::span<const HeldLaunch> launches);
  bool try_launch_chain(Run& run, DriverStream stream, std::span<const HeldLaunch> launches);
  template <class Test>
  void retire_if(const Test& test) noexcept;
  template <class Test>
  void destroy_retired_if(const Test& test) noexcept;
  void forget_stale_runs() noexcept;

  Driver& driver_;
  std::map<Key, Run> runs_;
  // Destroying a chain that is queued may wait for it, and its stream may be waiting for this thread.
  std::multimap<Key, Run> retired_;
  Key key_;
  std::size_t chains_ = 0;  // with the retired
  std::uint64_t runs_seen_ = 0;
};

}  // namespace weft::impl
