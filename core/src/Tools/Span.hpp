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

inline std::string name_of_copy(const MemoryInfo& to, const MemoryInfo& from) {
  const auto name = [](const MemoryInfo& side) {
    return std::string(side.is_value ? "a variable" : side.label.empty() ? "(unlabelled)" : side.label);
  };
  return from.is_value ? "fill of " + name(to) : name(to).append(" <- ").append(name(from));
}

// How a host kernel's time in its body fell on its threads.
struct ThreadLoad {
  int threads = 0;  // 0 if it ran on the calling thread, or was not timed
  bool is_dynamic = false;
  Nanoseconds total = 0;
  Nanoseconds longest = 0;  // of one part of the range
  std::uint64_t longest_part = 0, parts = 0;
};

// While this is set, a host kernel other than a scan leaves its load on the thread that dispatched it.
extern bool wants_thread_loads;
extern constinit thread_local ThreadLoad last_thread_load;

struct Span {
  SpanKind kind = SpanKind::region;
  std::string label;
  std::string where;      // an execution space, or a copy's memory spaces
  InstanceInfo instance;  // whose track it goes on; without a space, it goes on its thread's
  int thread = 0;
  int depth = 0;                // of a region: how many are around it
  std::uint32_t enclosing = 0;  // and the summary's number for the nearest, or 0
  std::size_t bytes = 0;
  std::uint64_t iterations = 0;
  ThreadLoad load;
  Nanoseconds start = 0;
  Nanoseconds end = 0;
  // Where the trace has its kind and its times, if it has shown it as unfinished.
  std::uint64_t kind_in_trace = 0, times_in_trace = 0;
};

}  // namespace weft::impl
