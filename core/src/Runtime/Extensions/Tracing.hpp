// Tracing with a plug-in: labels that go to it, and records of its devices' work that come back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>
#include <weft/Runtime/Extensions/Extensions.hpp>

namespace weft::runtime {

// While it lives, the plug-in gets Weft's regions, kernels, fences and copies as ranges, and its events as marks.
// No other thread may be using Weft while it is made or destroyed.
class [[nodiscard]] Tracing {
 public:
  // Throws if the platform has no tracing, or is being traced already.
  explicit Tracing(const Platform& platform);
  // It cannot be copied.
  Tracing(const Tracing&) = delete;
  Tracing& operator=(const Tracing&) = delete;
  // Ends the tracing, unless `finalize` has.
  ~Tracing();

 private:
  impl::PluginDriver& driver_;
};

// One piece of work that a plug-in's device has finished.
struct TraceRecord {
  // What the work was.
  enum class Kind : std::uint8_t {
    other,   // none of the rest
    kernel,  // a module's, or one of the plug-in's own
    copy,    // between any two kinds of memory
    fill     // of memory, with one word
  };

  Kind kind = Kind::other;             // as the plug-in classes it
  std::string name;                    // such as a kernel's; it may be empty
  int device = 0;                      // its number in the platform
  void* stream = nullptr;              // its stream's `native_handle()`, only to compare; null if unknown
  std::int64_t start_nanoseconds = 0;  // when it began, since the epoch of `std::chrono::steady_clock`
  std::int64_t end_nanoseconds = 0;    // when it ended, by the same clock
  std::size_t bytes = 0;               // that a copy or a fill wrote
};

// While it lives, the plug-in keeps a record of each piece of work on its devices. If Weft is writing a trace, every
// record also goes there once it is collected.
class [[nodiscard]] TraceCollector {
 public:
  // Throws if the platform has no trace collection, or has a collector already.
  explicit TraceCollector(const Platform& platform);
  // It cannot be copied.
  TraceCollector(const TraceCollector&) = delete;
  TraceCollector& operator=(const TraceCollector&) = delete;
  // Collects what is left, for Weft's trace, and stops.
  ~TraceCollector();

  // The records of the work that has finished since the last call, by their starts. It does not wait for work.
  std::vector<TraceRecord> collect() const {
    std::vector<TraceRecord> records;
    for_each([&](const TraceRecord& record) { records.push_back(record); });
    return records;
  }

 private:
  void for_each(const std::function<void(const TraceRecord&)>& take) const;

  impl::PluginDriver& driver_;
};

}  // namespace weft::runtime
