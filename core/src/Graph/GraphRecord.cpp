#include <algorithm>
#include <ostream>
#include <weft/Base/LabelText.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Device/StreamMarks.hpp>
#include <weft/Graph/GraphPart.hpp>
#include <weft/Graph/GraphRecord.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft::impl {
namespace {

// As the inside of a quoted string, in which Graphviz reads escapes and entities.
std::string graphviz_text(std::string_view label) {
  std::string printable, text;
  append_printable(printable, label);
  for (const char c : printable) {
    if (c == '"' || c == '\\') text += '\\';
    text += c;
    if (c == '&') text += "amp;";
  }
  return text;
}

}  // namespace

GraphRecord::GraphRecord(Internal& instance) : home_(SharedHandle::share(instance)) {}

std::shared_ptr<GraphRecord> GraphRecord::make(Internal& instance) {
  return {new GraphRecord(instance), [forks_before = forks_since_start](const GraphRecord* record) {
            if (forks_before != forks_since_start) abandon(record);
            else delete record;
          }};
}

GraphRecord::~GraphRecord() = default;

void GraphRecord::require_open(std::string_view label) const {
  require_running("the graph node", label);
  if (is_instantiated_)
    fail("the node ", quote(label),
         " cannot be added to a graph that has been instantiated or submitted, or has given out its handle");
}

std::size_t GraphRecord::record(std::size_t after, std::string_view label, bool may_write_variables,
                                const std::function<void()>& calls) {
  require_open(label);
  std::vector<RecordedCall> recorded;
  {
    Recorder recorder(&home(), may_write_variables);
    calls();
    recorder.require_unspoilt();
    recorded = std::move(recorder.calls);
    std::ranges::move(recorder.holdings, std::back_inserter(holdings_));
  }
  const std::size_t nodes_before = nodes_.size();
  try {
    for (RecordedCall& call : recorded) {
      nodes_.push_back({std::move(call), {after}});
      after = nodes_.size() - 1;
    }
  } catch (...) {
    while (nodes_.size() > nodes_before) nodes_.pop_back();
    throw;
  }
  return after;
}

std::size_t GraphRecord::join(std::initializer_list<std::size_t> nodes) {
  std::vector<std::size_t> predecessors(nodes);
  require_open("when_all");
  std::ranges::sort(predecessors);
  predecessors.erase(std::unique(predecessors.begin(), predecessors.end()), predecessors.end());
  nodes_.push_back({std::nullopt, std::move(predecessors)});
  return nodes_.size() - 1;
}

std::size_t GraphRecord::call_count() const {
  return std::ranges::count_if(nodes_, [](const GraphNode& node) { return node.call.has_value(); });
}

std::size_t GraphRecord::find(std::string_view label, std::size_t occurrence) const {
  std::size_t found = 0;
  for (std::size_t node = 0; node < nodes_.size(); ++node)
    if (const auto& call = nodes_[node].call; call && call->label() == label && found++ == occurrence) return node;
  fail("the graph has ", found, " nodes labelled ", quote(label), ", so it has no number ", occurrence, " of them");
}

const void* GraphRecord::functor(std::size_t node, const std::type_info& type) const {
  const auto& call = nodes_[node].call;
  return call && call->type().functor_id != nullptr && *call->type().functor_id == type ? call->functor() : nullptr;
}

void GraphRecord::set_functor(std::size_t node, const void* functor) {
  if (auto& call = nodes_[node].call) call->set_functor(functor);
  for (const auto& part : parts_)
    if (part->first() <= node && node < part->end()) part->mark_outdated();
}

void GraphRecord::refuse_update(std::size_t node, const char* reason) const {
  if (const auto& call = nodes_[node].call) fail("the node ", quote(call->label()), " cannot be updated: ", reason);
  fail("the root of a graph, or a node from when_all, has no functor to update");
}

void GraphRecord::divide_into_parts() {
  const auto is_captured = [](const GraphNode& node) { return node.call && node.call->can_be_captured(); };
  const auto is_dispatched = [](const GraphNode& node) { return node.call && !node.call->can_be_captured(); };
  parts_.clear();
  for (auto end = nodes_.begin();;) {
    const auto first = std::find_if(end, nodes_.end(), is_captured);
    if (first == nodes_.end()) return;
    end = std::find_if(first, nodes_.end(), is_dispatched);
    parts_.push_back(std::make_unique<GraphPart>(static_cast<StreamInternal&>(home()), first - nodes_.begin(),
                                                 end - nodes_.begin()));
  }
}

void GraphRecord::capture() {
  require_running("the instantiation of a graph");
  refuse_during_any_recording("instantiating a graph, or submitting it to another instance,");
  if (!is_instantiated_ && home().is_gpu()) divide_into_parts();
  for (const auto& part : parts_) part->capture_if_outdated(nodes_);
  is_instantiated_ = true;
}

void GraphRecord::instantiate() {
  capture();
  if (may_be_edited_)
    if (VendorGraph* const graph = parts_.front()->vendor_graph()) graph->instantiate_again();
  may_be_edited_ = false;
}

VendorGraph& GraphRecord::vendor_graph() {
  constexpr const char* lack = "the graph has no handle of a vendor's: ";
  require_running("asking for the handle of a graph");
  if (!home().is_gpu()) fail(lack, "it runs on the host");
  for (const GraphNode& node : nodes_)
    if (node.call && !node.call->can_be_captured())
      fail(lack, "its node ", quote(node.call->label()), " is dispatched at each submission");
  if (call_count() == 0) fail(lack, "it has no nodes");
  capture();
  parts_.front()->hand_out();
  parts_.front()->capture_if_outdated(nodes_);
  VendorGraph* const graph = parts_.front()->vendor_graph();
  if (graph == nullptr) fail(lack, "it queues no work on a CUDA or HIP device");
  return *graph;
}

void* GraphRecord::native_graph() {
  const bool was_open = !is_instantiated_;
  void* const source = vendor_graph().source();
  may_be_edited_ = may_be_edited_ || was_open;
  return source;
}

void* GraphRecord::native_executable() {
  vendor_graph();
  instantiate();
  return vendor_graph().executable();
}

void GraphRecord::submit(Internal& instance) {
  if (instance.device_number() != home().device_number())
    fail("a graph of device ", home().device_number(), " cannot be submitted to an instance of device ",
         instance.device_number());
  if (is_recording(instance) && !is_instantiated_)
    fail("a graph must be instantiated before its submission is recorded in another");
  call_in_order(instance, "weft::Graph", Replay::dispatched,
                [graph = shared_from_this()](Internal& on) { graph->run(on); });
}

// Two submissions would otherwise use the graph's buffers at once.
void GraphRecord::order_after_last_submission(Internal& instance) {
  if (last_instance_id_ != 0 && last_instance_id_ != instance.id()) {
    if (last_instance_id_ == home().id()) RecordedEvent(home()).order_before(instance);
    else if (last_submission_elsewhere_ != nullptr) last_submission_elsewhere_->order_before(instance);
  }
  last_instance_id_ = instance.id();
}

void GraphRecord::run(Internal& instance) {
  instantiate();
  if (&instance == &home()) return run_nodes(instance);
  const OpenStream& open = instance.open_stream(Priority::normal);
  try {
    run_nodes(instance);
    last_submission_elsewhere_ = std::make_unique<RecordedEvent>(instance);
  } catch (...) {
    // The next submission has no event to wait for.
    open.finish_regardless();
    throw;
  }
}

void GraphRecord::run_nodes(Internal& instance) {
  order_after_last_submission(instance);
  std::size_t node = 0;
  const auto dispatch_until = [&](std::size_t end) {
    for (; node < end; ++node)
      if (const auto& call = nodes_[node].call) call->run(instance);
  };
  for (const auto& part : parts_) {
    dispatch_until(part->first());
    part->launch(static_cast<StreamInternal&>(instance));
    node = part->end();
  }
  dispatch_until(nodes_.size());
}

void GraphRecord::write_graphviz(std::ostream& out) const {
  constexpr const char* patterns[] = {"parallel_for", "parallel_reduce", "parallel_scan"};
  std::string text = "digraph weft {\n";
  for (std::size_t node = 0; node < nodes_.size(); ++node) {
    const auto& [call, predecessors] = nodes_[node];
    text += "  n" + std::to_string(node);
    if (!call) {
      text += node == 0 ? " [label=\"root\"];\n" : " [label=\"when_all\"];\n";
    } else {
      text += " [shape=box, label=\"" + graphviz_text(call->label());
      if (call->type().is_kernel())
        text.append(call->label().empty() ? "" : "\\n").append(patterns[static_cast<int>(call->type().activity)]);
      text += home().is_gpu() && !call->can_be_captured() ? "\", style=dashed];\n" : "\"];\n";
    }
    for (const std::size_t earlier : predecessors)
      text += "  n" + std::to_string(earlier) + " -> n" + std::to_string(node) + ";\n";
  }
  out << text << "}\n";
}

}  // namespace weft::impl
