#include <algorithm>
#include <atomic>
#include <functional>
#include <utility>
#include <weft/Base/CheckerHooks.hpp>
#include <weft/Base/Message.hpp>
#include <weft/Process/Backend.hpp>
#include <weft/Tools/Profiler.hpp>
#include <weft/Tools/Report/Page.hpp>
#include <weft/Tools/Units.hpp>

namespace weft::impl {
namespace {
constinit std::atomic<Profiler*> tracing_profiler = nullptr;
}

constinit bool wants_thread_loads = false;
constinit thread_local ThreadLoad last_thread_load;

Profiler::Profiler(std::unique_ptr<TraceFile> trace, Detail detail) : trace_(std::move(trace)) {
  if (detail >= Detail::advice) advisor_.emplace();
  if (detail >= Detail::report) history_.emplace(started_);
  if (trace_) tracing_profiler = this;
}

Profiler::~Profiler() { stop_tracing(); }

Profiler* Profiler::tracing() { return tracing_profiler; }

void Profiler::stop_tracing() noexcept {
  Profiler* self = this;
  tracing_profiler.compare_exchange_strong(self, nullptr);
}

Profiler::Thread& Profiler::this_thread() {
  const auto [entry, is_new] = threads_.try_emplace(std::this_thread::get_id());
  if (is_new) entry->second.number = static_cast<int>(threads_.size()) - 1;
  return entry->second;
}

template <class Record>
void Profiler::locked(const Record& record) noexcept {
  const std::lock_guard lock(mutex_);
  try {
    record();
  } catch (const std::exception&) {
    ++unrecorded_;
  }
}

void Profiler::collect_until_stopped(const std::stop_token& stop, Driver& driver, int device) {
  constexpr std::chrono::milliseconds period(50);
  try {
    driver.start_watching(device);
  } catch (const std::exception&) {
    return;  // the program's own next call reports it
  }
  while (!stop.stop_requested()) {
    std::this_thread::sleep_for(period);
    locked([&] {
      if (const auto times = stream_times_.find(&driver); times != stream_times_.end()) times->second->collect();
    });
  }
}

std::shared_ptr<StreamTimes> Profiler::times_of(StreamInternal& gpu) {
  Driver& driver = gpu.driver();
  if (const auto known = stream_times_.find(&driver); known != stream_times_.end()) return known->second;
  if (trace_ && !collectors_.contains(&driver))
    collectors_.try_emplace(&driver, std::bind_front(&Profiler::collect_until_stopped, this), std::ref(driver),
                            gpu.device_number());
  const auto made = std::make_shared<StreamTimes>(driver, mutex_, [this](const Span& done) { report(done); });
  return stream_times_[&driver] = made;
}

void Profiler::add_to_trace(std::string_view label, Nanoseconds start, Nanoseconds end) noexcept {
  locked([&] {
    Span span;
    span.kind = SpanKind::section;
    span.label = label;
    span.thread = this_thread().number;
    span.start = std::max(start, started_);
    span.end = std::max(end, span.start);
    if (trace_) trace_->add(span);
  });
}

std::uint64_t Profiler::open_span(SpanKind kind, std::string_view label, std::string_view where, const InstanceInfo& on,
                                  std::size_t bytes) {
  if (free_tokens_.empty()) {
    // So that closing a span allocates nothing.
    if (free_tokens_.capacity() <= spans_.size()) free_tokens_.reserve(2 * spans_.size() + 1);
    spans_.emplace_back();
    free_tokens_.push_back(spans_.size());
  }
  const std::uint64_t token = free_tokens_.back();
  auto& [span, is_open, gpu, stamp] = spans_[token - 1];
  // A fence is time that a thread spends waiting, and Weft cannot follow work that a program reports itself.
  Internal* const queue = kind == SpanKind::fence ? nullptr : on.impl_internal;
  stamp.reset();
  gpu = queue != nullptr && queue->is_gpu() && !is_finished_ ? static_cast<StreamInternal*>(queue) : nullptr;
  span.kind = kind;
  span.label = label;
  span.where = where;
  span.instance = queue != nullptr ? on : InstanceInfo();
  span.thread = this_thread().number;
  span.bytes = bytes;
  span.depth = 0;
  span.enclosing = 0;
  span.iterations = 0;
  span.kind_in_trace = 0;
  const std::shared_ptr<StreamTimes> times = gpu != nullptr ? times_of(*gpu) : nullptr;
  if (trace_) trace_->begin(span);

  free_tokens_.pop_back();
  is_open = true;
  span.start = host_time();
  if (gpu != nullptr) stamp = times->begin(gpu->stream());
  return token;
}

// One that cannot be recorded keeps its place, so that its end does not close the span around it.
void Profiler::open_nested(std::vector<std::uint64_t>& tokens, SpanKind kind, std::string_view label,
                           std::string_view where, const InstanceInfo& on, std::size_t bytes) {
  tokens.push_back(0);
  const std::uint64_t token = open_span(kind, label, where, on, bytes);
  if (!tokens.empty()) tokens.back() = token;
}

void Profiler::close_span(std::uint64_t token) noexcept {
  if (token == 0 || token > spans_.size() || !spans_[token - 1].is_open) return;
  auto& [span, is_open, gpu, stamp] = spans_[token - 1];
  is_open = false;
  if (gpu != nullptr) {
    times_of(*gpu)->end(gpu->stream(), stamp, span);
  } else {
    span.end = host_time();
    if (advisor_) span.load = std::exchange(last_thread_load, {});
    report(span);
    if (span.kind == SpanKind::fence)
      for (const auto& [driver, times] : stream_times_) times->collect();
  }
  free_tokens_.push_back(token);
}

void Profiler::close_last(std::vector<std::uint64_t>& tokens) {
  if (tokens.empty()) return;
  close_span(tokens.back());
  tokens.pop_back();
}

void Profiler::report(const Span& span) noexcept try {
  if (trace_) trace_->add(span);
  summary_.add(span);
  if (advisor_) advisor_->add(span);
  if (history_) history_->add(span);
} catch (const std::bad_alloc&) {
  ++unrecorded_;
}

std::string Profiler::finish() {
  stop_tracing();
  decltype(collectors_) collectors;  // are joined after the lock has gone
  const std::lock_guard lock(mutex_);
  collectors.swap(collectors_);
  is_finished_ = true;
  for (auto& [id, thread] : threads_)
    while (!thread.regions.empty()) close_last(thread.regions);
  for (std::uint64_t token = 1; token <= spans_.size(); ++token) close_span(token);
  for (const auto& [driver, times] : stream_times_) {
    times->collect();
    untimed_ += times->unreported();
  }
  stream_times_.clear();
  if (trace_) trace_->finish();
  trace_.reset();

  wall_ = host_time() - started_;
  std::string text = concatenate(static_cast<double>(wall_) * 1e-9, " s in all\n", summary_.text(wall_));
  for (const std::string& omission : omissions()) text += concatenate('\n', omission, '\n');
  return text;
}

std::vector<std::string> Profiler::omissions() const {
  std::vector<std::string> lines;
  if (untimed_ > 0)
    lines.push_back(concatenate("Not counted: ", untimed_, " GPU kernels and copies that did not complete"));
  if (unrecorded_ > 0)
    lines.push_back(concatenate("Not counted: ", unrecorded_, " events that there was no memory for"));
  return lines;
}

RankedAdvice Profiler::advice() {
  std::vector<Advice> all;
  if constexpr (sim::has_checks) all = simulated_advice();
  const std::lock_guard lock(mutex_);
  if (advisor_)
    for (Advice& each : advisor_->advice(wall_)) all.push_back(std::move(each));
  return RankedAdvice(all);
}

std::string Profiler::page(std::string_view program, const RankedAdvice& advice) {
  const std::string_view space = default_backend().default_instance().space_name();
  std::vector<std::string> facts{time_text(wall_) + " in all", concatenate("Weft " WEFT_VERSION_STRING " on ", space)};
  if (space == "Sim") facts.emplace_back("The times are the simulator's, and say nothing of a GPU's");
  const std::lock_guard lock(mutex_);
  for (std::string& omission : omissions()) facts.push_back(std::move(omission));
  return page_of({program, std::move(facts), advice, summary_.tables(wall_), history_ ? history_->json(wall_) : ""});
}

void Profiler::push_region(std::string_view label) noexcept {
  // Only a program that forgets to pop gets this deep.
  constexpr std::size_t deepest = 1000;
  locked([&] {
    Thread& thread = this_thread();
    const std::size_t depth = thread.regions.size();
    if (depth == deepest) {
      ++thread.regions_too_deep;
      return;
    }
    open_nested(thread.regions, SpanKind::region, label);
    if (depth == 0 || thread.regions[depth - 1] == 0) return;
    Span& span = spans_[thread.regions[depth] - 1].span;
    span.depth = static_cast<int>(depth);
    span.enclosing = summary_.number_of(spans_[thread.regions[depth - 1] - 1].span);
  });
}

void Profiler::pop_region() noexcept {
  locked([&] {
    Thread& thread = this_thread();
    if (thread.regions_too_deep > 0) --thread.regions_too_deep;
    else close_last(thread.regions);
  });
}

std::uint64_t Profiler::begin(const ActivityInfo& info) noexcept {
  std::uint64_t token = 0;
  locked([&] {
    if (advisor_) advisor_->begin(info);
    token = open_span(static_cast<SpanKind>(info.activity), info.name(),
                      info.instance.space != nullptr ? info.instance.space : "all", info.instance);
    spans_[token - 1].span.iterations = info.range.iterations();
  });
  return token;
}

void Profiler::end(Activity /*activity*/, std::uint64_t token) noexcept {
  locked([&] { close_span(token); });
}

void Profiler::note_memory_in_use(std::string_view space, std::size_t bytes) {
  if (trace_) trace_->add_memory_in_use(space, bytes);
  if (history_) history_->add_memory_in_use(space, bytes, host_time());
}

void Profiler::allocated(const MemoryInfo& memory) noexcept {
  locked([&] {
    note_memory_in_use(memory.space, summary_.allocated(memory));
    if (advisor_) advisor_->allocated(memory);
  });
}

void Profiler::deallocated(const MemoryInfo& memory) noexcept {
  locked([&] { note_memory_in_use(memory.space, summary_.deallocated(memory)); });
}

void Profiler::begin_copy(const MemoryInfo& to, const MemoryInfo& from, const InstanceInfo& on) noexcept {
  locked([&] {
    open_nested(this_thread().copies, SpanKind::copy, name_of_copy(to, from),
                from.is_value ? std::string(to.space) : std::string(to.space).append(" <- ").append(from.space), on,
                to.bytes);
    if (advisor_) advisor_->begin_copy(on);
  });
}

void Profiler::end_copy() noexcept {
  locked([&] { close_last(this_thread().copies); });
}

void Profiler::create_section(std::uint32_t section, std::string_view label) noexcept {
  locked([&] { sections_[section].label = label; });
}

void Profiler::start_section(std::uint32_t section) noexcept {
  locked([&] {
    if (const auto entry = sections_.find(section); entry != sections_.end() && entry->second.token == 0)
      entry->second.token = open_span(SpanKind::section, entry->second.label);
  });
}

void Profiler::stop_section(std::uint32_t section) noexcept {
  locked([&] {
    if (const auto entry = sections_.find(section); entry != sections_.end())
      close_span(std::exchange(entry->second.token, 0));
  });
}

void Profiler::destroy_section(std::uint32_t section) noexcept {
  stop_section(section);
  locked([&] { sections_.erase(section); });
}

void Profiler::mark_event(std::string_view label) noexcept {
  locked([&] {
    if (trace_) trace_->add_instant(label, this_thread().number);
  });
}

}  // namespace weft::impl
