// Which of the optional tables a plug-in has. A call that needs one throws, and queues nothing, if the platform lacks
// it or an argument is wrong. See docs/plugins.md.
#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/Runtime/Platform.hpp>

namespace weft::runtime {

// What a plug-in offers beyond streams, memory and modules.
struct Extensions {
  bool axpby = false;             // `axpby` can be called
  bool gemm = false;              // `gemm` can be called
  bool all_reduce = false;        // `all_reduce` can be called
  bool broadcast = false;         // `broadcast` can be called
  bool tracing = false;           // a `Tracing` can be made
  bool all_gather = false;        // `all_gather` can be called
  bool reduce_scatter = false;    // `reduce_scatter` can be called
  bool send_receive = false;      // `send_receive` can be called
  bool fft = false;               // an `FftPlan` can be made
  bool graphs = false;            // a `StreamGraph` can be captured, as it always can on Host and the GPU back end
  bool trace_collection = false;  // a `TraceCollector` can be made

  // Whether every flag is the same.
  bool operator==(const Extensions&) const = default;
};

// Those that the platform's tables have. One that is not a plug-in has none.
Extensions extensions_of(const Platform& platform);

}  // namespace weft::runtime

namespace weft::impl {

class PluginDriver;

struct PluginElement {
  bool is_real;
  std::size_t bytes;
};

template <class T>
constexpr PluginElement plugin_element() {
  static_assert(std::is_arithmetic_v<T> && std::is_signed_v<T> && (sizeof(T) == 4 || sizeof(T) == 8),
                "weft::runtime: a plug-in's elements are float, double, or signed integers of 32 or 64 bits");
  return {std::is_floating_point_v<T>, sizeof(T)};
}

}  // namespace weft::impl
