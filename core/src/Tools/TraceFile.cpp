#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>
#include <weft/Base/LabelText.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Config.hpp>
#include <weft/Tools/TraceFile.hpp>

namespace weft::impl {
namespace {

// Instances have the numbers below this.
constexpr std::uint64_t first_thread_track = 1'000'000'000;
constexpr std::string_view before_kind = ",\n{\"ph\":\"";
// Holds a start and a duration of up to 115 days each.
constexpr std::size_t room_for_times = 47;

std::uint64_t track_of(const Span& span) {
  return span.instance.space != nullptr ? span.instance.id
                                        : first_thread_track + static_cast<std::uint64_t>(span.thread);
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

[[noreturn]] void throw_unwritable(const std::string& path, int error) {
  fail("the trace cannot be written to ", quote(path), ": ", std::strerror(error),
       "; name another file with WEFT_PROFILE_FILE");
}

}  // namespace

std::string with_suffix(std::string path, const std::string& suffix) {
  const std::size_t dot = path.rfind('.');
  const bool has_extension = dot != std::string::npos && dot > path.rfind('/') + 1;
  return path.insert(has_extension ? dot : path.size(), '.' + suffix);
}

TraceFile::TraceFile(const std::string& name, std::optional<int> rank, std::string_view program)
    : path_(rank ? with_suffix(name, std::to_string(*rank)) : name), process_(std::to_string(getpid())) {
  int error = file_.open(path_);
  if (error == EWOULDBLOCK) error = file_.open(path_ = with_suffix(path_, host_name() + '-' + process_));
  event_ = concatenate("[\n", R"({"ph":"M","name":"process_name","pid":)", process_, R"(,"args":{"name":)");
  append_json(event_, rank ? concatenate(program, ", rank ", *rank) : std::string(program));
  if (error == 0) error = file_.append(event_ + "}}");
  if (error != 0) throw_unwritable(path_, error == EWOULDBLOCK ? EBUSY : error);
}

void TraceFile::warn_if_stopped(int error) const {
  if (error != 0)
    std::fprintf(stderr, "weft: warning: the trace in \"%s\" stops here: %s\n", path_.c_str(), std::strerror(error));
}

void TraceFile::finish() {
  if (file_.is_open()) std::fprintf(stderr, "weft: the trace is in \"%s\"\n", path_.c_str());
  file_.close();
}

void TraceFile::open_event(char kind, std::string_view name, std::uint64_t track) {
  event_.assign(before_kind).append(1, kind).append(R"(","name":)");
  append_json(event_, name);
  event_.append(R"(,"pid":)").append(process_).append(R"(,"tid":)").append(std::to_string(track));
}

void TraceFile::open_span_event(char kind, const Span& span) {
  open_event(kind, span.label, track_of(span));
  event_.append(R"(,"cat":")").append(name_of(span.kind)).append(1, '"');
  if (span.kind != SpanKind::copy && span.kind != SpanKind::fence) return;
  event_ += R"(,"args":{"where":)";
  append_json(event_, span.where);
  if (span.kind == SpanKind::copy) event_.append(R"(,"bytes":)").append(std::to_string(span.bytes));
  event_ += '}';
}

// In microseconds.
void TraceFile::append_time(const char* field, Nanoseconds time) {
  event_.append(",\"").append(field).append("\":");
  event_.append(std::to_string(time / 1000)).append(1, '.').append(std::to_string(1000 + time % 1000), 1);
}

void TraceFile::write_event() { warn_if_stopped(file_.append(event_ += '}')); }

void TraceFile::close_event(Nanoseconds time) {
  append_time("ts", time - origin_);
  write_event();
}

TraceFile::Track& TraceFile::named_track(std::uint64_t id, const InstanceInfo& instance, int thread) {
  // A program may make instances without end, and naming a track again does no harm.
  constexpr std::size_t most_tracks = 4096;
  if (tracks_.size() >= most_tracks && !tracks_.contains(id)) tracks_.clear();
  const auto [entry, is_new] = tracks_.try_emplace(id);
  if (is_new) {
    const bool is_gpu = instance.space != nullptr && std::string_view(instance.space) == WEFT_IMPL_GPU_NAME;
    open_event('M', "thread_name", id);
    event_ += R"(,"args":{"name":)";
    append_json(event_, instance.space == nullptr ? concatenate("host thread ", thread)
                        : is_gpu ? concatenate(instance.space, " device ", instance.device, " instance ", instance.id)
                                 : concatenate(instance.space, " instance ", instance.id));
    event_ += '}';
    close_event(origin_);
  }
  return entry->second;
}

void TraceFile::begin(Span& span) {
  if (!file_.can_overwrite() || span.kind == SpanKind::section) return;
  named_track(track_of(span), span.instance, span.thread);
  open_span_event('B', span);
  const std::size_t times = event_.size();
  append_time("ts", host_time() - origin_);
  event_.resize(times + room_for_times, ' ');
  const std::uint64_t place = file_.size();
  write_event();
  span.kind_in_trace = place + before_kind.size();
  span.times_in_trace = place + times;
}

void TraceFile::add(const Span& span) {
  const std::uint64_t id = track_of(span);
  Track& track = named_track(id, span.instance, span.thread);
  if (span.kind == SpanKind::section) {
    const std::string fields = R"(,"cat":"section","id":)" + std::to_string(++sections_);
    for (const auto& [kind, time] : {std::pair('b', span.start), std::pair('e', span.end)}) {
      open_event(kind, span.label, id);
      event_ += fields;
      close_event(time);
    }
    return;
  }

  // Viewers drop spans that overlap without nesting. A thread that shares an instance waits for the others' work.
  if (std::exchange(track.last_thread, span.thread) != span.thread) track.others_end = track.last_end;
  const Nanoseconds start = std::max(span.start, track.others_end);
  const Nanoseconds end = std::max(span.end, start);
  track.last_end = std::max(track.last_end, end);

  if (span.kind_in_trace == 0) open_span_event('X', span);
  else event_.clear();
  append_time("dur", end - start);
  if (span.kind_in_trace == 0) return close_event(start);
  append_time("ts", start - origin_);
  event_.resize(room_for_times, ' ');
  warn_if_stopped(file_.overwrite(span.times_in_trace, event_));
  warn_if_stopped(file_.overwrite(span.kind_in_trace, "X"));
}

void TraceFile::add_instant(std::string_view label, int thread) {
  const std::uint64_t id = first_thread_track + static_cast<std::uint64_t>(thread);
  const Nanoseconds now = host_time();
  named_track(id, {}, thread);
  open_event('i', label, id);
  close_event(now);
}

void TraceFile::add_memory_in_use(std::string_view space, std::size_t bytes) {
  const Nanoseconds now = host_time();
  open_event('C', std::string(space) + " memory", first_thread_track);
  event_.append(R"(,"args":{"bytes":)").append(std::to_string(bytes)).append(1, '}');
  close_event(now);
}

}  // namespace weft::impl
