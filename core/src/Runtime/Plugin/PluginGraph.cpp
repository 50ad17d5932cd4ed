// The graphs of a plug-in.
#include <weft/Runtime/Plugin/PluginDriver.hpp>

namespace weft::impl {
namespace {

using OwnedPluginGraph = std::unique_ptr<WeftGraph, void (*)(WeftGraph*)>;

class PluginGraph final : public CapturedGraph {
 public:
  PluginGraph(const PluginDriver& driver, OwnedPluginGraph graph) : driver_(driver), graph_(std::move(graph)) {}

  void launch(DriverStream stream) override {
    driver_.check(driver_.table().graphs->launch(PluginDriver::handle_of(stream), graph_.get()), "launch a graph");
  }

 private:
  const PluginDriver& driver_;
  OwnedPluginGraph graph_;
};

}  // namespace

void PluginDriver::begin_capture(DriverStream stream) {
  check(table_.graphs->begin_capture(handle_of(stream)), "begin a capture");
}

void PluginDriver::end_capture(DriverStream stream, std::unique_ptr<CapturedGraph>* graph) {
  WeftGraph* captured = nullptr;
  const WeftStatus status = table_.graphs->end_capture(handle_of(stream), &captured);
  OwnedPluginGraph owner(status == WEFT_STATUS_OK ? captured : nullptr, table_.graphs->destroy);
  if (graph == nullptr) return;
  check(status, "end a capture");
  *graph = std::make_unique<PluginGraph>(*this, std::move(owner));
}

bool PluginDriver::is_capturing(DriverStream stream) {
  std::int32_t answer = 0;
  if (table_.graphs != nullptr && table_.graphs->is_capturing != nullptr)
    check(table_.graphs->is_capturing(handle_of(stream), &answer), "ask whether a stream is capturing");
  return answer != 0;
}

}  // namespace weft::impl
