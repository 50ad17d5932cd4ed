// A loop over items that depend on each other.
//
// The items are sorted into levels once. A level then runs as a loop of its own, and a run of narrow levels as one team
// with a barrier after each. So no thread waits for another that may not be running.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <cstdint>
#include <string_view>
#include <weft/Containers/Crs.hpp>
#include <weft/Containers/Support/WorkLevels.hpp>

namespace weft {
namespace impl {

template <class Policy, class Functor>
struct RunWorkItems {
  using Tag = typename Policy::work_tag;
  using Team = typename TeamPolicy<typename Policy::execution_space>::member_type;

  Functor functor;
  View<const std::int64_t*, typename Policy::memory_space> items, starts;
  std::int64_t first_level = 0, end_level = 0;  // for a team

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FUNCTION void run(std::int64_t position) const {
    const auto item = static_cast<typename Policy::index_type>(items(position));
    if constexpr (std::is_void_v<Tag>) functor(item);
    else functor(Tag(), item);
  }

  WEFT_FUNCTION void operator()(std::int64_t position) const { run(position); }

  WEFT_FUNCTION void operator()(const Team& team) const {
    for (std::int64_t level = first_level; level < end_level; ++level) {
      for (std::int64_t k = starts(level) + team.team_rank(); k < starts(level + 1); k += team.team_size()) run(k);
      team.team_barrier();
    }
  }
};

}  // namespace impl

// A policy for `parallel_for` over items that wait for each other. It takes a RangePolicy's template arguments, and can
// be used any number of times. An item starts only when the whole level before its own is done.
template <class... Arguments>
class WorkGraphPolicy : public impl::PolicyTraits<Arguments...> {
 public:
  // This type.
  using execution_policy = WorkGraphPolicy;
  using self_type = WorkGraphPolicy;
  // What the template's arguments choose, as for a RangePolicy.
  using traits = impl::PolicyTraits<Arguments...>;
  using typename traits::execution_space;
  using typename traits::index_type;
  // What the body is called with: an item's number.
  using member_type = index_type;
  // Where the policy keeps the order of the items.
  using memory_space = typename execution_space::memory_space;
  // The Crs that says which items wait for which.
  using graph_type = Crs<index_type, execution_space, void, index_type>;

  // Row `i` of `graph` lists the items that must wait for item `i`. It is read here, after all earlier work, and
  // the items are sorted into levels on the host. Throws if it has a cycle, or an entry that is no row.
  WorkGraphPolicy(const graph_type& graph) : WorkGraphPolicy(execution_space(), graph) {}
  WorkGraphPolicy(const execution_space& instance, const graph_type& graph) : space_(instance) {
    const HostIndices row_map = on_host(graph.row_map), entries = on_host(graph.entries);
    const auto rows = static_cast<std::int64_t>(graph.numRows());
    const HostIndices items(view_alloc("weft::WorkGraphPolicy items", WithoutInitializing), rows);
    HostIndices starts(view_alloc("weft::WorkGraphPolicy levels", WithoutInitializing), rows + 1);
    const std::int64_t levels = impl::find_work_levels(
        {entries.label(), row_map.data(), rows, entries.data(), static_cast<std::int64_t>(entries.size())},
        items.data(), starts.data());
    weft::resize(starts, levels + 1);
    host_starts_ = starts;
    items_ = weft::create_mirror_view_and_copy(memory_space(), items);
    starts_ = weft::create_mirror_view_and_copy(memory_space(), starts);
  }

  // The instance on which the items run.
  const execution_space& space() const { return space_; }

  template <class Functor>
  void impl_run(std::string_view label, const Functor& functor) const {
    using Bounds = typename traits::launch_bounds;
    using Loop = RangePolicy<execution_space, typename traits::schedule_type, Bounds>;
    impl::RunWorkItems<WorkGraphPolicy, Functor> body{functor, items_, starts_};
    for (std::int64_t level = 0; level < level_count(); level = body.end_level) {
      body.first_level = level;
      body.end_level = impl::greater(level + 1, end_of_narrow_levels(level));
      if (body.end_level > level + 1)
        weft::parallel_for(label, TeamPolicy<execution_space, Bounds>(space_, 1, AUTO), body);
      else weft::parallel_for(label, Loop(space_, host_starts_(level), host_starts_(level + 1)), body);
    }
  }

 private:
  using HostIndices = View<std::int64_t*, HostSpace>;

  // A level that one team does about as soon as the whole device would.
  static constexpr std::int64_t narrow = execution_space::impl_is_gpu ? 128 : 1;

  template <class Indices>
  static HostIndices on_host(const Indices& indices) {
    const HostIndices copy(view_alloc(indices.label(), WithoutInitializing), indices.size());
    weft::deep_copy(copy, indices);
    return copy;
  }

  std::int64_t level_count() const { return static_cast<std::int64_t>(host_starts_.size()) - 1; }

  std::int64_t end_of_narrow_levels(std::int64_t level) const {
    while (level < level_count() && host_starts_(level + 1) - host_starts_(level) <= narrow) ++level;
    return level;
  }

  execution_space space_;
  HostIndices host_starts_;
  View<const std::int64_t*, memory_space> items_, starts_;
};

// Calls `functor([tag,] i)` once for each item, after the calls for those that it waits for, whose writes it sees. The
// calls are ordered on the policy's instance.
template <class... Arguments, class Functor>
void parallel_for(std::string_view label, const WorkGraphPolicy<Arguments...>& policy, const Functor& functor) {
  using Policy = WorkGraphPolicy<Arguments...>;
  constexpr bool is_body = impl::is_callable<Functor, typename Policy::work_tag, const typename Policy::index_type>;
  static_assert(is_body,
                "weft::parallel_for: the body of a WorkGraphPolicy must be const-callable as body([tag,] item)");
  if constexpr (is_body) policy.impl_run(label, functor);
}

// The `parallel_for` of a WorkGraphPolicy, without a label.
template <class... Arguments, class Functor>
void parallel_for(const WorkGraphPolicy<Arguments...>& policy, const Functor& functor) {
  weft::parallel_for(std::string_view(), policy, functor);
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
