#include <weft/Device/Batching/ChainCache.hpp>

namespace weft::impl {
namespace {

// A run stays until this many others have come in a row. Making way for each new one would leave a long cycle building
// chains that it never uses.
constexpr std::uint64_t runs_until_stale = 8192;
// After the driver has failed on a run, which costs far more than a launch.
constexpr int sightings_until_retry = 1000;

bool is_in_use(const std::unique_ptr<KernelChain>& chain) noexcept try {
  return chain && !chain->can_change();
} catch (const std::exception&) {
  return false;  // a device that has faulted runs nothing more
}

}  // namespace

template <class Test>
void ChainCache::destroy_retired_if(const Test& test) noexcept {
  std::erase_if(retired_, [&](const auto& entry) {
    const bool goes = test(entry.first, entry.second);
    chains_ -= goes && entry.second.chain ? 1 : 0;
    return goes;
  });
}

template <class Test>
void ChainCache::retire_if(const Test& test) noexcept {
  for (auto next = runs_.begin(); next != runs_.end();)
    if (const auto entry = next++; test(entry->first, entry->second)) retired_.insert(runs_.extract(entry));
  destroy_retired_if([](const Key&, const Run& run) { return !is_in_use(run.chain); });
}

bool ChainCache::try_launch(DriverStream stream, std::span<const HeldLaunch> launches) noexcept {
  if (launches.size() < shortest_run) return false;
  if (++runs_seen_ % runs_until_stale == 0) forget_stale_runs();
  Run* run = nullptr;
  try {
    run = find_or_add(stream, launches);
    if (run == nullptr) return false;
    run->last_seen = runs_seen_;
    if (run->sightings < sightings_for_a_chain) ++run->sightings;
    if (run->sightings < sightings_for_a_chain || (!run->chain && chains_ == most_chains)) return false;
    return try_launch_chain(*run, stream, launches);
  } catch (const std::exception&) {
    if (run == nullptr) return false;
    chains_ -= run->chain ? 1 : 0;
    run->chain.reset();
    run->launches.clear();
    run->sightings = -sightings_until_retry;
    return false;
  }
}

ChainCache::Run* ChainCache::find_or_add(DriverStream stream, std::span<const HeldLaunch> launches) {
  key_.assign(1, reinterpret_cast<std::uintptr_t>(stream.handle));
  for (const HeldLaunch& launch : launches)
    key_.insert(key_.end(), {reinterpret_cast<std::uintptr_t>(launch.entry), launch.shape.overlaps() ? 1U : 0U});
  return runs_.size() < most_runs || runs_.contains(key_) ? &runs_[key_] : nullptr;
}

bool ChainCache::try_launch_chain(Run& run, DriverStream stream, std::span<const HeldLaunch> launches) {
  if (!run.chain) {
    run.launches.assign(launches.begin(), launches.end());
    std::vector<KernelCall> calls;
    calls.reserve(launches.size());
    for (const HeldLaunch& launch : run.launches) calls.push_back(launch.call());
    run.chain = driver_.chain(stream.device, calls);
    ++chains_;
  }
  for (std::size_t place = 0; place < launches.size(); ++place) {
    if (run.launches[place] == launches[place]) continue;
    if (!run.chain->can_change()) return false;
    run.launches[place] = launches[place];
    run.chain->change(place, run.launches[place].call());
  }
  run.chain->launch(stream);
  return true;
}

void ChainCache::forget(DriverStream stream) noexcept {
  const auto is_of_stream = [&](const Key& key, const Run&) {
    return key.front() == reinterpret_cast<std::uintptr_t>(stream.handle);
  };
  retire_if(is_of_stream);
  destroy_retired_if(is_of_stream);
}

void ChainCache::forget_all() noexcept {
  retire_if([](const Key&, const Run&) { return true; });
}

void ChainCache::forget_stale_runs() noexcept {
  retire_if([&](const Key&, const Run& run) { return runs_seen_ - run.last_seen >= runs_until_stale; });
}

}  // namespace weft::impl
