#include <algorithm>
#include <optional>
#include <set>
#include <weft/Base/CheckerHooks.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Sim/Checker/Watch.hpp>
#include <weft/Sim/Streams.hpp>

namespace weft::impl::sim {
namespace {

// A vendor would end the capture with an error.
[[noreturn]] void refuse_in_capture() { fail("Sim cannot wait for, or ask about, work that is being captured"); }

}  // namespace

// Each stream that has joined is a lane. An instruction takes a step, waits for an earlier one, or only marks a place.
struct Streams::Capture {
  struct Instruction {
    std::size_t lane;
    Step step = {};
    bool is_copy = false;
    std::optional<std::size_t> after = {};
  };

  std::size_t lane_of(impl::DriverStream stream) {
    const auto known = std::ranges::find(lanes, stream.handle);
    if (known != lanes.end()) return known - lanes.begin();
    lanes.push_back(stream.handle);
    return lanes.size() - 1;
  }

  std::vector<const void*> lanes;
  std::vector<Instruction> instructions;
};

// The first lane runs on the stream of the launch and the others on streams of the graph's, so branches interleave.
class Streams::Graph final : public CapturedGraph {
 public:
  Graph(Streams& streams, int device, const Capture& capture) : streams_(streams), instructions_(capture.instructions) {
    while (lanes_.size() + 1 < capture.lanes.size()) lanes_.push_back(streams.create_stream(device, Priority::normal));
    for (const Capture::Instruction& instruction : instructions_)
      if (instruction.after) awaited_.insert(*instruction.after);
  }
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph() override {
    for (const impl::DriverStream lane : lanes_) streams_.destroy(lane);
  }

  void launch(impl::DriverStream stream) override {
    std::map<std::size_t, Mark> marks;
    for (std::size_t number = 0; number < instructions_.size(); ++number) {
      const auto& [lane, step, is_copy, after] = instructions_[number];
      const impl::DriverStream on = lane == 0 ? stream : lanes_[lane - 1];
      if (after) streams_.order_after(on, marks.at(*after));
      if (step) take_step(step, on, is_copy);
      if (awaited_.contains(number)) marks.emplace(number, streams_.end_of(on));
    }
  }

 private:
  static void take_step(const Step& step, impl::DriverStream on, bool is_copy) {
    if (!is_copy) return step(on);
    const struct InCopy {
      InCopy() { copy_begun(); }
      ~InCopy() { copy_ended(); }
    } in_copy;
    step(on);
  }

  Streams& streams_;
  std::vector<Capture::Instruction> instructions_;
  std::set<std::size_t> awaited_;
  std::vector<impl::DriverStream> lanes_;
};

impl::DriverStream Streams::create_stream(int device, Priority priority) {
  ++live_streams;
  return {device, &scheduler.create_stream(device, priority)};
}

void Streams::destroy(impl::DriverStream stream) noexcept {
  --live_streams;
  forget_stream(stream.handle);
  scheduler.destroy(scheduled(stream));
}

void Streams::wait_for_device(int device) {
  const WorkNumber next_work = next_work_number();
  for (const auto& end : scheduler.wait_for_device(device, unsettled_streams())) {
    Past past = past_of(end.stream.get());
    // Other threads may have queued more meanwhile.
    for (StreamPrefix& prefix : past) prefix.end = std::min(prefix.end, next_work);
    learn_complete(past);
  }
}

void Streams::record(DriverEvent event, impl::DriverStream stream) {
  const std::shared_ptr<Capture> capture = capture_of(stream);
  if (!capture) {
    mark_of(event) = end_of(stream);
    return;
  }
  mark_of(event) = {{}, {}, capture, capture->instructions.size()};
  capture->instructions.push_back({capture->lane_of(stream)});
}

void Streams::order_after(impl::DriverStream stream, DriverEvent event) {
  const Mark& mark = mark_of(event);
  const std::shared_ptr<Capture> capture = capture_of(stream);
  if (!mark.capture && !capture) return order_after(stream, mark);
  if (capture && capture != mark.capture) fail("Sim cannot capture a wait for an event from outside the capture");
  mark.capture->instructions.push_back({.lane = mark.capture->lane_of(stream), .after = mark.instruction});
  const std::lock_guard lock(mutex_);
  captures_[stream.handle] = mark.capture;
}

void Streams::call_back(impl::DriverStream stream, HostCallback& callback) {
  scheduler.call_on_host(scheduled(stream), [past = end_of(stream).past, &callback] {
    learn_complete(past);
    callback.run();
  });
}

void Streams::take(impl::DriverStream stream, Step step) {
  if (const auto capture = capture_of(stream))
    capture->instructions.push_back({capture->lane_of(stream), std::move(step), is_copying()});
  else step(stream);
}

void Streams::begin_capture(impl::DriverStream stream) {
  const auto capture = std::make_shared<Capture>();
  capture->lane_of(stream);
  const std::lock_guard lock(mutex_);
  if (!captures_.emplace(stream.handle, capture).second) fail("a stream of Sim is capturing already");
}

void Streams::end_capture(impl::DriverStream stream, std::unique_ptr<CapturedGraph>* graph) {
  const std::shared_ptr<Capture> capture = capture_of(stream);
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(captures_, [&](const auto& entry) { return entry.second == capture; });
  }
  if (graph != nullptr) *graph = std::make_unique<Graph>(*this, stream.device, *capture);
}

std::shared_ptr<Streams::Capture> Streams::capture_of(impl::DriverStream stream) {
  const std::lock_guard lock(mutex_);
  const auto entry = captures_.find(stream.handle);
  return entry != captures_.end() ? entry->second : nullptr;
}

Streams::Mark Streams::end_of(impl::DriverStream stream) {
  if (is_capturing(stream)) refuse_in_capture();
  return {past_of(stream.handle), scheduler.end_of(scheduled(stream))};
}

bool Streams::is_reached(const Mark& mark) {
  if (mark.capture) refuse_in_capture();
  if (!scheduler.is_reached(mark.position)) return false;
  learn_complete(mark.past);
  return true;
}

void Streams::wait(const Mark& mark) {
  if (mark.capture) refuse_in_capture();
  scheduler.wait(mark.position);
  learn_complete(mark.past);
}

void Streams::order_after(impl::DriverStream stream, const Mark& mark) {
  scheduler.order_after(scheduled(stream), mark.position);
  sim::order_after(stream.handle, mark.past);
}

}  // namespace weft::impl::sim
