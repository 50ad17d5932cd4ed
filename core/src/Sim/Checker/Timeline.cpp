#include <algorithm>
#include <array>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <set>
#include <weft/Base/LabelText.hpp>
#include <weft/Base/NeverDestroyed.hpp>
#include <weft/Sim/Checker/Timeline.hpp>

namespace weft::impl::sim {
namespace {

// The atomics are read without the lock.
struct WorkRecord {
  std::atomic<WorkNumber> number = 0;
  std::atomic<const void*> stream = nullptr;
  std::atomic<WorkNumber> known_from = never;  // the first work that was queued after the host knew it complete
  std::atomic<bool> has_fence = false;
  std::string name;
};

struct Timeline {
  std::mutex mutex;
  std::condition_variable finished;
  WorkNumber next = 1;
  // Older work is forgotten, and taken to be ordered with everything.
  std::array<WorkRecord, 8192> recent;
  std::map<const void*, std::set<WorkNumber>> unknown_by_stream;
  std::set<std::pair<WorkNumber, const void*>> first_unknown;  // of each of those streams
  std::map<const void*, Past> awaited_by_stream;
  std::set<WorkNumber> unfinished;
  WorkNumber stalled_below = 0;
  std::function<void()> hurry;

  WorkRecord& slot(WorkNumber number) { return recent[number % recent.size()]; }
  WorkRecord* find(WorkNumber number) { return slot(number).number == number ? &slot(number) : nullptr; }

  Past awaited_by(const void* stream) const {
    const auto entry = awaited_by_stream.find(stream);
    return entry != awaited_by_stream.end() ? entry->second : Past();
  }

  // Takes the stream's work below `end` off the unknown. Work that is only being forgotten is not `is_learnt`.
  void settle(const void* stream, WorkNumber end, bool is_learnt) noexcept {
    const auto entry = unknown_by_stream.find(stream);
    if (entry == unknown_by_stream.end()) return;
    std::set<WorkNumber>& unknown = entry->second;
    auto first = first_unknown.extract({*unknown.begin(), stream});
    for (; !unknown.empty() && *unknown.begin() < end; unknown.erase(unknown.begin()))
      if (WorkRecord* const record = find(*unknown.begin()); record != nullptr && is_learnt) record->known_from = next;
    if (unknown.empty()) {
      unknown_by_stream.erase(entry);
    } else if (first) {
      first.value().first = *unknown.begin();
      first_unknown.insert(std::move(first));
    }
  }
};

Timeline& timeline() {
  static NeverDestroyed<Timeline> one;
  return *one;
}

}  // namespace

constinit std::atomic<bool> host_knows_all_complete = true;
constinit std::atomic<bool> has_unfinished_work = false;
constinit std::atomic<int> live_streams = 0;
constinit std::atomic<std::uint64_t> threads_ended = 0;

Past past_of(const void* stream) {
  Timeline& line = timeline();
  const std::lock_guard lock(line.mutex);
  Past past = line.awaited_by(stream);
  past.push_back({stream, line.next});
  return past;
}

void order_after(const void* stream, const Past& past) {
  Timeline& line = timeline();
  const std::lock_guard lock(line.mutex);
  Past& awaited = line.awaited_by_stream[stream];
  for (const StreamPrefix& prefix : past) {
    const auto known = std::ranges::find(awaited, prefix.stream, &StreamPrefix::stream);
    if (known != awaited.end()) known->end = std::max(known->end, prefix.end);
    else awaited.push_back(prefix);
  }
  // What the host knows to be complete precedes all later work anyway.
  std::erase_if(awaited, [&](const StreamPrefix& prefix) {
    return prefix.stream == stream || !line.unknown_by_stream.contains(prefix.stream);
  });
}

std::vector<const void*> unsettled_streams() {
  Timeline& line = timeline();
  const std::lock_guard lock(line.mutex);
  const auto is_unknown = [&](const StreamPrefix& prefix) { return line.unknown_by_stream.contains(prefix.stream); };
  std::erase_if(line.awaited_by_stream,
                [&](const auto& entry) { return std::ranges::none_of(entry.second, is_unknown); });
  std::vector<const void*> streams;
  streams.reserve(line.unknown_by_stream.size() + line.awaited_by_stream.size());
  for (const auto& entry : line.unknown_by_stream) streams.push_back(entry.first);
  for (const auto& entry : line.awaited_by_stream) streams.push_back(entry.first);
  return streams;
}

void forget_stream(const void* stream) {
  const std::lock_guard lock(timeline().mutex);
  timeline().awaited_by_stream.erase(stream);
}

Work::Work(const void* on_stream, std::string name) : stream(on_stream) {
  Timeline& line = timeline();
  const std::lock_guard lock(line.mutex);
  awaited = line.awaited_by(stream);
  number = all_known_below_ = line.next++;
  const auto other = std::ranges::find_if(line.first_unknown, [&](const auto& each) { return each.second != stream; });
  if (other != line.first_unknown.end()) all_known_below_ = other->first;

  if (const auto entry = line.unknown_by_stream.find(stream); entry == line.unknown_by_stream.end()) {
    line.unknown_by_stream.emplace(stream, std::set{number});
    line.first_unknown.emplace(number, stream);
  } else {
    std::set<WorkNumber>& unknown = entry->second;
    unknown.insert(unknown.end(), number);
    if (unknown.size() > line.recent.size()) line.settle(stream, *unknown.begin() + 1, false);
  }
  line.unfinished.insert(line.unfinished.end(), number);
  has_unfinished_work = true;
  host_knows_all_complete = false;

  WorkRecord& record = line.slot(number);
  record.number = 0;
  record.stream = stream;
  record.known_from = never;
  record.has_fence = false;
  record.name = std::move(name);
  record.number = number;
}

Work::~Work() {
  Timeline& line = timeline();
  const std::lock_guard lock(line.mutex);
  line.unfinished.erase(number);
  has_unfinished_work = !line.unfinished.empty();
  line.finished.notify_all();
}

bool Work::is_ordered_with(WorkNumber other) const {
  const WorkNumber earlier = other < number ? other : number;
  const WorkNumber later = other < number ? number : other;
  Timeline& line = timeline();
  const void* const other_stream = line.slot(other).stream;
  for (const StreamPrefix& prefix : awaited)
    if (prefix.stream == other_stream && other < prefix.end) return true;
  return other_stream == stream || line.slot(earlier).known_from <= later || line.find(earlier) == nullptr;
}

std::string name_of_work(WorkNumber number) {
  const std::lock_guard lock(timeline().mutex);
  const WorkRecord* const record = timeline().find(number);
  return record != nullptr ? record->name : "a kernel";
}

std::string describe_unfinished_work() {
  constexpr std::size_t most_named = 8;
  Timeline& line = timeline();
  const std::lock_guard lock(line.mutex);
  std::string text;
  std::set<const void*> streams;
  std::size_t named = 0;
  for (const WorkNumber number : line.unfinished) {
    const WorkRecord* const record = line.find(number);
    if (record == nullptr || named == most_named) continue;
    text += named++ == 0 ? "" : "; ";
    append_printable(text, record->name);
    text +=
        streams.insert(record->stream).second ? " is first on its instance" : " is queued behind that instance's work";
  }
  if (named < line.unfinished.size()) text += "; and " + std::to_string(line.unfinished.size() - named) + " more";
  return text;
}

WorkNumber next_work_number() {
  const std::lock_guard lock(timeline().mutex);
  return timeline().next;
}

WorkNumber oldest_unfinished_work() {
  Timeline& line = timeline();
  const std::lock_guard lock(line.mutex);
  return line.unfinished.empty() ? line.next : *line.unfinished.begin();
}

void note_memory_fence(WorkNumber number) {
  if (WorkRecord* const record = timeline().find(number)) record->has_fence.store(true, std::memory_order_relaxed);
}

bool has_memory_fence(WorkNumber number) { return timeline().slot(number).has_fence; }

void learn_complete(const void* stream, WorkNumber end) {
  Timeline& line = timeline();
  const std::lock_guard lock(line.mutex);
  if (stream != nullptr) line.settle(stream, end, true);
  else
    for (auto each = line.unknown_by_stream.begin(); each != line.unknown_by_stream.end();)
      line.settle(each++->first, end, true);
  host_knows_all_complete = line.unknown_by_stream.empty();
}

void learn_complete(const Past& past) {
  for (const StreamPrefix& prefix : past) learn_complete(prefix.stream, prefix.end);
}

bool host_knows_complete(WorkNumber number) {
  return number == 0 || timeline().slot(number).known_from != never || timeline().find(number) == nullptr;
}

void set_hurry(std::function<void()> hurry) { timeline().hurry = std::move(hurry); }

void run_queued_work() {
  constexpr std::chrono::seconds patience(1);
  Timeline& line = timeline();
  std::unique_lock lock(line.mutex);
  const WorkNumber end = line.next;
  const auto is_done = [&] { return line.unfinished.empty() || *line.unfinished.begin() >= end; };
  if (is_done() || *line.unfinished.begin() < line.stalled_below) return;
  lock.unlock();
  line.hurry();
  lock.lock();
  for (std::uint64_t seen = threads_ended; !line.finished.wait_for(lock, patience, is_done);) {
    if (std::exchange(seen, threads_ended) != threads_ended) continue;
    line.stalled_below = end;
    return;
  }
}

}  // namespace weft::impl::sim
