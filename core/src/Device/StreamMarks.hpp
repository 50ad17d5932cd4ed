// Places in a stream.
#pragma once

#include <weft/Device/DeviceContext.hpp>

namespace weft::impl {

// Owns a DriverEvent or a TimeStamp.
template <class Handle>
class OwnedMark final : public DeviceObject {
 public:
  OwnedMark(DeviceContext& context, const char* name, Handle (Driver::*create)(int))
      : DeviceObject(context, name), handle((context.driver().*create)(context.id())) {}
  ~OwnedMark() { close(); }

  const Handle handle;

 private:
  void release() noexcept override { device().driver().destroy(handle); }
};

// An event after the work that an instance had when this was made.
class RecordedEvent final : public SharedRecord {
 public:
  explicit RecordedEvent(Internal& instance, bool sleeps_in_waits = false);

  bool has_happened() const { return driver().has_happened(event_.handle); }
  void wait() const { driver().wait(event_.handle); }
  // Holds the instance's later work back. For one of another platform, the caller waits instead.
  void order_before(Internal& instance) const;

 private:
  Driver& driver() const;

  OwnedMark<DriverEvent> event_;
};

}  // namespace weft::impl
