#include <algorithm>
#include <bit>
#include <weft/Gpu/Collectives/GpuTeam.hpp>
#include <weft/Gpu/Internal/GpuTeamShape.hpp>

namespace weft::impl {
namespace {

// A vector length that is not a power of two is rounded down.
int lane_bits_of(const TeamRequest& request) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(request.vector_length))) - 1;
}

std::size_t far_budget(const DeviceLimits& device) { return device.memory_bytes / 4; }

// Registers may allow fewer, which costs only some scratch.
std::uint64_t resident_teams(const DeviceLimits& device, int threads, std::size_t shared_bytes) {
  const std::uint64_t by_threads = device.threads_per_multiprocessor / round_up(threads, device.lanes);
  const std::uint64_t by_memory = device.shared_bytes_per_multiprocessor / shared_bytes;
  return device.multiprocessors * std::max<std::uint64_t>(1, std::min(by_threads, by_memory));
}

}  // namespace

TeamLimits gpu_team_limits(const DeviceLimits& device, const KernelLimits& kernel, const TeamRequest& request) {
  return {
      std::min(kernel.threads, device.threads_per_block) >> lane_bits_of(request),
      device.lanes,
      {kernel.shared_bytes - team_exchange_bytes - scratch_slack, std::min(far_budget(device), std::size_t{1} << 30)}};
}

int gpu_largest_automatic_team(const TeamRequest& request, int usual_threads) {
  return std::max(1, 4 * usual_threads >> lane_bits_of(request));
}

int gpu_recommended_team_size(const DeviceLimits& device, const TeamRequest& request, const TeamLimits& limits,
                              int usual_threads) {
  const int lane_bits = lane_bits_of(request);
  const auto fits = [&](int size) {
    return size <= limits.team_size && request.scratch_bytes(0, size) <= limits.scratch_bytes[0] &&
           request.scratch_bytes(1, size) <= limits.scratch_bytes[1];
  };
  const auto busy_threads = [&](int size) {
    const int threads = size << lane_bits;
    return threads * std::min<std::uint64_t>(
                         request.league_size,
                         resident_teams(device, threads, team_exchange_bytes + request.scratch_bytes(0, size)));
  };

  int size = request.vector_length <= limits.vector_length ? std::max(1, usual_threads >> lane_bits) : 0;
  while (size > 0 && !fits(size)) size /= 2;
  if (size == 0) return 0;
  const std::uint64_t half_the_device = device.multiprocessors * device.threads_per_multiprocessor / 2;
  while (size < gpu_largest_automatic_team(request, usual_threads) && busy_threads(size) < half_the_device &&
         fits(2 * size) && busy_threads(2 * size) > busy_threads(size))
    size *= 2;
  return size;
}

GpuTeamShape::GpuTeamShape(std::string_view label, const TeamRequest& request, const TeamLimits& limits,
                           int chosen_size)
    : league_size(request.league_size),
      team_size(request.team_size != automatic ? request.team_size : std::max(1, chosen_size)),
      lane_bits(lane_bits_of(request)) {
  request.check(label, team_size, limits);
  near_bytes = static_cast<std::uint32_t>(request.pool_bytes(0, team_size));
  far_bytes = static_cast<std::uint32_t>(request.pool_bytes(1, team_size));
  far_pitch = round_up<std::uint32_t>(far_bytes, memory_alignment);
}

std::size_t GpuTeamShape::shared_bytes() const { return shared_offset + team_exchange_bytes + near_bytes; }

void GpuTeamShape::choose_grid(GpuDispatch& dispatch, int most_waves) {
  const DeviceLimits& device = dispatch.limits();
  const std::uint64_t resident = resident_teams(device, threads(), shared_bytes());
  std::uint64_t most = device.blocks_per_launch;
  if (far_bytes > 0) most = std::clamp<std::uint64_t>(far_budget(device) / far_pitch, 1, resident);
  else if (most_waves > 0) most = std::min(most, resident * most_waves);
  blocks = static_cast<std::uint32_t>(std::min<std::uint64_t>(most, league_size));
  if (far_bytes == 0 || blocks == 0) return;
  const Slices granted = dispatch.team_scratch(far_pitch, blocks);
  far = static_cast<unsigned char*>(granted.data);
  blocks = granted.count;
}

}  // namespace weft::impl
