// The policy of a kernel whose threads work in teams.
#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/Policy/PolicyTraits.hpp>
#include <weft/Policy/RangePolicy.hpp>
#include <weft/Policy/TeamRequest.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft {

// The type of `AUTO`.
struct AUTO_t {
  // Lets a program write `AUTO()` for `AUTO`.
  WEFT_FUNCTION constexpr const AUTO_t& operator()() const { return *this; }
};
// In place of a team size or a vector length: the back end chooses.
inline constexpr AUTO_t AUTO{};

// Says which kind of kernel a query is about. Queries of team sizes take those of loops and reductions.
struct ParallelForTag {};
struct ParallelReduceTag {};
struct ParallelScanTag {};

namespace impl {

template <class Space>
class TeamMember;

struct PerTeamValue {
  std::size_t value;
};
struct PerThreadValue {
  std::size_t value;
};

template <class T>
concept NumberOrAuto = Number<T> || std::is_same_v<T, AUTO_t>;

}  // namespace impl

// For `set_scratch_size`: the bytes that a whole team shares. Throws if they are negative.
template <impl::Number Bytes>
impl::PerTeamValue PerTeam(Bytes bytes) {
  return {impl::checked_scratch_bytes(impl::as_size(bytes))};
}
// For `set_scratch_size`: the bytes for each thread of a team. Throws if they are negative.
template <impl::Number Bytes>
impl::PerThreadValue PerThread(Bytes bytes) {
  return {impl::checked_scratch_bytes(impl::as_size(bytes))};
}

// A league of independent teams, for `parallel_for` and `parallel_reduce`. The threads of a team run at the same time,
// share scratch and can wait for each other.
//
// It takes the template arguments of a `RangePolicy`. Sizes beyond the back end's limits are an Error when the kernel
// is dispatched.
template <class... Arguments>
class TeamPolicy : public impl::PolicyTraits<Arguments...> {
 public:
  // What the template arguments mean.
  using traits = impl::PolicyTraits<Arguments...>;
  // Marks the type as a policy.
  using execution_policy = TeamPolicy;
  using typename traits::execution_space;
  // The handle to its team that the body is given.
  using member_type = impl::TeamMember<execution_space>;
  static constexpr int impl_rank = 1;

  // A league of no teams on the default instance.
  TeamPolicy() = default;

  // A league on that instance. The team size and the vector length may be `AUTO`. Throws if the league size is
  // negative, or if another size is less than 1.
  template <impl::Number League, impl::NumberOrAuto Team, impl::NumberOrAuto Vector = int>
  TeamPolicy(const execution_space& space, League league_size, Team team_size, Vector vector_length = 1)
      : space_(space) {
    request_.league_size = impl::checked_league_size(impl::as_size(league_size));
    if constexpr (impl::Number<Team>) request_.team_size = impl::checked_team_size(impl::as_size(team_size));
    if constexpr (impl::Number<Vector>)
      request_.vector_length = impl::checked_vector_length(impl::as_size(vector_length));
  }

  // The same, on the default instance.
  template <impl::Number League, impl::NumberOrAuto Team, impl::NumberOrAuto Vector = int>
  TeamPolicy(League league_size, Team team_size, Vector vector_length = 1)
      : TeamPolicy(execution_space(), league_size, team_size, vector_length) {}

  // Takes the instance, sizes and scratch of a policy with other template arguments.
  template <class... Others>
  TeamPolicy(const TeamPolicy<Others...>& other) : space_(other.space()), request_(other.impl_request()) {}

  // The instance that the kernel is ordered on.
  const execution_space& space() const { return space_; }
  // The number of teams.
  int league_size() const { return request_.league_size; }
  // The threads asked for in each team. For `AUTO`, the most that any kernel would get.
  int team_size() const {
    return request_.team_size != impl::automatic ? request_.team_size : executor::largest_automatic_team(request_);
  }
  int impl_vector_length() const { return request_.vector_length; }
  bool impl_auto_team_size() const { return request_.team_size == impl::automatic; }
  // The chunk size that was set, or 1 if the back end chooses.
  int chunk_size() const { return request_.chunk_size > 0 ? request_.chunk_size : 1; }

  // The `PerTeam` bytes at level 0 or 1.
  std::size_t team_scratch_size(int level) const { return request_.bytes_per_team[impl::checked_scratch_level(level)]; }
  // The `PerThread` bytes at level 0 or 1.
  std::size_t thread_scratch_size(int level) const {
    return request_.bytes_per_thread[impl::checked_scratch_level(level)];
  }
  // The bytes of both kinds that a team of `threads` has at that level. A negative number means `team_size()`.
  std::size_t scratch_size(int level, int threads = -1) const {
    return request_.scratch_bytes(impl::checked_scratch_level(level), threads < 0 ? team_size() : threads);
  }

  // Has host back ends share out teams in multiples of `size`, or choose if that is 0. Throws if it is negative.
  TeamPolicy& set_chunk_size(int size) {
    if (size < 0) impl::throw_bad_chunk_size(size);
    request_.chunk_size = size;
    return *this;
  }

  // Asks for scratch, as `PerTeam(bytes)`, `PerThread(bytes)` or both. On a GPU, level 0 is shared memory and level 1
  // device memory. Another level is an Error.
  TeamPolicy& set_scratch_size(int level, impl::PerTeamValue per_team) {
    request_.bytes_per_team[impl::checked_scratch_level(level)] = per_team.value;
    return *this;
  }
  TeamPolicy& set_scratch_size(int level, impl::PerThreadValue per_thread) {
    request_.bytes_per_thread[impl::checked_scratch_level(level)] = per_thread.value;
    return *this;
  }
  TeamPolicy& set_scratch_size(int level, impl::PerTeamValue per_team, impl::PerThreadValue per_thread) {
    return set_scratch_size(level, per_team).set_scratch_size(level, per_thread);
  }
  TeamPolicy& set_scratch_size(int level, impl::PerThreadValue per_thread, impl::PerTeamValue per_team) {
    return set_scratch_size(level, per_team, per_thread);
  }

  // The largest team that launches at this policy's vector length and scratch sizes, or 0 if none fits. After the
  // functor comes `ParallelForTag()`, or an optional reducer and `ParallelReduceTag()`.
  template <class Functor, class... ReducerAndTag>
  int team_size_max(const Functor& functor, const ReducerAndTag&... kernel) const {
    return impl_request(functor).largest_team(limits<Functor>(kernel...));
  }
  // The team size that `AUTO` chooses. It takes the arguments of `team_size_max`.
  template <class Functor, class... ReducerAndTag>
  int team_size_recommended(const Functor& functor, const ReducerAndTag&... kernel) const {
    return executor::recommended_team_size(internal(space_), impl_request(functor), limits<Functor>(kernel...));
  }

  // The largest vector length on the default instance.
  static int vector_length_max() { return default_limits().vector_length; }
  // The most bytes of scratch that a team can have at that level, on the default instance.
  static int scratch_size_max(int level) {
    return static_cast<int>(default_limits().scratch_bytes[impl::checked_scratch_level(level)]);
  }

  void impl_set_space(const execution_space& space) { space_ = space; }
  const impl::TeamRequest& impl_request() const { return request_; }

  // The result refers to the functor.
  template <class Functor>
  impl::TeamRequest impl_request(const Functor& functor) const {
    impl::TeamRequest request = request_;
    if constexpr (impl::AsksForScratch<Functor>) {
      request.functor = &functor;
      request.functor_bytes = [](const void* erased, int threads) {
        const auto& asker = *static_cast<const Functor*>(erased);
        if constexpr (requires { asker.team_shmem_size(threads); })
          return static_cast<std::size_t>(asker.team_shmem_size(threads));
        else return static_cast<std::size_t>(asker.shmem_size(threads));
      };
    }
    return request;
  }

 private:
  using executor = typename execution_space::impl_executor;

  static auto& internal(const execution_space& space) {
    impl::require_running("a query of team limits");
    return space.impl_internal();
  }

  static impl::TeamLimits default_limits() { return executor::team_limits(internal(execution_space()), {}); }

  template <class Functor>
  impl::TeamLimits limits(ParallelForTag) const {
    return executor::template team_for_limits<execution_space, typename traits::work_tag,
                                              typename traits::launch_bounds, Functor>(internal(space_), request_);
  }
  template <class Functor>
  impl::TeamLimits limits(ParallelReduceTag) const {
    return executor::template team_reduce_limits<typename traits::launch_bounds>(internal(space_), request_);
  }
  template <class Functor, class Reducer>
  impl::TeamLimits limits(const Reducer& /*reducer*/, ParallelReduceTag tag) const {
    return limits<Functor>(tag);
  }

  execution_space space_;
  impl::TeamRequest request_;
};

TeamPolicy() -> TeamPolicy<>;

template <impl::Number League, class... Sizes>
TeamPolicy(League, Sizes...) -> TeamPolicy<>;

template <class Space, impl::Number League, impl::NumberOrAuto Team, impl::NumberOrAuto Vector = int>
  requires(is_execution_space_v<Space> && !std::is_same_v<Space, DefaultExecutionSpace>)
TeamPolicy(Space, League, Team, Vector = 1) -> TeamPolicy<Space>;

}  // namespace weft
