// What a TeamPolicy asks for, and how that is checked against a back end's limits.
#pragma once

#include <cstddef>
#include <string_view>
#include <weft/Memory/ScratchMemorySpace.hpp>
#include <weft/Policy/Bound.hpp>

namespace weft::impl {

inline constexpr int automatic = -1;

// Programs add up the sizes of their arrays, and leave out the padding between them.
inline constexpr std::size_t scratch_slack = 64;

struct TeamLimits {
  int team_size;  // at the request's vector length
  int vector_length;
  std::size_t scratch_bytes[scratch_levels];
};

template <class Functor>
concept AsksForScratch = requires(const Functor& functor) { functor.team_shmem_size(1); } ||
                         requires(const Functor& functor) { functor.shmem_size(1); };

struct TeamRequest {
  int league_size = 0;
  int team_size = automatic;
  int vector_length = 1;
  int chunk_size = 0;
  std::size_t bytes_per_team[scratch_levels] = {};
  std::size_t bytes_per_thread[scratch_levels] = {};
  // The level-0 scratch that the functor asks for itself, if it does.
  std::size_t (*functor_bytes)(const void* functor, int team_size) = nullptr;
  const void* functor = nullptr;

  std::size_t scratch_bytes(int level, int threads) const;
  // The same with the slack, if it is not 0.
  std::size_t pool_bytes(int level, int threads) const;
  // 0 if even a team of one takes too much scratch.
  int largest_team(const TeamLimits& limits) const;
  // Throws, giving the request and the limit, unless a team of `threads` can run.
  void check(std::string_view label, int threads, const TeamLimits& limits) const;
};

// These throw unless the value can be what they are named for on some back end.
int checked_league_size(Bound size);
int checked_team_size(Bound size);
int checked_vector_length(Bound length);
int checked_scratch_level(int level);
int checked_token_count(int count);
std::size_t checked_scratch_bytes(Bound bytes);

}  // namespace weft::impl
