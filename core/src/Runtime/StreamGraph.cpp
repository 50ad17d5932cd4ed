#include <weft/Base/Message.hpp>
#include <weft/Graph/GraphRecord.hpp>
#include <weft/Runtime/Extensions/Operands.hpp>
#include <weft/Runtime/Registry.hpp>
#include <weft/Runtime/StreamGraph.hpp>

namespace weft::runtime {

StreamGraph::StreamGraph(const Stream& stream)
    : stream_(stream), record_(impl::GraphRecord::make(stream.impl_internal())) {}

StreamGraph StreamGraph::capture(const Stream& stream, const std::function<void()>& calls) {
  if (const Platform platform = stream.device().platform(); impl::is_plugin(platform.impl_record()))
    impl::plugin_with(platform, &Extensions::graphs, "graphs");
  if (!calls) impl::fail("the function that a graph is captured from cannot be empty");
  StreamGraph graph(stream);
  graph.record_->record(0, "weft::runtime::StreamGraph", false, calls);
  graph.record_->instantiate();
  return graph;
}

void StreamGraph::launch(const Stream& stream) const {
  if (stream.device() != stream_.device())
    impl::fail("a graph of ", stream_.device().name(), " cannot be launched on a stream of ", stream.device().name());
  Stream::require_same_kind(stream.impl_internal(), stream_.impl_internal());
  record_->submit(stream.impl_internal());
}

}  // namespace weft::runtime
