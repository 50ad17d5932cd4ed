// The options that a stream or an event is made with.
#pragma once

namespace weft::runtime {

// The options of a new Stream.
struct StreamFlags {
  // The vendor's default stream neither waits for this one nor holds it up. Host and Sim have no default stream.
  bool is_non_blocking = false;

  // Whether every flag is the same.
  bool operator==(const StreamFlags&) const = default;
};

// The options of a new Event.
struct EventFlags {
  // It notes when it happens, for `Event::seconds_since`.
  bool is_timed = false;
  // A thread that waits for it sleeps, where a vendor would spin. On Host and Sim every wait sleeps.
  bool sleeps_in_waits = false;

  // Whether every flag is the same.
  bool operator==(const EventFlags&) const = default;
};

}  // namespace weft::runtime
