#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <weft/Base/Message.hpp>
#include <weft/Graph/GraphPart.hpp>

namespace weft::impl {

// One pass over the nodes, from the beginning of the driver's capture to its end.
class GraphPart::Capture {
 public:
  Capture(GraphPart& part, std::span<const GraphNode> nodes)
      : part_(part), driver_(part.device().driver()), nodes_(nodes), origin_(part.lane(0).stream()) {
    part.lane(0).set_private(!part.is_handed_out_ && is_line_of_kernels());
    driver_.begin_capture(origin_);
  }
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;

  ~Capture() {
    if (!has_ended_) driver_.end_capture(origin_, nullptr);
    for (const DriverEvent event : events_) driver_.destroy(event);
  }

  void add_nodes() {
    start_ = mark(0);
    for (std::size_t node = part_.first_; node < part_.end_; ++node) {
      std::set<std::size_t> after;
      for (const std::size_t earlier : nodes_[node].predecessors)
        if (earlier >= part_.first_) after.insert(ends_of_[earlier].begin(), ends_of_[earlier].end());
      if (const auto& call = nodes_[node].call) {
        add_call(node, *call, after);
        after = {node};
      }
      ends_of_[node] = std::move(after);
    }
    for (std::size_t lane = 1; lane < last_on_lane_.size(); ++lane) driver_.order_after(origin_, mark(lane));
  }

  void end() {
    has_ended_ = true;
    driver_.end_capture(origin_, &part_.captured_);
  }

 private:
  struct Place {
    std::size_t lane;
    DriverEvent event;
  };

  // Only then may its kernels overlap: blocks that wait would keep a branch beside them from the device.
  bool is_line_of_kernels() const {
    std::optional<std::size_t> last_call;
    for (std::size_t node = part_.first_; node < part_.end_; ++node) {
      const GraphNode& each = nodes_[node];
      if (!each.call) continue;
      const bool follows = !last_call || std::ranges::count(each.predecessors, *last_call) > 0;
      if (!each.call->type().is_kernel() || !follows) return false;
      last_call = node;
    }
    return true;
  }

  void add_call(std::size_t node, const RecordedCall& call, const std::set<std::size_t>& after) try {
    const std::size_t lane = choose_lane(after);
    for (const std::size_t earlier : after)
      if (const Place& place = done_.at(earlier); place.lane != lane)
        driver_.order_after(part_.lane(lane).stream(), place.event);
    call.run(part_.lane(lane));
    last_on_lane_[lane] = node;
    done_[node] = {lane, mark(lane)};
  } catch (const Error&) {
    rethrow_during("capturing the graph node", call.label());
  }

  std::size_t choose_lane(const std::set<std::size_t>& after) {
    for (std::size_t lane = 0; lane < last_on_lane_.size(); ++lane)
      if (after.contains(last_on_lane_[lane])) return lane;
    // The lane that was used longest ago is the likeliest to be done.
    if (last_on_lane_.size() == driver_.most_capture_streams())
      return std::ranges::min_element(last_on_lane_) - last_on_lane_.begin();
    const std::size_t lane = last_on_lane_.size();
    if (lane > 0) driver_.order_after(part_.lane(lane).stream(), start_);
    last_on_lane_.push_back(0);
    return lane;
  }

  DriverEvent mark(std::size_t lane) {
    if (driver_.most_capture_streams() == 1) return {};  // no other lane will wait for it
    // Room first, so that a new event always finds its place.
    if (events_.size() == events_.capacity()) events_.reserve(2 * events_.size() + 1);
    events_.push_back(driver_.create_event(origin_.device));
    driver_.record(events_.back(), part_.lane(lane).stream());
    return events_.back();
  }

  GraphPart& part_;
  Driver& driver_;
  std::span<const GraphNode> nodes_;
  DriverStream origin_;
  bool has_ended_ = false;
  std::vector<DriverEvent> events_;
  DriverEvent start_;
  std::vector<std::size_t> last_on_lane_;
  std::map<std::size_t, Place> done_;
  // The calls that a node stands for: itself, or those that it joins.
  std::map<std::size_t, std::set<std::size_t>> ends_of_;
};

StreamInternal& GraphPart::lane(std::size_t number) {
  while (lanes_.size() <= number) lanes_.push_back(SharedHandle(home_.new_capturing_sibling()));
  return *static_cast<StreamInternal*>(lanes_[number].get());
}

void GraphPart::capture_if_outdated(std::span<const GraphNode> nodes) {
  if (!is_outdated_) return;
  // It takes over the blocks that are freed meanwhile, and so all that the captured work uses.
  Recorder recorder(nullptr, false);
  try {
    const auto no_device_waits = device().streams().hold_off_device_waits();
    Capture capture(*this, nodes);
    capture.add_nodes();
    capture.end();
  } catch (...) {
    // They believe in work that never ran, and ROCm leaves their streams capturing.
    lanes_.clear();
    throw;
  }
  for (std::size_t number = 0; number < lanes_.size(); ++number) lane(number).renew_workspace();
  recorder.require_unspoilt();
  holdings_.swap(recorder.holdings);
  is_outdated_ = false;
}

void GraphPart::hand_out() {
  is_handed_out_ = true;
  if (lane(0).is_private()) mark_outdated();
}

void GraphPart::launch(StreamInternal& instance) {
  const ToolScope scope(Activity::parallel_for, "weft::Graph", &instance);
  captured_->launch(instance.stream());
}

void GraphPart::release() noexcept {
  captured_.reset();
  holdings_.clear();
  lanes_.clear();
}

}  // namespace weft::impl
