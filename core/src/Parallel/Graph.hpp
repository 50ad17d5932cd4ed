// Work that is described once, with its dependencies, and submitted any number of times. See docs/graphs.md.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <weft/Core.hpp>
#include <weft/Graph/GraphArguments.hpp>
#include <weft/Graph/GraphRecord.hpp>

namespace weft {
namespace impl {

struct AnyNode {};

template <class Functor, class Tag = void>
struct CallOnce {
  Functor functor;

  WEFT_IMPL_FOR_EITHER_SIDE
  WEFT_FUNCTION void operator()(int /*index*/) const {
    if constexpr (std::is_void_v<Tag>) functor();
    else functor(Tag());
  }
};

}  // namespace impl

// A place in a graph, which it keeps alive. Each `then` adds a node that follows this one, keeps a copy of its
// arguments, and returns the new place; it throws once the graph has been instantiated. Its `node` argument is a label
// or a `node_props(...)`. The further template arguments carry no meaning; Kokkos has the node's types there.
template <class Space, class OwnKernel = impl::AnyNode, class OwnPredecessor = impl::AnyNode>
class GraphNodeRef {
  using Properties = impl::NodeProperties;

 public:
  // The space that the graph runs on.
  using execution_space = Space;
  // The further template arguments, which carry no meaning.
  using graph_kernel = OwnKernel;
  using graph_predecessor = OwnPredecessor;

  // Belongs to no graph: adding to it throws.
  GraphNodeRef() = default;
  // Internal: a program starts from `Graph::root_node`.
  GraphNodeRef(std::shared_ptr<impl::GraphRecord> graph, const Space& space, std::size_t node)
      : graph_(std::move(graph)), space_(space), node_(node) {}
  // The same place, whatever the further template arguments.
  template <class Kernel, class Predecessor>
  GraphNodeRef(const GraphNodeRef<Space, Kernel, Predecessor>& other)
      : GraphNodeRef(other.impl_graph(), other.impl_space(), other.impl_node()) {}

  // Adds a `parallel_for` over a count, or over a policy of the graph's space, whose instance is ignored.
  template <impl::PolicyOrCount Work, class Functor>
  GraphNodeRef then_parallel_for(const Properties& node, Work work, const Functor& functor) const {
    return add(node, [&] { weft::parallel_for(node.label, policy_for(work), functor); });
  }

  // Adds a `parallel_reduce` over a count, or over a policy of the graph's space, whose instance is ignored. Each
  // result is a View or a reducer, and is written by every submission.
  template <impl::PolicyOrCount Work, class Functor, class... Results>
  GraphNodeRef then_parallel_reduce(const Properties& node, Work work, const Functor& functor,
                                    const Results&... results) const {
    static_assert(((is_view_v<Results> || is_reducer_v<Results>) && ...),
                  "weft::Graph: the result of a reduction must be a View or a reducer");
    return add(node, [&] { weft::parallel_reduce(node.label, policy_for(work), functor, results...); });
  }

  // Adds one call of `functor()` in the graph's execution space, or of `functor(Tag())` if a `ThenPolicy<Tag>` is
  // given.
  template <class Functor>
  GraphNodeRef then(const Properties& node, const Functor& functor) const {
    return then(node, ThenPolicy(), functor);
  }
  template <class Tag, class Functor>
  GraphNodeRef then(const Properties& node, ThenPolicy<Tag> /*policy*/, const Functor& functor) const {
    return then_parallel_for(node, 1, impl::CallOnce<Functor, Tag>{functor});
  }
  // Adds one call of a functor, which a `ThenPolicy` may precede. Throws unless `space` is of the graph's device.
  template <class... PolicyAndFunctor>
  GraphNodeRef then(std::string_view label, const Space& space, const PolicyAndFunctor&... rest) const
    requires(sizeof...(PolicyAndFunctor) > 0)
  {
    return then(node_props(label, get_device_handle(space)), rest...);
  }

  // Adds one call of `functor()` on the thread that submits, once all earlier nodes are done.
  template <class Functor>
  GraphNodeRef then_host(const Properties& node, const Functor& functor) const {
    const auto wait_and_call = [name = node.label](const Space& space, const Functor& own_copy) {
      space.fence(name);
      const_cast<Functor&>(own_copy)();
    };
    return add(node,
               [&] { impl::ordered_call(space_, node.label, impl::Replay::dispatched, wait_and_call, &functor); });
  }

  // Adds the work that `functor(instance)` queues on that instance, by any library. On a GPU it is called when the
  // graph is instantiated, and the instance's stream is capturing.
  template <class Functor>
  GraphNodeRef then_capture(const Properties& node, const Functor& functor) const {
    const auto call = [](const Space& space, const Functor& own_copy) { own_copy(space); };
    return add(node, [&] { impl::ordered_call(space_, node.label, impl::Replay::captured, call, &functor); });
  }

  // Calls `calls()` now, and adds what it dispatches on the graph's instance as a chain of nodes, without running it.
  // Returns the last. A call that needs its result at once, such as a fence, throws and leaves the graph as it was.
  template <class Calls>
  GraphNodeRef then_record(Calls&& calls) const {
    return {graph_, space_, record().record(node_, "then_record", false, [&] { calls(); })};
  }

  // Adds the same node as the form with a label, but with none.
  template <impl::PolicyOrCount Work, class Functor>
  GraphNodeRef then_parallel_for(Work work, const Functor& functor) const {
    return then_parallel_for(Properties(), work, functor);
  }
  template <impl::PolicyOrCount Work, class Functor, class... Results>
  GraphNodeRef then_parallel_reduce(Work work, const Functor& functor, const Results&... results) const {
    return then_parallel_reduce(Properties(), work, functor, results...);
  }
  template <class Functor>
  GraphNodeRef then(const Functor& functor) const {
    return then(Properties(), functor);
  }
  template <class Tag, class Functor>
  GraphNodeRef then(ThenPolicy<Tag> policy, const Functor& functor) const {
    return then(Properties(), policy, functor);
  }
  template <class Functor>
  GraphNodeRef then_host(const Functor& functor) const {
    return then_host(Properties(), functor);
  }
  template <class Functor>
  GraphNodeRef then_capture(const Functor& functor) const {
    return then_capture(Properties(), functor);
  }

  // Kokkos' names for `then_capture`. Each throws unless `space` is of the graph's device.
  template <class Functor>
  GraphNodeRef cuda_capture(const Space& space, const Functor& functor) const {
    return then_capture(node_props(get_device_handle(space)), functor);
  }
  template <class Functor>
  GraphNodeRef hip_capture(const Space& space, const Functor& functor) const {
    return cuda_capture(space, functor);
  }

  // Later submissions use a copy of `functor` in this node. Throws unless it has the type, and any `value_count`, of
  // the node's own.
  template <class Functor>
  void update(const Functor& functor) const {
    if constexpr (std::is_invocable_v<const Functor&>)
      if (try_update(impl::CallOnce<Functor>{functor})) return;
    if (!try_update(functor))
      record().refuse_update(node_,
                             "the new functor must have the old one's type, and each lambda has a type of its own");
  }

  const std::shared_ptr<impl::GraphRecord>& impl_graph() const { return graph_; }
  const Space& impl_space() const { return space_; }
  std::size_t impl_node() const { return node_; }

 private:
  impl::GraphRecord& record() const {
    if (!graph_) impl::throw_node_has_no_graph();
    return *graph_;
  }

  template <class Work>
  auto policy_for(Work work) const {
    if constexpr (is_execution_policy_v<Work>) {
      static_assert(std::is_same_v<typename Work::execution_space, Space>,
                    "weft::Graph: a node's policy must have the graph's execution space");
      work.impl_set_space(space_);
      return work;
    } else {
      return RangePolicy<Space>(space_, 0, work);
    }
  }

  GraphNodeRef add(const Properties& node, const std::function<void()>& call) const {
    impl::GraphRecord& graph = record();
    if (node.device) impl::require_same_device(space_.impl_internal(), *node.device);
    return {graph_, space_, graph.record(node_, node.label, true, call)};
  }

  template <class Functor>
  bool try_update(const Functor& functor) const {
    const auto* const old = static_cast<const Functor*>(record().functor(node_, typeid(Functor)));
    if (old == nullptr) return false;
    if constexpr (impl::ReducesArrays<Functor>)
      if (old->value_count != functor.value_count)
        graph_->refuse_update(node_, "the new functor must have the old one's value_count");
    graph_->set_functor(node_, &functor);
    return true;
  }

  std::shared_ptr<impl::GraphRecord> graph_;
  Space space_;
  std::size_t node_ = 0;
};

// A place that follows all of the given ones. Throws unless they are of one graph, which has not been instantiated.
template <class Space, class Kernel, class Predecessor, class... Others>
GraphNodeRef<Space> when_all(const GraphNodeRef<Space, Kernel, Predecessor>& first, const Others&... others) {
  const auto& graph = first.impl_graph();
  if (!graph) impl::throw_node_has_no_graph();
  if (((others.impl_graph() != graph) || ...)) impl::throw_nodes_of_different_graphs();
  return {graph, first.impl_space(), graph->join({first.impl_node(), others.impl_node()...})};
}

// Work that is described once, with its dependencies, and submitted any number of times. On CUDA and HIP it becomes the
// vendor's graph. Copies refer to the same graph. One thread at a time may use it.
template <class Space = DefaultExecutionSpace>
class Graph {
 public:
  // The space that the nodes run on.
  using execution_space = Space;
  // This type itself.
  using graph = Graph;
  // What `root_node` returns.
  using root_t = GraphNodeRef<Space>;

  // An empty graph, on the device of `space`, which `submit()` uses. Throws unless Weft is running.
  explicit Graph(const Space& space = Space()) : space_(space) {
    impl::require_running("the creation of a graph");
    record_ = impl::GraphRecord::make(space.impl_internal());
  }

  // An empty graph, on the instance that `device` was made from.
  explicit Graph(const DeviceHandle<Space>& device) : Graph(device.m_exec) {}
  // Stops the build: a Graph cannot add to a vendor's graph of the program's own. Add its `native_graph()` to that as a
  // child.
  template <class Where, class Handle>
  Graph(const Where& /*where*/, Handle* /*native*/) {
    static_assert(
        sizeof(Where) == 0,
        "weft::Graph: it cannot add to a graph of the program's own; add its native_graph() to that as a child");
  }

  // Refers to the same graph. A move copies, so that every Graph refers to one.
  Graph(const Graph&) = default;
  Graph& operator=(const Graph&) = default;

  // The instance that it was made with.
  const Space& get_execution_space() const { return space_; }
  // Names the device that all its nodes run on.
  DeviceHandle<Space> get_device_handle() const { return DeviceHandle<Space>{space_}; }
  // The place before all work, from which the first nodes are added.
  GraphNodeRef<Space> root_node() const { return {record_, space_, 0}; }
  // The node with that label; of several, `occurrence` counts from 0 in the order in which they were added. Throws if
  // there is no such node.
  GraphNodeRef<Space> node(std::string_view label, std::size_t occurrence = 0) const {
    return {record_, space_, record_->find(label, occurrence)};
  }
  // How many nodes do work: the root and those of `when_all` do not count.
  std::size_t size() const { return record_->call_count(); }

  // Prepares the graph for submission. From now on no node can be added. The first submission does this too.
  void instantiate() const { record_->instantiate(); }

  // Runs the nodes, in order on `space` and after the graph's earlier submissions. On a GPU it may return first. Throws
  // unless `space` is on the graph's device.
  void submit(const Space& space) const {
    impl::require_running("the submission of a graph");
    record_->submit(space.impl_internal());
  }
  // Submits it to the instance that it was made with.
  void submit() const { submit(space_); }

  // The vendor's graph, which this one owns until an `update` or its end. No node can be added afterwards, but what the
  // program does to it before `instantiate()` takes effect. Throws unless the whole graph is one of CUDA's or HIP's.
  NativeGraph native_graph() const { return static_cast<NativeGraph>(record_->native_graph()); }
  // Instantiates the graph, and returns the vendor's executable, which this one owns until an `update` or its end.
  // Throws unless the whole graph is one of CUDA's or HIP's.
  NativeGraphExecutable native_graph_exec() const {
    return static_cast<NativeGraphExecutable>(record_->native_executable());
  }

  // Writes the nodes and their dependencies in Graphviz's DOT language. On a GPU, those that the vendor's graph cannot
  // hold are dashed.
  void write_graphviz(std::ostream& out) const { record_->write_graphviz(out); }

 private:
  Space space_;
  std::shared_ptr<impl::GraphRecord> record_;
};

// Makes a graph on that instance or device, or else on the default instance, and calls `describe(root)` to add its
// nodes.
template <class Space, class Describe>
  requires is_execution_space_v<Space>
Graph<Space> create_graph(const Space& space, Describe&& describe) {
  const Graph<Space> graph(space);
  std::forward<Describe>(describe)(graph.root_node());
  return graph;
}
template <class Space, class Describe>
Graph<Space> create_graph(const DeviceHandle<Space>& device, Describe&& describe) {
  return weft::create_graph(device.m_exec, std::forward<Describe>(describe));
}
template <class Space = DefaultExecutionSpace, class Describe>
  requires(!is_execution_space_v<std::remove_cvref_t<Describe>>)
Graph<Space> create_graph(Describe&& describe) {
  return weft::create_graph(Space(), std::forward<Describe>(describe));
}

// A graph of the calls that `calls()` makes on `space`, or else on the default instance, as a chain. None of them runs
// until it is submitted. A call that needs its result at once, such as a fence, throws.
template <class Space, class Calls>
Graph<Space> record_graph(const Space& space, Calls&& calls) {
  const Graph<Space> graph(space);
  graph.root_node().then_record(calls);
  return graph;
}
template <class Space = DefaultExecutionSpace, class Calls>
Graph<Space> record_graph(Calls&& calls) {
  return weft::record_graph(Space(), calls);
}

}  // namespace weft

#include <weft/Base/RestoreMacros.hpp>
