// Passes what Weft tells its tools on to a plug-in's tracing table, and switches its trace collection on and off.
#include <map>
#include <thread>
#include <weft/Base/Message.hpp>
#include <weft/Runtime/Plugin/PluginDriver.hpp>
#include <weft/Tools/Span.hpp>

namespace weft::impl {
namespace {

class PluginTracer final : public Tool {
 public:
  explicit PluginTracer(const WeftTracingTable& calls) : calls_(calls) {}

 private:
  void push_region(std::string_view label) noexcept override {
    {
      const std::lock_guard lock(mutex_);
      ++depths_[std::this_thread::get_id()];
    }
    calls_.push_range(std::string(label).c_str());
  }

  void pop_region() noexcept override {
    {
      const std::lock_guard lock(mutex_);
      const auto depth = depths_.find(std::this_thread::get_id());
      if (depth == depths_.end()) return;  // it began before the tracing did
      if (--depth->second == 0) depths_.erase(depth);
    }
    calls_.pop_range();
  }

  std::uint64_t begin(const ActivityInfo& info) noexcept override {
    push_region(info.name());
    return 0;
  }
  void end(Activity /*activity*/, std::uint64_t /*token*/) noexcept override { pop_region(); }

  void begin_copy(const MemoryInfo& to, const MemoryInfo& from, const InstanceInfo& /*on*/) noexcept override {
    push_region(name_of_copy(to, from));
  }
  void end_copy() noexcept override { pop_region(); }

  void mark_event(std::string_view label) noexcept override {
    if (calls_.mark != nullptr) calls_.mark(std::string(label).c_str());
  }

  const WeftTracingTable& calls_;
  std::mutex mutex_;
  std::map<std::thread::id, int> depths_;
};

}  // namespace

void PluginDriver::start_tracing() {
  if (tracer_) fail("the platform ", name(), " is already being traced");
  const WeftTracingTable& calls = *table_.tracing;
  if (calls.start != nullptr) check(calls.start(), "start tracing");
  tracer_ = std::make_unique<PluginTracer>(calls);
  attach_tool(*tracer_);
}

void PluginDriver::stop_tracing() noexcept {
  if (!tracer_) return;
  detach_tool(*tracer_);
  tracer_.reset();
  if (table_.tracing->stop != nullptr) table_.tracing->stop();
}

void PluginDriver::start_collecting() {
  if (is_collecting_.exchange(true)) fail("the platform ", name(), " has a TraceCollector already");
  const WeftStatus status = table_.trace_collection->start();
  is_collecting_ = status == WEFT_STATUS_OK;
  check(status, "start to collect a trace");
}

void PluginDriver::stop_collecting() noexcept {
  if (!is_collecting_) return;
  table_.trace_collection->stop();
  is_collecting_ = false;
}

}  // namespace weft::impl
