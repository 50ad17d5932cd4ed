#include <algorithm>
#include <utility>
#include <weft/Tools/StreamTimes.hpp>

namespace weft::impl {

StreamTimes::~StreamTimes() {
  for (auto& [id, track] : tracks_) give_back_all(track);
  for (const auto& [device, stamps] : spare_by_device_)
    for (const TimeStamp stamp : stamps) driver_.destroy(stamp);
}

std::optional<TimeStamp> StreamTimes::begin(DriverStream stream) noexcept {
  TimeStamp stamp;
  try {
    std::vector<TimeStamp>& spare = spare_by_device_[stream.device];
    stamp = spare.empty() ? driver_.create_stamp(stream.device) : spare.back();
    if (!spare.empty()) spare.pop_back();
  } catch (const std::exception&) {
    return std::nullopt;
  }

  bool is_recorded = true;
  guard_.unlock();
  try {
    driver_.record(stamp, stream);
  } catch (const std::exception&) {
    is_recorded = false;
  }
  guard_.lock();
  if (is_recorded) return stamp;
  give_back(stamp);
  return std::nullopt;
}

void StreamTimes::end(DriverStream stream, std::optional<TimeStamp> begun, const Span& span) noexcept {
  ++unreported_;
  const std::optional<TimeStamp> ended = begun ? begin(stream) : std::nullopt;
  try {
    if (begun && ended) tracks_[span.instance.id].pending.push_back({span, *begun, *ended});
    else give_back(begun);
  } catch (const std::bad_alloc&) {
    give_back(begun);
    give_back(ended);
  }
  // A driver holds back a host that runs far ahead, so this keeps the pending spans few.
  constexpr std::size_t spans_per_collection = 64;
  if (++ended_ % spans_per_collection == 0) collect();
}

void StreamTimes::collect() noexcept {
  for (auto entry = tracks_.begin(); entry != tracks_.end();) {
    Track& track = entry->second;
    // An idle track goes, since its instance may have.
    bool keeps = !track.pending.empty();
    try {
      while (!track.pending.empty() && try_report_first(track)) --unreported_;
    } catch (const std::exception&) {
      keeps = false;
    }
    if (!keeps) give_back_all(track);
    entry = keeps ? std::next(entry) : tracks_.erase(entry);
  }
}

bool StreamTimes::try_report_first(Track& track) {
  auto& [span, begun, ended] = track.pending.front();
  const std::optional<Nanoseconds> duration = driver_.nanoseconds_between(begun, ended);
  if (!duration) return false;
  // Work starts after the host has queued it, and ends before the host sees it done. That ties the two clocks.
  if (const auto gap = track.anchor ? driver_.nanoseconds_between(*track.anchor, begun) : std::nullopt)
    span.start = std::max(span.start, std::min(track.anchor_time + *gap, host_time() - *duration));
  span.end = span.start + *duration;
  report_(span);

  give_back(begun);
  give_back(std::exchange(track.anchor, ended));
  track.anchor_time = span.end;
  track.pending.pop_front();
  return true;
}

void StreamTimes::give_back(std::optional<TimeStamp> stamp) noexcept {
  if (!stamp) return;
  try {
    spare_by_device_[stamp->device].push_back(*stamp);
  } catch (const std::bad_alloc&) {
    driver_.destroy(*stamp);
  }
}

void StreamTimes::give_back_all(Track& track) {
  give_back(track.anchor);
  for (const Pending& each : track.pending) {
    give_back(each.begun);
    give_back(each.ended);
  }
}

}  // namespace weft::impl
