#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <vector>
#include <weft/Graph/Recorder.hpp>

namespace weft::impl {

[[noreturn]] void throw_node_has_no_graph();
[[noreturn]] void throw_nodes_of_different_graphs();
void require_same_device(const Internal& of_graph, int device);

// A node can follow only nodes that exist, so the order of their numbers respects every dependency.
struct GraphNode {
  std::optional<RecordedCall> call;  // none for the root, and for a node that only joins others
  std::vector<std::size_t> predecessors;
};

class GraphPart;
class RecordedEvent;
class VendorGraph;

// A graph without its types. Node 0 is the root.
class GraphRecord : public std::enable_shared_from_this<GraphRecord> {
 public:
  // A forked child abandons one that it has inherited.
  static std::shared_ptr<GraphRecord> make(Internal& instance);
  ~GraphRecord();

  // Each returns the last node that it added, or `after` if it added none. If it throws, the graph is as it was.
  std::size_t record(std::size_t after, std::string_view label, bool may_write_variables,
                     const std::function<void()>& calls);
  std::size_t join(std::initializer_list<std::size_t> nodes);

  std::size_t call_count() const;
  std::size_t find(std::string_view label, std::size_t occurrence) const;

  // The node's functor, if it has that type; else null.
  const void* functor(std::size_t node, const std::type_info& type) const;
  void set_functor(std::size_t node, const void* functor);
  [[noreturn]] void refuse_update(std::size_t node, const char* reason) const;

  void instantiate();
  void submit(Internal& instance);

  // The vendor's handles. Each throws unless the whole graph is one of the vendor's.
  void* native_graph();
  void* native_executable();

  void write_graphviz(std::ostream& out) const;

 private:
  explicit GraphRecord(Internal& instance);

  Internal& home() const { return *static_cast<Internal*>(home_.get()); }
  void require_open(std::string_view label) const;
  void divide_into_parts();
  void capture();
  VendorGraph& vendor_graph();
  void run(Internal& instance);
  void run_nodes(Internal& instance);
  void order_after_last_submission(Internal& instance);

  SharedHandle home_;
  Holdings holdings_;
  std::vector<GraphNode> nodes_{1};
  bool is_instantiated_ = false;
  // From a first call of native_graph() until instantiate(), the program may change the vendor's graph.
  bool may_be_edited_ = false;
  // On a GPU: the runs of nodes that can be captured. The nodes between them are dispatched.
  std::vector<std::unique_ptr<GraphPart>> parts_;
  // Another instance than the graph's is not kept: its stream may be the program's.
  std::uint32_t last_instance_id_ = 0;
  std::unique_ptr<RecordedEvent> last_submission_elsewhere_;
};

}  // namespace weft::impl
