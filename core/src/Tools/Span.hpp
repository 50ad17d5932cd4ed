// What the profiler measures.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <weft/Runtime/Tool.hpp>

namespace weft::impl {

using Nanoseconds = std::int64_t;

inline Nanoseconds host_time() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// The first four are those of Activity.
enum class SpanKind : std::uint8_t { parallel_for, parallel_reduce, parallel_scan, fence, copy, region, section };

inline const char* name_of(SpanKind kind) {
  constexpr const char* names[] = {"for", "reduce", "scan", "fence", "copy", "region", "section"};
  return names[static_cast<int>(kind)];
}

struct Span {
  SpanKind kind = SpanKind::region;
  std::string label;
  std::string where;      // an execution space, or a copy's two memory spaces
  InstanceInfo instance;  // whose track it goes on; without a space, it goes on its thread's
  int thread = 0;
  std::size_t bytes = 0;
  Nanoseconds start = 0;
  Nanoseconds end = 0;
  // Where the trace has its kind and its times, if it has shown it as unfinished.
  std::uint64_t kind_in_trace = 0, times_in_trace = 0;
};

}  // namespace weft::impl
