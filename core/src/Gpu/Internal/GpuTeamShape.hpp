// How a GPU runs a TeamRequest: the limits, the choice for AUTO, and the layout of a block.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <weft/Gpu/Internal/GpuDispatch.hpp>
#include <weft/Policy/TeamRequest.hpp>

namespace weft::impl {

TeamLimits gpu_team_limits(const DeviceLimits& device, const KernelLimits& kernel, const TeamRequest& request);

// At least `usual_threads` GPU threads, and more while the league would leave most of the device idle.
int gpu_recommended_team_size(const DeviceLimits& device, const TeamRequest& request, const TeamLimits& limits,
                              int usual_threads);

int gpu_largest_automatic_team(const TeamRequest& request, int usual_threads);

struct GpuTeamShape {
  // Throws if the request is beyond the limits. `chosen_size` is the team size if it leaves that open.
  GpuTeamShape(std::string_view label, const TeamRequest& request, const TeamLimits& limits, int chosen_size);

  int threads() const { return team_size << lane_bits; }
  std::size_t shared_bytes() const;
  // Sets `blocks` and `far`. There is a block per team, but with level-1 scratch at most as many as run at once, and
  // otherwise at most `most_waves` times that, unless it is 0.
  void choose_grid(GpuDispatch& dispatch, int most_waves);

  int league_size;
  int team_size;
  int lane_bits;
  std::uint32_t blocks = 0;
  std::uint32_t shared_offset = 0;  // of the team's exchange, which its level-0 scratch follows
  std::uint32_t near_bytes;
  std::uint32_t far_bytes;
  std::uint32_t far_pitch;
  unsigned char* far = nullptr;
};

}  // namespace weft::impl
