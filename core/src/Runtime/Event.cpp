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

Event Stream::record() const {
  impl::refuse_if_recording(impl_internal(), "recording an event");
  Event event;
  event.record_ = impl::SharedHandle(new impl::RecordedEvent(impl_internal()));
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
  impl::Driver& driver = stream_.impl_open_stream().driver();
  const auto& record = impl::record_of<impl::TimerRecord>(record_);
  if (!record.stopped) impl::fail("a DeviceTimer must be stopped before it is read");
  record.stopped->synchronize();
  const auto nanoseconds = driver.nanoseconds_between(record.start.handle, record.stop.handle);
  if (!nanoseconds) impl::fail("the ", driver.name(), " driver gave no time for work that is done");
  return static_cast<double>(*nanoseconds) * 1e-9;
}

}  // namespace weft::runtime
