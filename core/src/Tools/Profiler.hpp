#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <unordered_map>
#include <vector>
#include <weft/Tools/Advice/TimeAdvisor.hpp>
#include <weft/Tools/ProfileSummary.hpp>
#include <weft/Tools/Report/History.hpp>
#include <weft/Tools/StreamTimes.hpp>
#include <weft/Tools/TraceFile.hpp>

namespace weft::impl {

// Turns the hooks into timed spans, for a summary, a trace, advice and a report. It never waits for a GPU. What it has
// no memory to record is left out, and the summary says so.
class Profiler final : public Tool {
 public:
  // Each takes in those before it.
  enum class Detail : std::uint8_t { summary, advice, report };

  // `trace` may be null.
  explicit Profiler(std::unique_ptr<TraceFile> trace = nullptr, Detail detail = Detail::summary);
  ~Profiler() override;

  // The newest that is writing a trace, or null.
  static Profiler* tracing();
  // Shows work that a plug-in has timed itself. It is a section, since it need not nest in anything.
  void add_to_trace(std::string_view label, Nanoseconds start, Nanoseconds end) noexcept;

  // Ends what is still open, completes the trace, releases what it holds of a device, and returns the summary.
  // Hooks that come later are harmless.
  std::string finish();
  // These two come after that, and need their Detail.
  RankedAdvice advice();
  std::string page(std::string_view program, const RankedAdvice& advice);

 private:
  struct OpenSpan {
    Span span;
    bool is_open = false;
    StreamInternal* gpu = nullptr;  // if it is timed there
    std::optional<TimeStamp> stamp;
  };

  struct Thread {
    int number = 0;
    std::vector<std::uint64_t> regions, copies;  // tokens
    std::size_t regions_too_deep = 0;
  };

  struct Section {
    std::string label;
    std::uint64_t token = 0;
  };

  void push_region(std::string_view label) noexcept override;
  void pop_region() noexcept override;
  std::uint64_t begin(const ActivityInfo& info) noexcept override;
  void end(Activity activity, std::uint64_t token) noexcept override;
  void allocated(const MemoryInfo& memory) noexcept override;
  void deallocated(const MemoryInfo& memory) noexcept override;
  void begin_copy(const MemoryInfo& to, const MemoryInfo& from, const InstanceInfo& on) noexcept override;
  void end_copy() noexcept override;
  void create_section(std::uint32_t section, std::string_view label) noexcept override;
  void start_section(std::uint32_t section) noexcept override;
  void stop_section(std::uint32_t section) noexcept override;
  void destroy_section(std::uint32_t section) noexcept override;
  void mark_event(std::string_view label) noexcept override;

  // Calls `record` with the lock.
  template <class Record>
  void locked(const Record& record) noexcept;
  void collect_until_stopped(const std::stop_token& stop, Driver& driver, int device);
  void stop_tracing() noexcept;

  // The rest need the lock. A token is 1 more than a place in `spans_`; one that is not open is ignored.
  Thread& this_thread();
  std::uint64_t open_span(SpanKind kind, std::string_view label, std::string_view where = {},
                          const InstanceInfo& on = {}, std::size_t bytes = 0);
  void note_memory_in_use(std::string_view space, std::size_t bytes);
  std::vector<std::string> omissions() const;
  void open_nested(std::vector<std::uint64_t>& tokens, SpanKind kind, std::string_view label,
                   std::string_view where = {}, const InstanceInfo& on = {}, std::size_t bytes = 0);
  void close_span(std::uint64_t token) noexcept;
  void close_last(std::vector<std::uint64_t>& tokens);
  std::shared_ptr<StreamTimes> times_of(StreamInternal& gpu);
  void report(const Span& span) noexcept;

  std::mutex mutex_;
  Nanoseconds started_ = host_time();
  ProfileSummary summary_;
  std::unique_ptr<TraceFile> trace_;
  std::optional<TimeAdvisor> advisor_;
  std::optional<History> history_;
  Nanoseconds wall_ = 0;
  bool is_finished_ = false;
  std::size_t unrecorded_ = 0, untimed_ = 0;
  // These two outlast a moment in which StreamTimes lets go of the lock.
  std::map<const Driver*, std::shared_ptr<StreamTimes>> stream_times_;
  std::deque<OpenSpan> spans_;  // reused, with the capacity of their strings
  std::vector<std::uint64_t> free_tokens_;
  std::unordered_map<std::thread::id, Thread> threads_;
  std::unordered_map<std::uint32_t, Section> sections_;
  // They bring each driver's work into the trace while the program is waiting, perhaps for a kernel that never ends.
  std::map<const Driver*, std::jthread> collectors_;
};

}  // namespace weft::impl
