// A stream's work, kept to be launched again and again.
#pragma once

#include <functional>
#include <memory>
#include <weft/Runtime/Stream.hpp>

namespace weft::impl {
class GraphRecord;
}

namespace weft::runtime {

// Work that was captured from a stream. Copies refer to the same graph, and one thread at a time may use it. It holds
// the stream and the Buffers, modules and plans that the work uses; the last copy may go while launches are queued.
class StreamGraph {
 public:
  // Calls `calls`, and keeps what it queues on the stream from this thread; none of that runs until a launch. Meanwhile
  // waits, events, timers and collectives on the stream throw. For a plug-in that has no graphs it throws at once.
  static StreamGraph capture(const Stream& stream, const std::function<void()>& calls);

  // A move copies, so that no graph is empty.
  StreamGraph(const StreamGraph&) = default;
  StreamGraph& operator=(const StreamGraph&) = default;

  // Queues the work, after the graph's earlier launches. Throws unless the stream is of the device and the execution
  // space that it was captured on.
  void launch(const Stream& stream) const;

 private:
  explicit StreamGraph(const Stream& stream);

  Stream stream_;
  std::shared_ptr<impl::GraphRecord> record_;
};

}  // namespace weft::runtime
