// Graphs: when their nodes run, and what they keep alive.
#include <Kokkos_Graph.hpp>

#include "../Observe.hpp"

namespace observations::graphs {

using Kokkos::Experimental::create_graph, Kokkos::Experimental::when_all;
using Space = Kokkos::DefaultExecutionSpace;
using Ints = Kokkos::View<int*>;
using Team = Kokkos::TeamPolicy<>::member_type;

struct Step {
  Ints values;
  int factor, term;
  KOKKOS_FUNCTION void operator()(int i) const { values(i) = values(i) * factor + term; }
  KOKKOS_FUNCTION void operator()(int i, int j) const { (*this)(2 * i + j); }
  KOKKOS_FUNCTION void operator()(const Team& team) const { (*this)(team.league_rank()); }
};
struct Total {
  Ints values;
  KOKKOS_FUNCTION void operator()(int i, int& sum) const { sum += values(i); }
};
struct Once {
  Ints values;
  KOKKOS_FUNCTION void operator()() const { values(0) += 100; }
};

int value_of(const Kokkos::View<int>& view) {
  int value = 0;
  Kokkos::deep_copy(value, view);
  return value;
}

OBSERVE(RunsAtEachSubmission) {
  const Ints values("values", 4);
  auto graph = create_graph(Space(), [&](const auto& root) {
    root.then_parallel_for("add", 4, Step{values, 1, 1})
        .then_parallel_for(Kokkos::RangePolicy<>(1, 3), Step{values, 3, 0});
  });
  see("described", elements(values));
  graph.instantiate();
  see("instantiated", elements(values));
  graph.submit();
  see("once", elements(values));
  graph.submit(Space());
  see("twice", elements(values));
  SEE(graph.get_execution_space() == Space());
}

OBSERVE(Diamond) {
  const Ints values("values", 4);
  const Kokkos::View<int> sum("sum");
  auto graph = create_graph(Space(), [&](const auto& root) {
    const auto top = root.then_parallel_for(4, Step{values, 0, 1});
    const auto left = top.then_parallel_for(Kokkos::RangePolicy<>(0, 2), Step{values, 10, 0});
    const auto right = top.then_parallel_for(Kokkos::RangePolicy<>(2, 4), Step{values, 100, 0});
    when_all(left, right).then_parallel_reduce("sum", 4, Total{values}, sum);
  });
  for (int round = 0; round < 2; ++round) {
    graph.submit();
    SEE(value_of(sum));
  }
}

OBSERVE(OtherNodes) {
  const Ints values("values", 4);
  const Kokkos::View<int> sum("sum");
  const Kokkos::View<int> of_none("of none");
  Kokkos::deep_copy(of_none, 9);
  auto graph = create_graph(Space(), [&](const auto& root) {
    root.then_parallel_for(Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {2, 2}), Step{values, 1, 1})
        .then_parallel_for(Kokkos::TeamPolicy<>(3, 1), Step{values, 5, 0})
        .then("once", Once{values})
        .then_parallel_for(0, Step{values, 0, 0})
        .then_parallel_reduce(4, Total{values}, Kokkos::Sum<int, Space::memory_space>(sum))
        .then_parallel_reduce(0, Total{values}, of_none);
  });
  graph.submit();
  SEE(elements(values), value_of(sum), value_of(of_none));
}

OBSERVE(Ownership) {
  const Ints values("values", 4);
  const Kokkos::View<int> sum("sum");
  {
    auto graph = create_graph(Space(), [&](const auto& root) {
      root.then_parallel_for(4, Step{values, 1, 1}).then_parallel_reduce(4, Total{values}, sum);
    });
    see("held", values.use_count() > 1);
    auto copy = graph;  // NOLINT(performance-unnecessary-copy-initialization)
    copy.submit();
    graph.submit();
    Kokkos::fence();
  }
  see("released", values.use_count(), sum.use_count(), value_of(sum));
}

OBSERVE(Empty) {
  auto graph = create_graph(Space(), [](const auto& /*root*/) {});
  graph.submit();
  Kokkos::fence();
  SEE(graph.get_execution_space() == Space());
}

OBSERVE(OnAnotherInstance) {
  const auto parts = Kokkos::Experimental::partition_space(Space(), 1, 1);
  const Ints values("values", 4);
  auto graph = create_graph(parts[0], [&](const auto& root) { root.then_parallel_for(4, Step{values, 1, 2}); });
  graph.submit(parts[1]);
  parts[1].fence();
  SEE(elements(values), graph.get_execution_space() == parts[0]);
}

#if KOKKOS_VERSION >= 50000
OBSERVE(HostNode) {
  int calls = 0;
  Kokkos::Experimental::Graph<Space> graph{Space()};
  graph.root_node().then_host("count", [&calls] { ++calls; });
  see("described", calls);
  graph.submit();
  graph.submit();
  Kokkos::fence();
  see("submitted", calls);
}
#endif

}  // namespace observations::graphs
