// The collectives of a plug-in, among streams of this process. One call names every party, and queues the work on all
// their streams; none can be captured into a graph.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>
#include <weft/Runtime/Extensions/Extensions.hpp>
#include <weft/Runtime/Stream.hpp>

namespace weft::runtime {

// One of the parties to a collective. The ranks have different streams of one platform, and share no memory that is
// written. With one Buffer as both `from` and `to`, a rank works in place.
struct Rank {
  Stream stream;     // its device must be able to use both Buffers
  Buffer from;       // what it contributes
  Buffer to = from;  // where its result goes
};

// One send, and the receive that matches it.
struct Transfer {
  Stream sender;                     // reads `from`, after its earlier work
  Buffer from;                       // of the sender's device
  Stream receiver;                   // writes `to`, before its later work
  Buffer to;                         // of the receiver's device
  std::size_t bytes = from.bytes();  // how many are sent
};

// How a reduction joins the ranks' elements.
enum class Combine : std::uint8_t {
  sum,      // adds them
  product,  // multiplies them
  min,      // keeps the least
  max       // keeps the greatest
};

}  // namespace weft::runtime

namespace weft::impl {

void plugin_all_reduce(std::span<const runtime::Rank> ranks, PluginElement element, std::size_t count,
                       runtime::Combine combine);
void plugin_reduce_scatter(std::span<const runtime::Rank> ranks, PluginElement element, std::size_t count,
                           runtime::Combine combine);
void plugin_broadcast(std::span<const runtime::Rank> ranks, std::size_t root, std::size_t bytes);
void plugin_all_gather(std::span<const runtime::Rank> ranks, std::size_t bytes);
void plugin_send_receive(std::span<const runtime::Transfer> transfers);

}  // namespace weft::impl

namespace weft::runtime {

// Every `to` gets the element-wise combination of the first `count` elements of all the `from`. They are `float`,
// `double`, or signed integers of 32 or 64 bits.
template <class T>
void all_reduce(const std::vector<Rank>& ranks, std::size_t count, Combine combine = Combine::sum) {
  impl::plugin_all_reduce(ranks, impl::plugin_element<T>(), count, combine);
}

// Every `from` has a part of `count` elements for each rank, and rank i's `to` gets the combination of all the parts
// numbered i. In place, the result replaces the rank's own part. The types are those of `all_reduce`.
template <class T>
void reduce_scatter(const std::vector<Rank>& ranks, std::size_t count, Combine combine = Combine::sum) {
  impl::plugin_reduce_scatter(ranks, impl::plugin_element<T>(), count, combine);
}

// Every `to` gets `bytes` bytes of the root's `from`; the other `from` are not used.
inline void broadcast(const std::vector<Rank>& ranks, std::size_t root, std::size_t bytes) {
  impl::plugin_broadcast(ranks, root, bytes);
}

// Every `to` gets `bytes` bytes of each `from`, one after another in the order of the ranks. In place, a rank
// contributes what its own part of the Buffer has.
inline void all_gather(const std::vector<Rank>& ranks, std::size_t bytes) { impl::plugin_all_gather(ranks, bytes); }

// Queues the sends and receives as one step, so that a ring of them cannot deadlock. The streams are of one platform,
// and may each have several transfers. Throws if a `to` overlaps another Buffer of the call.
inline void send_receive(const std::vector<Transfer>& transfers) { impl::plugin_send_receive(transfers); }

}  // namespace weft::runtime
