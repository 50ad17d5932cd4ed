// Events and timers.
#include <optional>
#include <weft/Base/Message.hpp>
#include <weft/Device/OpenStream.hpp>
#include <weft/Device/StreamMarks.hpp>
#include <weft/Graph/Recording.hpp>
#include <weft/Runtime/Stream.hpp>

namespace weft::impl {
namespace {

struct TimerRecord final : SharedRecord {
  explicit TimerRecord(DeviceContext& context)
      : start(context, "a timer", &Driver::create_stamp), stop(context, "a timer", &Driver::create_stamp) {}

  OwnedMark<TimeStamp> start, stop;
  std::optional<runtime::Event> stopped;
};

// When a timed event happened.
struct EventTime final : SharedRecord {
  explicit EventTime(const runtime::Stream& on)
      : stream(on), stamp(on.impl_open_stream().device(), "an event", &Driver::create_stamp) {
    stamp.device().driver().record(stamp.handle, on.impl_open_stream().stream());
  }

  runtime::Stream stream;  // ROCm reads it whenever the stamp is asked about
  OwnedMark<TimeStamp> stamp;
};

// Both have happened.
double seconds_between(const OwnedMark<TimeStamp>& first, const OwnedMark<TimeStamp>& second) {
  Driver& driver = first.device().driver();
  const auto nanoseconds = driver.nanoseconds_between(first.handle, second.handle);
  if (!nanoseconds) fail("the ", driver.name(), " driver gave no time for work that is done");
  return static_cast<double>(*nanoseconds) * 1e-9;
}

template <class Record>
Record& record_of(const SharedHandle& handle) {
  return *static_cast<Record*>(handle.get());
}

}  // namespace
}  // namespace weft::impl

namespace weft::runtime {

bool Event::has_happened() const {
  return record_.get() == nullptr || impl::record_of<impl::RecordedEvent>(record_).has_happened();
}

void Event::synchronize() const {
  if (record_.get() != nullptr) impl::record_of<impl::RecordedEvent>(record_).wait();
}

double Event::seconds_since(const Event& earlier) const {
  if (time_.get() == nullptr || earlier.time_.get() == nullptr)
    impl::fail("the time between two events is known only if both were recorded with the flag is_timed");
  const auto& first = impl::record_of<impl::EventTime>(earlier.time_);
  const auto& second = impl::record_of<impl::EventTime>(time_);
  if (first.stream.device() != second.stream.device())
    impl::fail("the events of ", first.stream.device().name(), " and ", second.stream.device().name(),
               " have no clock in common");
  earlier.synchronize();
  synchronize();
  return impl::seconds_between(first.stamp, second.stamp);
}

Event Stream::record(EventFlags flags) const {
  impl::refuse_if_recording(impl_internal(), "recording an event");
  Event event;
  event.flags_ = flags;
  if (flags.is_timed) event.time_ = impl::SharedHandle(new impl::EventTime(*this));
  event.record_ = impl::SharedHandle(new impl::RecordedEvent(impl_internal(), flags.sleeps_in_waits));
  return event;
}

void Stream::wait_for(const Event& event) const {
  impl::refuse_if_recording(impl_internal(), "waiting for an event");
  if (event.record_.get() != nullptr) impl::record_of<impl::RecordedEvent>(event.record_).order_before(impl_internal());
}

DeviceTimer::DeviceTimer(const Stream& stream)
    : stream_(stream), record_(new impl::TimerRecord(stream.impl_open_stream().device())) {
  restart();
}

void DeviceTimer::restart() const {
  impl::refuse_if_recording(stream_.impl_internal(), "timing a stream");
  auto& record = impl::record_of<impl::TimerRecord>(record_);
  impl::OpenStream& open = stream_.impl_open_stream();
  open.driver().record(record.start.handle, open.stream());
  record.stopped.reset();
}

void DeviceTimer::stop() const {
  impl::refuse_if_recording(stream_.impl_internal(), "timing a stream");
  auto& record = impl::record_of<impl::TimerRecord>(record_);
  impl::OpenStream& open = stream_.impl_open_stream();
  open.driver().record(record.stop.handle, open.stream());
  record.stopped = stream_.record();
}

double DeviceTimer::seconds() const {
  stream_.impl_internal();  // throws if the timer cannot be used
  const auto& record = impl::record_of<impl::TimerRecord>(record_);
  if (!record.stopped) impl::fail("a DeviceTimer must be stopped before it is read");
  record.stopped->synchronize();
  return impl::seconds_between(record.start, record.stop);
}

}  // namespace weft::runtime
