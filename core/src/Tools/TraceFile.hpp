#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <weft/Tools/LiveFile.hpp>
#include <weft/Tools/Span.hpp>

namespace weft::impl {

// Such as run.3.json, for run.json and 3.
std::string with_suffix(std::string path, const std::string& suffix);

// A timeline in the JSON form of the Trace Event Format, written as it grows. For one thread at a time.
class TraceFile {
 public:
  // The name gains the rank, if there is one; and the host and process, if another process is writing to it.
  // Throws Error if the file cannot be written.
  TraceFile(const std::string& name, std::optional<int> rank, std::string_view program);

  // Shows the span as unfinished, until it is added.
  void begin(Span& span);
  void add(const Span& span);
  void add_instant(std::string_view label, int thread);
  void add_memory_in_use(std::string_view space, std::size_t bytes);
  // Completes the file, and says where it is.
  void finish();

 private:
  struct Track {
    int last_thread = -1;
    Nanoseconds last_end = 0;
    Nanoseconds others_end = 0;  // the last end of a thread other than `last_thread`
  };

  Track& named_track(std::uint64_t id, const InstanceInfo& instance, int thread);
  // These build one event. The first stops before its last field.
  void open_event(char kind, std::string_view name, std::uint64_t track);
  void open_span_event(char kind, const Span& span);
  void append_time(const char* field, Nanoseconds time);
  void close_event(Nanoseconds time);
  void write_event();
  void warn_if_stopped(int error) const;

  std::string path_;
  LiveFile file_;
  std::string process_;
  std::string event_;
  Nanoseconds origin_ = host_time();
  std::unordered_map<std::uint64_t, Track> tracks_;
  std::uint64_t sections_ = 0;
};

}  // namespace weft::impl
