#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <vector>
#include <weft/Device/StreamInternal.hpp>
#include <weft/Tools/Span.hpp>

namespace weft::impl {

// Times spans of GPU work by stamps in their streams, and never waits for one. Callers hold `guard`. `begin` and `end`
// let go of it while they queue a stamp, since a driver holds back a thread whose stream is full.
class StreamTimes {
 public:
  // `report` gets each span once its work is done, with its times on the host's clock.
  StreamTimes(Driver& driver, std::mutex& guard, std::function<void(const Span&)> report)
      : driver_(driver), guard_(guard), report_(std::move(report)) {}
  StreamTimes(const StreamTimes&) = delete;
  StreamTimes& operator=(const StreamTimes&) = delete;
  ~StreamTimes();

  // Nothing if the driver fails, which the program's own next call reports, or if memory has run out.
  std::optional<TimeStamp> begin(DriverStream stream) noexcept;
  // `span.start` is when the host began it.
  void end(DriverStream stream, std::optional<TimeStamp> begun, const Span& span) noexcept;

  // Reports the spans that are done.
  void collect() noexcept;
  // Those that are not, and those that a fault took.
  std::size_t unreported() const { return unreported_; }

 private:
  struct Pending {
    Span span;
    TimeStamp begun, ended;
  };

  struct Track {
    std::deque<Pending> pending;
    // The end of the span before. Vendors give intervals in single precision, so each is taken from close by.
    std::optional<TimeStamp> anchor;
    Nanoseconds anchor_time = 0;
  };

  bool try_report_first(Track& track);
  void give_back(std::optional<TimeStamp> stamp) noexcept;
  void give_back_all(Track& track);

  Driver& driver_;
  std::mutex& guard_;
  std::function<void(const Span&)> report_;
  std::map<std::uint32_t, Track> tracks_;
  std::map<int, std::vector<TimeStamp>> spare_by_device_;
  std::size_t unreported_ = 0;
  std::size_t ended_ = 0;
};

}  // namespace weft::impl
