#include <weft/Device/OpenStream.hpp>
#include <weft/Device/StreamMarks.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft::impl {

RecordedEvent::RecordedEvent(Internal& instance, bool sleeps_in_waits)
    : event_(instance.open_stream(Priority::normal).device(), "an event",
             sleeps_in_waits ? &Driver::create_sleeping_event : &Driver::create_event) {
  driver().record(event_.handle, instance.open_stream(Priority::normal).stream());
}

void RecordedEvent::order_before(Internal& instance) const {
  const OpenStream& later = instance.open_stream(Priority::normal);
  if (&driver() == &later.driver()) driver().order_after(later.stream(), event_.handle);
  else wait();
}

Driver& RecordedEvent::driver() const {
  require_running("the use of an event");
  refuse_in_callback("the use of an event");
  return event_.device().driver();
}

}  // namespace weft::impl
