#include <algorithm>
#include <climits>
#include <weft/Base/Message.hpp>
#include <weft/Policy/TeamRequest.hpp>

namespace weft::impl {
namespace {

// Far beyond any limit, and small enough that a team's total cannot overflow.
constexpr std::size_t most_scratch_bytes = std::size_t{1} << 48;

Bound within(Bound value, Bound least, Bound most, const char* what) {
  if (value < least || value > most)
    fail("the ", what, ' ', to_text(value), " is outside ", to_text(least), " to ", to_text(most));
  return value;
}

}  // namespace

std::size_t TeamRequest::scratch_bytes(int level, int threads) const {
  const std::size_t own = level == 0 && functor_bytes != nullptr ? functor_bytes(functor, threads) : 0;
  return bytes_per_team[level] + bytes_per_thread[level] * threads + std::min(own, most_scratch_bytes);
}

int TeamRequest::largest_team(const TeamLimits& limits) const {
  int threads = vector_length <= limits.vector_length ? limits.team_size : 0;
  while (threads > 0 &&
         (scratch_bytes(0, threads) > limits.scratch_bytes[0] || scratch_bytes(1, threads) > limits.scratch_bytes[1]))
    --threads;
  return threads;
}

void TeamRequest::check(std::string_view label, int threads, const TeamLimits& limits) const {
  if (vector_length > limits.vector_length)
    fail("the kernel ", quote(label), " asks for a vector length of ", vector_length, ", but the limit is ",
         limits.vector_length);
  if (threads > limits.team_size)
    fail("the kernel ", quote(label), " asks for a team size of ", threads, ", but at a vector length of ",
         vector_length, " the limit is ", limits.team_size);
  for (int level = 0; level < scratch_levels; ++level)
    if (const std::size_t bytes = scratch_bytes(level, threads); bytes > limits.scratch_bytes[level])
      fail("the kernel ", quote(label), " asks for ", bytes, " bytes of level-", level, " scratch for a team of ",
           threads, ", but the limit is ", limits.scratch_bytes[level]);
}

int checked_league_size(Bound size) { return static_cast<int>(within(size, 0, INT_MAX, "league size")); }

int checked_team_size(Bound size) { return static_cast<int>(within(size, 1, INT_MAX, "team size")); }

int checked_vector_length(Bound length) { return static_cast<int>(within(length, 1, INT_MAX, "vector length")); }

int checked_scratch_level(int level) { return static_cast<int>(within(level, 0, scratch_levels - 1, "scratch level")); }

int checked_token_count(int count) { return static_cast<int>(within(count, 1, INT_MAX, "number of tokens")); }

std::size_t checked_scratch_bytes(Bound bytes) {
  return static_cast<std::size_t>(within(bytes, 0, most_scratch_bytes, "scratch size"));
}

}  // namespace weft::impl
